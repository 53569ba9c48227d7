"""Reads a printed PDF back: its pixels, and where each letter lies and how large it is."""

import ctypes
import math
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

CARDS = {"poker": (180, 252), "tarot": (198, 342)}
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}
GRIDS = {"poker": (3, 3), "tarot": (2, 2)}


@dataclass(frozen=True)
class Letter:
    char: str
    size: float
    box: tuple[float, float, float, float]
    """Left, top, right and bottom, in points from the page's top left."""


def pages(pdf):
    return list(pdfium.PdfDocument(pdf))


def squeezed(text):
    """Without spaces, which line breaks make and take, and with the cards' own inch mark."""
    return "".join(text.split()).replace("″", '"')


def letters(page):
    text, height, found = page.get_textpage(), page.get_height(), []
    for index in range(text.count_chars()):
        # pdfium marks a hyphen that ends a line.
        char = chr(raw.FPDFText_GetUnicode(text, index)).replace("\x02", "-")
        if not char.isspace():
            matrix = raw.FS_MATRIX()
            raw.FPDFText_GetMatrix(text, index, ctypes.byref(matrix))
            size = raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b)
            left, bottom, right, top = text.get_charbox(index)
            found.append(Letter(char, size, (left, height - top, right, height - bottom)))
    return found


def words(page):
    return "".join(letter.char for letter in letters(page))


def grey(page, scale=2):
    return np.asarray(page.render(scale).to_pil().convert("L"))


def dark_box(page, scale=4):
    """The bounds of a page's solid areas, in points. Cut marks are too thin to count."""
    dark = grey(page, scale) < 128
    xs, ys = (np.flatnonzero(dark.sum(axis) > 60 * scale) for axis in (0, 1))
    return xs[0] / scale, ys[0] / scale, (xs[-1] + 1) / scale, (ys[-1] + 1) / scale


def slots(page, size):
    """Where the cards of a full sheet lie."""
    (width, height), (columns, rows) = CARDS[size], GRIDS[size]
    x, y = (page.get_width() - columns * width) / 2, (page.get_height() - rows * height) / 2
    return [
        (x + column * width, y + row * height, x + (column + 1) * width, y + (row + 1) * height)
        for row in range(rows)
        for column in range(columns)
    ]


def inside(letter, slot, margin):
    left, top, right, bottom = letter.box
    return min(left - slot[0], top - slot[1], slot[2] - right, slot[3] - bottom) >= margin


def cards_in(pdf, size, margin=4):
    """The letters on each card. Fails if any letter is not well inside one."""
    cards = []
    for page in pages(pdf):
        found = letters(page)
        held = [[it for it in found if inside(it, slot, margin)] for slot in slots(page, size)]
        assert sum(map(len, held)) == len(found), "some text is outside its card"
        cards += filter(None, held)
    return cards


def collisions(card):
    """Pairs of letters printed over each other, by more than kerning would explain."""
    left, top, right, bottom = np.array([letter.box for letter in card]).T
    across = np.minimum.outer(right, right) - np.maximum.outer(left, left)
    down = np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top)
    pairs = np.argwhere(np.triu((across > 1.5) & (down > 1.5), 1))
    return [(card[a].char, card[b].char) for a, b in pairs]
