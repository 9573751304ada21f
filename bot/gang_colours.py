"""Each gang's colour, on its cards and in pictures."""

# The first six are Okabe and Ito's colours for colour-blind readers, lightened where black letters need it.
_GANG_COLOURS = (
    *("#f0a01a", "#62c0f5", "#12b486", "#e487bb", "#f3e84e", "#ee5f2e"),
    *("#e9e6df", "#7583ff", "#a8e6cf", "#b98d68", "#c45fe8", "#9fbf3b", "#ffb9a6"),
)


def gang_colour(gang: int) -> str:
    return _GANG_COLOURS[(gang - 1) % len(_GANG_COLOURS)]
