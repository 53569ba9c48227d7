"""Right-to-left words in an English sentence.

Left alone, they draw in the numbers and punctuation beside them, so that a score after a Hebrew
name is shown before it, and backwards. Unicode's isolates are invisible, and stop that.
"""

import re

_OPEN, _CLOSE = "\u2067", "\u2069"
_RIGHT_TO_LEFT = (
    r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
)
_CONTROLS = r"\u200f\u202a-\u202e\u2066-\u2069"

TURNS = re.compile(f"[{_RIGHT_TO_LEFT}{_CONTROLS}]")
"""It matches any character that can change the direction of text."""

_CONTROL = re.compile(f"[{_CONTROLS}]")
_WORD = rf"[{_RIGHT_TO_LEFT}][{_RIGHT_TO_LEFT}\d\u200c\u200d]*"
_NAME = re.compile(rf"{_WORD}(?:[ '\"’“”_@-]+{_WORD}|\.{_WORD})*")
_PHRASE = re.compile(rf"{_WORD}(?:[ '\"’“”_@.,:;!?\d-]+{_WORD})*")


def isolated(text: str) -> str:
    """Isolate each right-to-left name, and drop any control by which one could reverse the rest."""
    if text.isascii() or not TURNS.search(text):
        return text
    # In English, punctuation parts one name from the next. Elsewhere it is the writer's own.
    runs = _NAME if re.search("[A-Za-z]", text) else _PHRASE
    return runs.sub(rf"{_OPEN}\g<0>{_CLOSE}", _CONTROL.sub("", text))


def without_isolates(text: str) -> str:
    """Undo `isolated`, for a name that was copied from a page."""
    return text.replace(_OPEN, "").replace(_CLOSE, "")
