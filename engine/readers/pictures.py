"""Reading an uploaded picture, and encoding it afresh so that nothing but its pixels is kept."""

from io import BytesIO

from PIL import Image, ImageOps

from engine.model.pictures import MAX_PICTURE_BYTES, Picture
from engine.model.refusal import Refusal

MAX_UPLOAD_BYTES = 8 * 2**20
MAX_PIXELS = 25_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_QUALITIES = (90, 70, 40, 10)


def check_picture_size(size: int) -> None:
    if size > MAX_UPLOAD_BYTES:
        raise Refusal(f"A picture can be {MAX_UPLOAD_BYTES // 2**20} MB at most, and that one is larger.")


def read_picture(content: bytes, longest_side: int, most_bytes: int = MAX_PICTURE_BYTES) -> Picture:
    check_picture_size(len(content))
    image = opened(content, longest_side)
    for quality in _QUALITIES:
        file = BytesIO()
        image.save(file, "WEBP", quality=quality)
        if file.tell() <= most_bytes:
            return Picture(file.getvalue())
    raise Refusal("That picture has too much fine detail to keep. Try a smaller one.")


def opened(content: bytes, longest_side: int) -> Image.Image:
    """Upright, no larger than this, and with no metadata. An animation gives its first frame."""
    too_large = Refusal(f"A picture can have {MAX_PIXELS // 10**6} million pixels at most. Shrink it and try again.")
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            image.draft(None, (longest_side, longest_side))  # a photograph is decoded at a fraction of its size
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("I cannot read that as a picture. Send a PNG, JPEG, WebP or GIF.") from None
    upright.thumbnail((longest_side, longest_side))
    upright.info.clear()
    return upright
