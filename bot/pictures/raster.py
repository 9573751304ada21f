"""Painting a drawing with Pillow."""

from functools import lru_cache
from io import BytesIO
from itertools import accumulate
from math import ceil, floor

from PIL import Image, ImageChops, ImageDraw, ImageOps

from bot.pictures import grime
from bot.pictures.drawing import Drawing, Figure, Inlay, Shape, Text
from bot.pictures.lettering import font, runs
from engine.model.refusal import Refusal
from engine.readers.pictures import opened

_ANCHORS = {"start": 0.0, "middle": 0.5, "end": 1.0}  # how much of the text lies to the left
_SMALL = 100 * 100

Sprite = tuple[Image.Image, int, int]  # with its offset from where it is stamped


def paint(drawing: Drawing, pixels_wide: int) -> Image.Image:
    scale = pixels_wide / drawing.width
    canvas = _Canvas(grime.tiled(grime.wall(), (pixels_wide, round(drawing.height * scale))))
    canvas.stamp(drawing.figure, 0, 0, scale)
    return ImageChops.multiply(canvas.image, grime.tiled(grime.film(), canvas.image.size))


def icon(figure: Figure, across: float, pixels: int) -> bytes:
    """A figure on its own, as a PNG with a clear ground."""
    canvas = _Canvas(Image.new("RGBA", (pixels, pixels)))
    canvas.stamp(figure, pixels / 2, pixels / 2, pixels / across)
    file = BytesIO()
    canvas.image.save(file, "PNG")
    return file.getvalue()


def jpeg(image: Image.Image) -> bytes:
    """Grime makes a PNG several times larger and slower. Without subsampling, coloured letters stay sharp."""
    file = BytesIO()
    image.save(file, "JPEG", quality=82, subsampling=0)
    return file.getvalue()


class _Canvas:
    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self._sprites: dict[tuple[Figure, float], Sprite] = {}
        self._lettering: dict[tuple[str, int, int, float], Sprite] = {}

    def stamp(self, figure: Figure, x: float, y: float, scale: float) -> None:
        if figure.shapes:
            if (figure, scale) not in self._sprites:
                self._sprites[figure, scale] = _sprite(figure.shapes, scale)
            sprite, left, top = self._sprites[figure, scale]
            self.image.paste(sprite, (round(x) + left, round(y) + top), sprite)
        if figure.inlay:
            self._lay_in(figure.inlay, x, y, scale)
        for part in figure.over:
            if isinstance(part, Text):
                self._write(part, x + part.x * scale, y + part.baseline * scale, scale)
            else:
                self.stamp(part.figure, x + part.x * scale, y + part.y * scale, scale * part.scale)

    def _lay_in(self, inlay: Inlay, x: float, y: float, scale: float) -> None:
        image = _fitted(inlay.image, round(inlay.side * scale))
        self.image.paste(image, (round(x) - image.width // 2, round(y) - image.height // 2), image)

    def _write(self, text: Text, x: float, y: float, scale: float) -> None:
        key = text.words, round(text.size * scale), text.weight, _ANCHORS[text.anchor]
        if key not in self._lettering:
            self._lettering[key] = _letters(*key)
        mask, left, top = self._lettering[key]
        self.image.paste(text.colour, (round(x) + left, round(y) + top), mask)


@lru_cache(maxsize=128)
def _fitted(image: bytes, side: int) -> Image.Image:
    """Blank if it cannot be read, as one from an edited export may not be."""
    try:
        return ImageOps.pad(opened(image, side), (side, side), Image.Resampling.LANCZOS, (0, 0, 0, 0))
    except (Refusal, ValueError):
        return Image.new("RGBA", (side, side))


def _letters(words: str, size: int, weight: int, anchor: float) -> Sprite:
    stretches = [(text, font(size, weight, family)) for text, family in runs(words)]
    *starts, length = accumulate((face.getlength(text) for text, face in stretches), initial=0.0)
    left, top = -size, -2 * size  # room for marks that overhang
    mask = Image.new("L", (ceil(length) + 2 * size, 3 * size))
    pen = ImageDraw.Draw(mask)
    for start, (text, face) in zip(starts, stretches, strict=True):
        pen.text((round(start) - left, -top), text, 255, face, "ls")
    inked = mask.getbbox() or (0, 0, 0, 0)
    return mask.crop(inked), left + inked[0] - round(length * anchor), top + inked[1]


def _sprite(shapes: tuple[Shape, ...], scale: float) -> Sprite:
    """Pillow draws hard edges, so shapes are drawn large and then shrunk."""
    across, down = zip(*(point for shape in shapes for outline in shape.outlines for point in outline), strict=True)
    margin = max(shape.width for shape in shapes) / 2 + 1
    left, top = floor((min(across) - margin) * scale), floor((min(down) - margin) * scale)
    width, height = ceil((max(across) + margin) * scale) - left, ceil((max(down) + margin) * scale) - top
    zoom = 3 if width * height < _SMALL else 2
    large = Image.new("RGBA", (width * zoom, height * zoom))
    pen = ImageDraw.Draw(large)
    for shape in shapes:
        for outline in shape.outlines:
            points = [((x * scale - left) * zoom, (y * scale - top) * zoom) for x, y in outline]
            if shape.width:
                pen.line(points, shape.colour, round(shape.width * scale * zoom), "curve")
            else:
                pen.polygon(points, shape.colour)
    return large.reduce(zoom), left, top
