"""The colours of the underhive."""

from PIL import ImageColor

SOOT = "#0b0c0d"
GLOOM = "#17191b"
FLOOR = "#25282b"
IRON = "#3b4045"
STEEL = "#6c747b"
ASH = "#aeb2b0"
BONE = "#f4efe2"
RUST = "#6b3d22"
HAZARD = "#f2b826"
SLUDGE = "#6f9a25"


def mix(colour: str, other: str, share: float) -> str:
    """The colour with this share of another in it."""
    channels = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(own + (added - own) * share):02x}" for own, added in channels)
