"""The picture that a chat program or a social site shows for a link to a page."""

import io

from PIL import Image, ImageDraw, ImageFont

from shutbox._base.language import _
from shutbox.app.pages import Page, game_name
from web.build.tools import ROOT

WIDTH, HEIGHT = 1200, 630

_FONT = ROOT / "node_modules" / "dejavu-fonts-ttf" / "ttf" / "DejaVuSerif-Bold.ttf"
_WOOD, _FELT, _IVORY, _INK, _BRASS = "#6b3f1d", "#1c6644", "#f6e7c4", "#2d2115", "#e8c468"
_DICE = (3, 5)
_PIPS = {3: [(-1, -1), (0, 0), (1, 1)], 5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)]}
_TEXT_LEFT, _TEXT_WIDTH = 80, 740


def preview(page: Page) -> bytes:
    """A box after its first move, with the names of the game and of the page, as a PNG file."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), _WOOD)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((36, 36, WIDTH - 36, 250), _INK)
    draw.rectangle((36, 274, WIDTH - 36, HEIGHT - 36), _FELT)
    for tile in range(1, 10):
        left = 54 + 123 * (tile - 1)
        if tile == sum(_DICE):
            draw.rounded_rectangle((left, 190, left + 108, 232), 12, _WOOD)
        else:
            draw.rounded_rectangle((left, 56, left + 108, 232), 12, _IVORY)
            draw.text((left + 54, 144), str(tile), _INK, ImageFont.truetype(_FONT, 88), "mm")
    for face, (x, y) in zip(_DICE, [(920, 400), (1066, 466)], strict=True):
        draw.rounded_rectangle((x - 60, y - 60, x + 60, y + 60), 22, _IVORY)
        for across, down in _PIPS[face]:
            draw.circle((x + 31 * across, y + 31 * down), 11, _INK)
    _write(draw, game_name(), 390, 96, _IVORY)
    _write(draw, _(page.title), 496, 60, _BRASS)

    file = io.BytesIO()
    picture.quantize(16, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _write(draw: ImageDraw.ImageDraw, text: str, middle: int, size: int, colour: str) -> None:
    """In that size, or in a smaller one if the text is long."""
    width = ImageFont.truetype(_FONT, size).getlength(text)
    font = ImageFont.truetype(_FONT, size * min(1, _TEXT_WIDTH / width))
    draw.text((_TEXT_LEFT, middle), text, colour, font, "lm")
