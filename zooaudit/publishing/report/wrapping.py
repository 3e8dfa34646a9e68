"""Lines of text for an SVG file, which does not wrap them itself."""

import unicodedata
from functools import cache


@cache
def _ems(character: str) -> float:
    """Generous, since the reader's font is not known."""
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%→":
        return 1
    return 0.75 if character.isupper() else 0.35 if character in " .,:;()-ijlt" else 0.64


def wrapped(text: str, ems: float) -> list[str]:
    """Broken after a space or a name's separator where there is one. Nothing is left out."""
    lines, line, width = [], "", 0.0
    for character in text:
        line, width = line + character, width + _ems(character)
        if width > ems:
            end = max(map(line[:-1].rfind, " -_/")) + 1 or len(line) - 1
            lines.append(line[:end])
            line, width = line[end:], sum(map(_ems, line[end:]))
    return list(filter(None, [*lines, line]))
