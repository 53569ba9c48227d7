"""Reads the manual's Markdown files, which a process does once."""

import re
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path, PurePosixPath

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
DOCS: Path = settings.ASSETS / "docs"
CONTENTS = DOCS / "manual" / "README.md"
"""Each heading of this file is a part of the manual, and the links below it are its pages."""


@dataclass
class Section:
    title: str
    anchor: str
    level: int
    lines: list[str] = field(default_factory=list)
    """Its paragraphs, list items and table rows, as plain text."""


@dataclass(frozen=True)
class Page:
    slug: str
    sections: list[Section]
    html: SafeString
    """This is all that follows its title."""
    picture: str
    """This is the address of its first picture, if it has one."""

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def url(self) -> str:
        return reverse("manual:page", args=[self.slug])

    @property
    def lead(self) -> str:
        """Give its first sentence."""
        return self.sections[0].lines[0].partition(". ")[0].rstrip(".") + "."


def words_in(inline: Token) -> str:
    shown = (child for child in inline.children or () if child.type != "image")
    return "".join(" " if child.type == "softbreak" else child.content for child in shown)


def anchor_for(heading: str) -> str:
    """Name a heading as code hosts do, so that one link works there and here."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _links(token: Token) -> list[Token]:
    return [child for child in token.children or () if child.type == "link_open"]


@cache
def _files() -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    part = ""
    for before, token in pairwise(MARKDOWN.parse(CONTENTS.read_text("utf-8"))):
        if before.type == "heading_open":
            part = words_in(token)
        for link in _links(token):
            files.setdefault(part, []).append(CONTENTS.parent / str(link.attrs["href"]))
    return files


def _redirect(link: Token) -> None:
    """Lead a link to the page that the site serves. One to any other file becomes plain text."""
    path, mark, anchor = str(link.attrs["href"]).partition("#")
    if not path or path.startswith("https://"):
        return
    slug = PurePosixPath(path).stem
    if any(file.stem == slug for files in _files().values() for file in files):
        link.attrs["href"] = reverse("manual:page", args=[slug]) + mark + anchor
    else:
        del link.attrs["href"]


def _read(file: Path) -> Page:
    tokens = MARKDOWN.parse(file.read_text("utf-8"))
    sections: list[Section] = []
    pictures = []
    for before, token in pairwise(tokens):
        words = words_in(token)
        if before.type == "heading_open":
            before.attrs["id"] = anchor_for(words)
            sections.append(Section(words, anchor_for(words), int(before.tag[1])))
        elif before.type == "tr_open":
            sections[-1].lines.append("")
        elif before.type in ("th_open", "td_open"):
            sections[-1].lines[-1] = " · ".join(filter(None, (sections[-1].lines[-1], words)))
        elif words:
            sections[-1].lines.append(words)
        for link in _links(token):
            _redirect(link)
        for image in (child for child in token.children or () if child.type == "image"):
            image.attrs["src"] = address = static(str(image.attrs["src"]).partition("static/")[2])
            pictures.append(address)
    # The first three tokens are the title, which the page's head shows.
    html = MARKDOWN.renderer.render(tokens[3:], MARKDOWN.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>")
    return Page(file.stem, sections, SafeString(html), pictures[0] if pictures else "")


@cache
def parts() -> dict[str, list[Page]]:
    return {part: [_read(file) for file in files] for part, files in _files().items()}


def pages() -> dict[str, Page]:
    return {page.slug: page for part in parts().values() for page in part}
