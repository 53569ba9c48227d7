"""One cell of a sheet: the ways in which people write a value, and the way that we do.

A reader returns None for a cell that says nothing, such as a dash.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from battles.engine.core.declarations import Rank
from battles.engine.core.direction import without_isolates
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import Field, Option, find_option, find_options, slug, whole_number
from battles.engine.core.fleet import LEAST_ADJUST, MAX_LORE, MAX_NAME, MOST_ADJUST, TraitRef
from battles.engine.core.fleetfile import clean_colours
from battles.engine.core.nodes import clean_text
from fleet.exchange.formats.decoding import composed

Cell = str | int

LONGEST = 600
"""For any cell but the lore. Every trait of a game, listed by name, takes less."""

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_NOTHING = re.compile(r"[-–—]*|none|n/a", re.IGNORECASE)
_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|N/A)")
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(tember|t)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
_CONVERTED = re.compile(
    rf"true|false|(?=.*\d)([-\d\s.,:/%()$€£+e]|[ap]m|{_MONTH})++", re.IGNORECASE
)
"""What a spreadsheet makes a number, a date or a truth of: `007`, `1-2`, `1e5`, `Mar 3`."""
_NUMBER = re.compile(r"[+-]?\d{1,12}(\.\d{0,20})?(e[+-]?\d{1,2})?", re.ASCII)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([., ]\d{3})+", re.ASCII)
_UNITS = re.compile(r" ?([\"”“]|['’′]{2}|in\.?|inch(es)?|hex(es)?|pts?\.?|points?)$")
_STARS = re.compile(r"(?<!\d)(\d)(?:[.,]0+)?(?!\d) ?(?:stars?|[★⭐*])?|((?:[★⭐*]\ufe0f? ?)+)")
_FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "1", "1.0", "x", "✓", "✔"), True),
    **dict.fromkeys(("no", "n", "false", "0", "0.0"), False),
}
_SAME_WAY = (
    {"fore", "front", "forward"},
    {"aft", "rear", "back"},
    {"port", "left"},
    {"starboard", "right", "stbd"},
)


def tidy(text: str) -> str:
    """Put text on one line, without stray, doubled, no-break or zero-width spaces.

    A name that was copied from a page also loses the marks that isolated it there.
    """
    return " ".join(without_isolates(text).replace("\u200b", "").replace("\ufeff", "").split())


def says_nothing(text: str) -> bool:
    return _NOTHING.fullmatch(tidy(text)) is not None


def _needs_guard(text: str) -> bool:
    text = text.lstrip("'")
    would_change = says_nothing(text) or ("\n" not in text and tidy(text) != text)
    is_value = _ERROR.match(text) or (len(text) <= MAX_NAME and _CONVERTED.fullmatch(text))
    return bool(text and (text.startswith(_FORMULA_SIGNS) or would_change or is_value))


def guard(text: str) -> str:
    """With an apostrophe before text that a spreadsheet would run or convert, or we would misread.

    Other text gets none, so the apostrophe of a name such as `'Tis` is always its own.
    """
    return f"'{text}" if _needs_guard(text) else text


def _guarded(cell: str) -> str | None:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and _needs_guard(cell) else None


def _text(cell: str, plain: str) -> str | None:
    if (literal := _guarded(cell)) is not None:
        return literal
    if _ERROR.fullmatch(plain):
        raise BadInput(f"{plain} is a spreadsheet error, not a value.")
    return None if says_nothing(plain) else plain


def read_text(cell: str) -> str | None:
    text = _text(cell, tidy(cell))
    return None if text is None else clean_text(composed(text))


def read_names(cell: str) -> str | None:
    """A cell that may list the crews of several ships keeps its lines, and may be long."""
    text = _text(cell, "\n".join(filter(None, map(tidy, cell.split("\n")))))
    return None if text is None else clean_text(text, MAX_LORE, lines=True)


def read_prose(cell: str) -> str | None:
    text = _text(cell, cell.strip())
    return None if text is None else clean_text(text, MAX_LORE, lines=True)


def _keyword(cell: str) -> str:
    if len(cell) > LONGEST:
        raise BadInput(f"{len(cell)} characters is too long for this column.")
    return tidy(unicodedata.normalize("NFKC", cell)).lstrip("'")


def as_number(cell: str) -> Decimal | None:
    text = _UNITS.sub("", _keyword(cell).lower()).replace("−", "-").replace(",", ".")
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def read_number(cell: str, low: int, high: int) -> int | None:
    if says_nothing(cell):
        return None
    digits = _UNITS.sub("", _keyword(cell).lower())
    # “1,000” is a thousand where a thousand is allowed, and otherwise one.
    if _THOUSANDS.fullmatch(digits) and high >= 1000:
        return whole_number(int(re.sub(r"\D", "", digits)), low, high)
    if (number := as_number(cell)) is None or number != number.to_integral_value():
        raise BadInput(f"expected a whole number, not {quoted(cell.strip())}.")
    return whole_number(int(number), low, high)


def read_adjust(cell: str) -> int | None:
    return read_number(cell.strip().removesuffix("%"), LEAST_ADJUST, MOST_ADJUST)


def read_quantity(cell: str, most: int) -> int | None:
    """`3`, `3x` and `× 3` are all three."""
    return read_number(cell.strip().strip("xX×") or cell, 0, most)


def read_flag(cell: str) -> bool | None:
    if says_nothing(cell):
        return None
    if (flag := _FLAGS.get(_keyword(cell).lower())) is None:
        raise BadInput(f"expected yes or no, not {quoted(cell.strip())}.")
    return flag


def _spelt_out(word: str, options: Sequence[Option]) -> str:
    """The key that an initial or a plainer word stands for: `F` and `front` are `fore`."""
    short = slug(word)
    alike = next((words for words in _SAME_WAY if short in words), set())
    keys = [o.key for o in options if o.key in alike or o.key[0] == short]
    return keys[0] if len(keys) == 1 else word


def read_choice(cell: str, options: Sequence[Option], what: str) -> str | None:
    word = _keyword(cell)
    if says_nothing(word) and slug(word) not in (option.key for option in options):
        return None
    return find_option(_spelt_out(word, options), options, what)


def read_rank(cell: str, ranks: Sequence[Rank]) -> str | None:
    """`Veteran`, `3`, `3 stars`, `★★★☆` and `Veteran (3)` are all one rank."""
    if says_nothing(text := _keyword(cell)):
        return None
    counts = {
        int(digit) if digit else len(re.findall("[★⭐*]", row))
        for digit, row in _STARS.findall(text.lower())
    }
    word = _STARS.sub("", text.lower()).strip(" ☆()")
    if not counts or (word and not word.isalpha()):
        return find_option(text, ranks, "skill")
    named = find_option(word, ranks, "skill") if word else None
    for rank in ranks:
        if counts == {rank.stars} and named in (None, rank.key):
            return rank.key
    scale = ", ".join(f"{rank.stars} is {rank.name}" for rank in ranks)
    raise BadInput(f"{quoted(text)} is not a skill: {scale}.")


def _names_in(phrase: str, known: set[str]) -> Iterator[str]:
    """Parts a phrase that has only spaces between its names, some being of several words."""
    words, unknown = phrase.split(), list[str]()
    while words:
        is_filler = slug(words[0]) in ("and", "")
        sizes = () if is_filler else range(min(len(words), 5), 0, -1)
        if size := next((n for n in sizes if slug(" ".join(words[:n])) in known), 0):
            yield " ".join(words[:size])
        elif not is_filler:
            unknown.append(words[0])
        del words[: size or 1]
    if unknown:
        # The whole phrase makes the better “did you mean”, unless it is a long list.
        yield phrase.strip() if len(phrase.split()) <= 2 else " ".join(unknown)


def _listed(cell: str, options: Iterable[Option], also: Iterable[str] = ()) -> list[str]:
    known = {slug(name) for option in options for name in (option.key, option.name)} | set(also)
    phrases = re.split("[,;|/+&•·]", _keyword(cell.replace("\n", ",")))
    return [name for phrase in phrases for name in _names_in(phrase, known)]


def read_traits(cell: str, kinds: Mapping[str, Sequence[Option]], what: str) -> list[str] | None:
    """`kinds` has every kind of trait, by what it is called. The cell is for one of them."""
    if says_nothing(cell):
        return None
    names = _listed(cell, kinds[what])
    try:
        return list(find_options(names, kinds[what], what))
    except BadInput:
        given = {slug(name) for name in names}
        for kind, traits in kinds.items():
            if kind != what and (stray := [t.name for t in traits if slug(t.name) in given]):
                raise BadInput(f"{stray[0]} is a {kind}. Put it under “{kind}s”.") from None
        raise


def _read_choices(cell: str, field: Field) -> object:
    options = field.options
    if says_nothing(cell):
        return None if field.low else []
    if slug(_keyword(cell)) in ("all", "all_round", "all_around", "all_arcs", "360"):
        return [option.key for option in options]
    short = {word for words in _SAME_WAY for word in words} | {o.key[0] for o in options}
    return field.clean([_spelt_out(word, options) for word in _listed(cell, options, short)])


def read_field(cell: str, field: Field, ranks: Sequence[Rank] = ()) -> object:
    match field.kind:
        case "number":
            return read_number(cell, field.low, field.high)
        case "flag":
            return read_flag(cell)
        case "choice":
            is_skill = ranks and {r.key for r in ranks} <= {o.key for o in field.options}
            if is_skill and _STARS.search(cell):
                return read_rank(cell, ranks)
            return read_choice(cell, field.options, field.label.lower())
        case "choices":
            return _read_choices(cell, field)


def read_colours(cell: str) -> list[str] | None:
    if says_nothing(cell):
        return None
    words = re.findall(r"[^\s,;/|]+", _keyword(cell))
    if len(words) != 2:
        raise BadInput("expected two colours, such as #1d4e89 #f2c14e.")
    return list(clean_colours([f"#{word.removeprefix('#')}" for word in words]))


def show_names(keys: str | Iterable[TraitRef], options: Iterable[Option]) -> str:
    names = {option.key: option.name for option in options}
    refs = [keys] if isinstance(keys, str) else keys
    return ", ".join(names[ref] if isinstance(ref, str) else ref.name for ref in refs)


def show_field(value: int | str | Iterable[str], field: Field) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else show_names(value, field.options) or "none"
