"""The dirt on everything: one tile of it, always the same, that repeats without a seam."""

from functools import cache
from random import Random

from PIL import Image, ImageOps

from bot.pictures.palette import GLOOM, RUST, SOOT, mix

_SIDE = 512


@cache
def _stains() -> Image.Image:
    chance = Random(0)
    stains = Image.new("L", (_SIDE, _SIDE), 128)
    # Blotches, drips and grit.
    for across, down, share in ((4, 4, 0.6), (16, 16, 0.35), (64, 4, 0.15), (64, 64, 0.18), (256, 256, 0.16)):
        noise = Image.frombytes("L", (across, down), chance.randbytes(across * down))
        middle = (across, down, across * 2, down * 2)
        layer = tiled(noise, (across * 3, down * 3)).resize(stains.size, Image.Resampling.BICUBIC, middle)
        stains = Image.blend(stains, layer, share)
    return ImageOps.autocontrast(stains)


@cache
def wall() -> Image.Image:
    return ImageOps.colorize(_stains(), mix(RUST, SOOT, 0.55), mix(GLOOM, SOOT, 0.6), GLOOM, midpoint=120)


@cache
def film() -> Image.Image:
    """A texture that darkens a picture when the two are multiplied."""
    return ImageOps.colorize(_stains(), "#b5a590", "#ffffff", whitepoint=150)


def tiled(tile: Image.Image, size: tuple[int, int]) -> Image.Image:
    sheet = Image.new(tile.mode, size)
    for x in range(0, size[0], tile.width):
        for y in range(0, size[1], tile.height):
            sheet.paste(tile, (x, y))
    return sheet
