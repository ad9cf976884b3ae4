"""Text on a PDF page, in whatever script it was typed. It is drawn as it stands, so nothing reads it as markup."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, repeat
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

_FOLDER = Path(__file__).parent / "fonts"
_PLAIN, _BOLD = "DejaVuSans", "DejaVuSans-Bold"
# DejaVu has no East Asian letters. PDF viewers supply these two.
_CHINESE, _KOREAN = "STSong-Light", "HYSMyeongJo-Medium"

for _name in (_PLAIN, _BOLD):
    pdfmetrics.registerFont(TTFont(_name, str(_FOLDER / f"{_name}.ttf")))


@cache
def _supplied(name: str) -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(name))
    return name


def _font(letter: str, bold: bool) -> str:
    if "\uac00" <= letter <= "\ud7af":
        return _supplied(_KOREAN)
    if "\u2e80" <= letter <= "\u9fff" or "\uff00" <= letter <= "\uffef":
        return _supplied(_CHINESE)
    return _BOLD if bold else _PLAIN


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Each font, and the letters in it."""
    if text.isascii():
        return [(_BOLD if bold else _PLAIN, text)] if text else []
    return [(font, "".join(letters)) for font, letters in groupby(text, key=lambda letter: _font(letter, bold))]


@cache
def _letter_ems(letter: str, bold: bool) -> float:
    return pdfmetrics.stringWidth(letter, _font(letter, bold), 1)


@lru_cache(maxsize=32_768)  # room for all that the recap of the largest event says
def _ems(text: str, bold: bool) -> float:
    return sum(map(_letter_ems, text, repeat(bold)))


def width(text: str, size: float, bold: bool = False) -> float:
    return size * _ems(text, bold)


class Typesetter:
    """Turns text into the operators of one PDF. A report says the same few things many times, so each is set once."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._set: dict[tuple[str, float, bool], list[tuple[float, str]]] = {}

    def operators(self, x: float, y: float, text: str, size: float, bold: bool) -> str:
        if (runs := self._set.get((text, size, bold))) is None:
            runs = self._set[text, size, bold] = list(self._runs(text, size, bold))
        return "".join([f"BT 1 0 0 1 {x + along:.2f} {y:.2f} Tm{shown}\n" for along, shown in runs])

    def _runs(self, text: str, size: float, bold: bool) -> Iterator[tuple[float, str]]:
        """How far along each starts, and ReportLab's operators for it, from after the one that gives its position."""
        along = 0.0
        for font, run in _runs(text, bold):
            pen = self._canvas.beginText()
            pen.setFont(font, size)
            pen.textLine(run)
            yield along, pen.getCode().partition(" Tm")[2]
            along += width(run, size, bold)


def fitted(text: str, size: float, room: float, bold: bool = False) -> float:
    """The size, no larger than `size`, at which the text takes one line."""
    return min(size, room / width(text, 1, bold)) if text else size


def wrapped(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    if width(text, size, bold) <= room + 0.01:
        return [text]
    lines = [""]
    for piece in _pieces(text, size, room, bold):
        if lines[-1] and width((lines[-1] + piece).rstrip(), size, bold) > room:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]


def _pieces(text: str, size: float, room: float, bold: bool) -> Iterator[str]:
    """Whole words. One that is wider than the room is split after its hyphens, and only then between letters."""
    for word in text.split():
        parts = [f"{word} "] if width(word, size, bold) <= room + 0.01 else re.split("(?<=-)", f"{word} ")
        for part in parts:
            yield from [part] if width(part.rstrip(), size, bold) <= room + 0.01 else part
