"""Lore and stories, which players write in Markdown.

Only headings, emphasis, lists, quotations, dividers and links have a meaning. All else, HTML
included, stays the text that was typed, and no picture is ever fetched.
"""

from collections import Counter

from markdown_it import MarkdownIt
from markdown_it.token import Token
from msgspec import Struct

TOP_HEADING = 3
"""Lore sits in a section of a page, so its headings start below that section's."""

_MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["heading", "list", "blockquote", "hr", "emphasis", "link", "newline", "escape"]
)
_TURNS_WITH_ITS_SCRIPT = {"paragraph_open", "heading_open", "list_item_open", "blockquote_open"}


class Span(Struct, frozen=True):
    text: str
    bold: bool = False
    italic: bool = False


class Block(Struct, frozen=True, kw_only=True):
    """A paragraph or a heading. One with no lines is a divider."""

    lines: list[list[Span]]
    heading: int = 0
    indent: int = 0
    marker: str = ""
    """The bullet or number of the list's item that this block begins."""
    quoted: bool = False


def _parsed(text: str) -> list[Token]:
    """Parse the text, and number its headings from the top with no level left out."""
    tokens = _MARKDOWN.parse(text)
    above: list[str] = []
    for token in tokens:
        if token.type == "heading_open":
            above = [*(tag for tag in above if tag < token.tag), token.tag]
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(TOP_HEADING + len(above) - 1, 6)}"
    return tokens


def as_html(text: str) -> str:
    tokens = _parsed(text)
    for token in tokens:
        if token.type in _TURNS_WITH_ITS_SCRIPT:
            token.attrSet("dir", "auto")
        for child in token.children or ():
            if child.type == "link_open":
                child.attrSet("rel", "nofollow ugc noreferrer")
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def as_blocks(text: str) -> list[Block]:
    """Give the text as plain data for a typesetter, so that none of it travels as markup."""
    blocks, inside, marker = [], Counter[str](), ""
    tokens = _parsed(text)
    for place, token in enumerate(tokens):
        inside[token.tag] += token.nesting
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type == "hr":
            blocks.append(Block(lines=[]))
        elif token.children:
            before = tokens[place - 1]
            is_heading = before.type == "heading_open"
            block = Block(
                lines=_lines(token.children),
                heading=int(before.tag[1]) - TOP_HEADING + 1 if is_heading else 0,
                indent=inside["li"],
                marker=marker,
                quoted=inside["blockquote"] > 0,
            )
            blocks.append(block)
            marker = ""
    return blocks


def _lines(tokens: list[Token]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    inside = Counter[str]()
    for token in tokens:
        inside[token.tag] += token.nesting
        if token.type in ("softbreak", "hardbreak"):
            lines.append([])
        elif token.content:
            span = Span(token.content, bold=inside["strong"] > 0, italic=inside["em"] > 0)
            lines[-1].append(span)
    return lines


def as_plain(text: str) -> str:
    """Give the words alone on one line, for a tile or a link's preview."""
    blocks = as_blocks(text)
    lines = ("".join(span.text for span in line) for block in blocks for line in block.lines)
    return " ".join(" ".join(lines).split())
