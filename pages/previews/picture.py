"""Draws a preview's picture. Its cards are always the four Aces, and so belong to no deal."""

import math
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

SIZE = (1200, 630)
_FELT, _BAR, _PAPER, _GOLD = "#27714f", "#17503a", "#fffefb", "#ffd45e"
_RED, _BLACK = "#c0262d", "#1d2722"
_MARGIN, _TEXT_WIDTH = 70, 610
# Each line's baseline, largest size and colour.
_LINES = ((215, 44, _GOLD), (325, 96, _PAPER), (405, 44, _PAPER))
# Shapes are drawn this much larger and then shrunk, since Pillow smooths no edges.
_SUPERSAMPLING = 3
_CARD = (200, 280)

Point = tuple[float, float]


@lru_cache(maxsize=32)
def png_of(lines: tuple[str, ...]) -> bytes:
    picture = Image.new("RGB", SIZE, _FELT)
    picture.paste(_fan(), (710, 50), _fan())
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 520, *SIZE), _BAR)
    _write(pen, "FaceUp", 594, 54, _PAPER)
    pen.text((SIZE[0] - _MARGIN, 590), "Solitaire, together", _GOLD, _font(34), anchor="rs")
    for text, style in zip(lines, _LINES, strict=True):
        _write(pen, text, *style)
    encoded = BytesIO()
    picture.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue()


def _write(pen: ImageDraw.ImageDraw, text: str, baseline: int, largest: int, colour: str) -> None:
    width = max(pen.textlength(text, _font(largest)), _TEXT_WIDTH)
    font = _font(int(largest * _TEXT_WIDTH / width))
    pen.text((_MARGIN, baseline), text, colour, font, "ls", stroke_width=largest // 50)


def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, so that the server needs no fonts."""
    return ImageFont.load_default(size)


@cache
def _fan() -> Image.Image:
    fan = Image.new("RGBA", (490, 440))
    for place, suit in enumerate("CDSH"):
        angle = 18 - 12 * place
        card = (
            _ace(suit).rotate(angle, Image.Resampling.BILINEAR, expand=True).reduce(_SUPERSAMPLING)
        )
        middle = (145 + 64 * place, 215 + abs(angle))
        fan.alpha_composite(card, (middle[0] - card.width // 2, middle[1] - card.height // 2))
    return fan


def _ace(suit: str) -> Image.Image:
    width, height = (side * _SUPERSAMPLING for side in _CARD)
    card, ink = Image.new("RGBA", (width, height)), _RED if suit in "DH" else _BLACK
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle(
        (0, 0, width - 1, height - 1), 16 * _SUPERSAMPLING, _PAPER, "#8a948d", 2 * _SUPERSAMPLING
    )
    pen.text(
        (32 * _SUPERSAMPLING, 54 * _SUPERSAMPLING),
        "A",
        ink,
        _font(50 * _SUPERSAMPLING),
        "ms",
        stroke_width=_SUPERSAMPLING,
    )
    for x, y, radius in ((32, 82, 17), (108, 170, 54)):
        for outline in _pip(suit):
            points = [
                ((x + radius * dx) * _SUPERSAMPLING, (y + radius * dy) * _SUPERSAMPLING)
                for dx, dy in outline
            ]
            pen.polygon(points, ink)
    return card


def _pip(suit: str) -> list[list[Point]]:
    """Outlines around the origin, of about unit radius."""
    lobes = [_circle(-0.45, -0.35, 0.5), _circle(0.45, -0.35, 0.5)]
    heart = [*lobes, [(-0.83, -0.02), (0, -0.35), (0.83, -0.02), (0, 0.95)]]
    stem: list[Point] = [(0, -0.2), (0.1, 0.6), (0.32, 1), (-0.32, 1), (-0.1, 0.6)]
    match suit:
        case "H":
            return heart
        case "D":
            return [[(0, -1), (0.76, 0), (0, 1), (-0.76, 0)]]
        case "S":
            return [*([(0.92 * x, -0.88 * y - 0.14) for x, y in part] for part in heart), stem]
        case _:
            return [*(_circle(x, y, 0.44) for x, y in ((0, -0.54), (-0.5, 0.2), (0.5, 0.2))), stem]


def _circle(x: float, y: float, radius: float) -> list[Point]:
    angles = (math.tau * step / 48 for step in range(48))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
