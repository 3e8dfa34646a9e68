"""From a report's Markdown to its contents list, and to HTML that a phone can show."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from zooaudit.spelling.wording import markdown_text

_PARSER = MarkdownIt("commonmark").enable("table")
_BLOCK_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_CONTENTS = re.compile(r"^<!-- contents -->$", re.MULTILINE)


def _text(inline: Token) -> str:
    return "".join(child.content for child in inline.children or () if child.type != "html_inline")


def _headings(tokens: list[Token]) -> Iterator[tuple[Token, str, str]]:
    """Each with its text, and the anchor that common Markdown viewers give it."""
    seen = Counter[str]()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            text = _text(tokens[at + 1])
            anchor = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            yield token, text, anchor + f"-{seen[anchor]}" * bool(seen[anchor])
            seen[anchor] += 1


def with_contents(markdown: str) -> str:
    """Made from the finished text, so that it has a user's own sections too."""
    tokens = _BLOCK_PARSER.parse(markdown, link_targets := dict[str, object]())
    for token, inline in pairwise(tokens):
        if token.type == "heading_open":
            inline.children = _PARSER.parseInline(inline.content, link_targets)[0].children
    sections = (each for each in _headings(tokens) if each[0].tag == "h2")
    listed = "\n".join(f"- [{markdown_text(text)}](#{anchor})" for _, text, anchor in sections)
    return _CONTENTS.sub(lambda _: listed, markdown)


def _label_cells(tokens: list[Token]) -> None:
    """A narrow screen shows each row as a card, where a cell needs its column's heading beside it."""
    headings, column = list[str](), 0
    for at, token in enumerate(tokens):
        match token.type:
            case "table_open":
                headings = []
            case "th_open":
                headings.append(_text(tokens[at + 1]))
            case "tr_open":
                column = 0
            case "td_open":
                token.attrSet("data-label", headings[column])
                column += 1


def as_html(markdown: str) -> Markup:
    tokens, anchored = _PARSER.parse(markdown), []
    anchors = {id(token): anchor for token, _, anchor in _headings(tokens) if token.tag != "h1"}
    _label_cells(tokens)
    for token in tokens:
        if id(token) in anchors:
            anchored.append(Token("html_block", "", 0, content=f'<a id="{anchors[id(token)]}"></a>\n'))
        anchored.append(token)
    html = _PARSER.renderer.render(anchored, _PARSER.options, {})
    return Markup(re.sub(r"(?s)<table>.*?</table>", r'<div class="wide">\g<0></div>', html))
