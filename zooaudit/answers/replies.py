"""Taking the answer out of a reply's text.

The answer is the last thing that the reply offers as one. If that does not parse there is none: an
earlier draft never stands in. Every step takes time in proportion to the text.
"""

import re
from collections.abc import Container
from dataclasses import dataclass
from decimal import Decimal

from zooaudit.answers.scalars import fold
from zooaudit.spelling import exact_json
from zooaudit.spelling.exact_json import Json

_THINKING_TAG = re.compile(r"<(/?)think(?:ing)?>", re.IGNORECASE)
# gpt-oss writes messages in channels. A server may drop the special tokens, which leaves the words run together.
_CHANNEL = re.compile(
    r"<\|channel\|>(analysis|commentary|final)(?:[^<]{0,200}(?:<\|constrain\|>[^<]{0,200})?<\|message\|>)?"
    r"|(?:assistant|\A(?=analysis[A-Z]))(analysis|commentary|final)"
)
_END_OF_MESSAGE = re.compile(r"<\|(?:return|end|call)\|>")
_FENCE = r"(?P<fence>`{3,})(?:[\w+-]*[ \t]*\r?\n|json\b)?"
# Also as Python or JavaScript would write it: that is an answer, though not a valid one. \boxed{x} is none.
_OBJECT = r"""(?P<object>(?:\[\s*)?\{\s*(?:["'\u201c\u2018}]|\w+\s*:))"""
_ANSWER_LINE = r"(?P<line>(?<![^\W_])(?<!incorrect )(?<!wrong )answer[*_]{0,3}[ \t]*:)"
_OFFERS = re.compile(f"{_FENCE}|{_OBJECT}", re.IGNORECASE)
_OFFERS_OF_A_LABEL = re.compile(f"{_FENCE}|{_OBJECT}|{_ANSWER_LINE}", re.IGNORECASE)
_DRESS = dict(zip("*_`$(\"'\u201c\u2018\u00ab", "*_`$)\"'\u201d\u2019\u00bb", strict=True))
_MOST_DRESS = 10

# Prose that offers nothing, and is followed by an offer, has no bearing on the answer. So replies that differ only in
# such prose are read once. For Rust's engine: a pattern, the plain text that ends it, and what stands in for both.
_THOUGHT = (r"\A<think>[^<]*", "</think>", "<think></think>")
_START = r"\A(?:<think></think>)?\s*"
_PROSE = _START + r'[^\s\x1c-\x1f"\[`<{](?:[^`<{]*[^\s\x1c-\x1f\[`<{])?\s*'  # a [ at its end would open a list
# Emphasis on the line of "Answer:" does bear on it.
_PLAIN_PROSE = rf'(?:{_PROSE}\n|{_START}[^\s"\[`<{{*_])[^\[`<{{*_\n]*'
_UP_TO_ANSWER = "(?:[Ff]inal )?[Aa]"
PREAMBLES = [_THOUGHT, (_PROSE, '{"', 'So.{"'), (_PROSE, "```", "So.```")]
PREAMBLES_OF_A_LABEL = [
    _THOUGHT,
    (rf"(?:{_PLAIN_PROSE}[.!?:]|{_PROSE}\n) *{_UP_TO_ANSWER}", "nswer:", "So.answer:"),
    (rf"{_PLAIN_PROSE}\*\*{_UP_TO_ANSWER}", "nswer:", "So.**answer:"),
    (_PLAIN_PROSE, '{"', 'So.{"'),
    (_PLAIN_PROSE, "```", "So.```"),
]


@dataclass(frozen=True)
class NoAnswer:
    reason: str


ENDLESS = NoAnswer("its thinking never ends")


def without_thinking(text: str) -> str | NoAnswer:
    if "assistant" in text or "<|" in text or text.startswith("analysis"):
        for last in list(_CHANNEL.finditer(text))[-1:]:
            if "analysis" in last.groups():
                return ENDLESS
            text = _END_OF_MESSAGE.split(text[last.end() :], maxsplit=1)[0]
    kept, start, is_thinking = list[str](), 0, False
    for tag in _THINKING_TAG.finditer(text):
        if tag[1]:  # a server's template may have written the opening tag into the prompt
            kept, start = kept if is_thinking else [], tag.end()
        elif not is_thinking:
            kept.append(text[start : tag.start()])
        is_thinking = not tag[1]
    return ENDLESS if is_thinking else "\n".join([*kept, text[start:]])


def _undressed(text: str, labels: Container[str]) -> str:
    """Without the emphasis and quotes around it and a final full stop, unless they belong to a label."""
    text, may_have_stop = text.strip(), True
    for _ in range(_MOST_DRESS):
        if fold(text) in labels or len(text) < 2:
            break
        if len(text) > 2 and _DRESS.get(text[0]) == text[-1]:
            text = text[1:-1].strip()
        elif may_have_stop and text[-1] in ".\u3002":
            text, may_have_stop = text[:-1].rstrip(), False
        else:
            break
    return text


def _rest_of_line(text: str, line: re.Match[str]) -> str:
    """Emphasis that opens before the colon, as in "**Answer:** cat" and "**Answer: cat**", closes after it."""
    before = text[text.rfind("\n", 0, line.start()) + 1 : line.end()].lstrip().removeprefix("* ")
    rest = text[line.end() :]
    for mark in ("**", "__", "*"):
        if before.count(mark) % 2:
            rest = rest.replace(mark, "", 1)
        before = before.replace(mark, "")
    return rest.lstrip().partition("\n")[0]


def _closing_braces(text: str) -> dict[int, int]:
    ends, opened = {}, []
    for brace in re.finditer("[{}]", text):
        if brace[0] == "{":
            opened.append(brace.start())
        elif opened:
            ends[opened.pop()] = brace.end()
    return ends


def _last_offer(text: str, labels: Container[str] | None) -> Json | NoAnswer:
    offers = _OFFERS if labels is None else _OFFERS_OF_A_LABEL
    last, position, ends = None, 0, dict[int, int]()
    value: Json | NoAnswer = None
    while offer := offers.search(text, position):
        last, position = offer, offer.end()
        if offer["fence"]:
            end = text.find(offer["fence"], position)
            value, position = (
                (text[position:], len(text)) if end < 0 else (text[position:end], end + len(offer["fence"]))
            )
        elif offer["object"]:
            try:
                value, position = exact_json.value_at(text, offer.start())
            except exact_json.Broken as error:
                value = NoAnswer(f"its last object is not JSON ({error.reason})")
                # What is inside a broken object is no answer of its own.
                ends = ends or {-1: 0} | _closing_braces(text)
                position = max(position, error.position, ends.get(text.index("{", offer.start()), 0))
    if last is None:
        return NoAnswer("it has no JSON object") if labels is None else _undressed(text, labels)
    if last["object"]:
        return value
    if not last["fence"]:
        assert labels is not None
        return _undressed(_rest_of_line(text, last), labels)
    block = str(value).strip()
    try:
        return _whole(block, labels)
    except ValueError as error:
        if labels is None or block.startswith(("{", "[")) or _OFFERS.search(block):
            return NoAnswer(f"its last fenced block is not JSON ({getattr(error, 'msg', error)})")
        return _last_offer(block, labels)


def _whole(text: str, labels: Container[str] | None) -> Json:
    """All of the text as a label or as JSON. Raises ValueError."""
    if labels and len(text) < 1000 and fold(text) in labels:
        return text.strip()
    value = exact_json.loads(text)
    if labels is not None and isinstance(value, str):
        return _undressed(value, labels)
    return text.strip() if type(value) in (int, Decimal) else value  # a label such as 1e3 keeps its spelling


def answer_in(text: str, labels: Container[str] | None) -> Json | NoAnswer:
    """`labels` are the reference's, and None where a bare label is no answer."""
    try:
        return _whole(text, labels)
    except ValueError:
        spoken = without_thinking(text)
    if isinstance(spoken, NoAnswer):
        return spoken
    return _last_offer(text, labels) if len(spoken) == len(text) else answer_in(spoken, labels)


def from_reply(text: str) -> Json:
    """The answer where no campaign says what to expect. A reply without one stands for itself."""
    answer = answer_in(text, ())
    return text.strip() if isinstance(answer, NoAnswer) else answer
