"""Marks as SVG paths, in the image's own pixels."""

from collections.abc import Callable, Sequence
from itertools import batched
from typing import NamedTuple

from .words import Answers

Partners = list[int] | None  # for each of the reference's marks, which of the answer's it matches, or -1
Place = tuple[str, str]  # a channel and a field

_MARGIN = 0.06
_FAR = 4000  # pixels from the reference's marks. A wild mark must not shrink the others to nothing


class Panel(NamedTuple):
    title: str
    verdict: str
    is_wrong: bool  # in its category, so that no mark counts
    layers: list[tuple[str, str]]  # a class of site.css and a path, from the bottom up


class Mark(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    path: str

    @property
    def centre(self) -> str:
        return f"{(self.left + self.right) / 2:.10g} {(self.top + self.bottom) / 2:.10g}"

    def circle(self, radius: float) -> str:
        arc = f"a{radius:g} {radius:g} 0 1 0"
        return f"M{self.left - radius:.10g} {self.top:.10g}{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"


def _point(x: float, y: float) -> Mark:
    """It has no length. Its line's cap draws it, at the same size at any scale."""
    return Mark(x, y, x, y, f"M{x:.10g} {y:.10g}h0")


def _rectangle(x: float, y: float, width: float, height: float) -> Mark:
    return Mark(x, y, x + width, y + height, f"M{x:.10g} {y:.10g}h{width:.10g}v{height:.10g}h{-width:.10g}z")


def _polygon(*numbers: float) -> Mark:
    xs, ys = numbers[::2], numbers[1::2]
    corners = "L".join(f"{x:.10g} {y:.10g}" for x, y in batched(numbers, 2, strict=True))
    return Mark(min(xs), min(ys), max(xs), max(ys), f"M{corners}z")


_FORMS: dict[str, Callable[..., Mark]] = {"point": _point, "rectangle": _rectangle, "polygon": _polygon}


def _bounds(marks: list[Mark], margin: float) -> tuple[float, float, float, float]:
    lefts, tops, rights, bottoms, _ = zip(*(marks or [_point(0, 0)]), strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


class Drawing:
    """The panels of one subject, which all show the same part of the image."""

    def __init__(self, radii: dict[str, float], answers: Answers, reference: str, given: Sequence[str]) -> None:
        self.answers, self.radii, self.reference = answers, radii, answers.parts(reference)
        self.places = [(channel, field) for channel in self.reference for field in answers.drawn]
        self.parts = {text: answers.parts(text) for text in dict.fromkeys([reference, *given])}
        self.marks = {text: {place: self._read(text, *place) for place in self.places} for text in self.parts}
        self.expected = self.marks[reference]
        self.limits = _bounds([mark for marks in self.expected.values() for mark in marks], _FAR)
        every = [mark for each in self.marks.values() for marks in each.values() for mark in marks]
        self.shown = list(filter(self._is_near, every))
        self.places = self.places if every else []

    def _read(self, answer: str, channel: str, field: str) -> list[Mark]:
        form = _FORMS[self.answers.kinds[field].shown_as]
        return [form(*map(float, mark)) for mark in (self.parts[answer][channel] or {}).get(field, ())]

    def _is_near(self, mark: Mark) -> bool:
        left, top, right, bottom = self.limits
        return left <= mark.left and mark.right <= right and top <= mark.top and mark.bottom <= bottom

    def _radius(self, channel: str) -> float:
        return self.radii.get((self.reference[channel] or {}).get("category", ""), self.radii.get("default", 0))

    def frame(self) -> tuple[str, str]:
        """The marks' own extent, and a view box around it. The page's script widens the first to the image."""
        radius = max(map(self._radius, self.reference))
        left, top, right, bottom = _bounds(self.shown, radius)
        side = max(right - left, bottom - top, 8 * radius, 1)
        width, height = (max(length, 0.6 * side) + 2 * _MARGIN * side for length in (right - left, bottom - top))
        view = ((left + right - width) / 2, (top + bottom - height) / 2, width, height)
        return " ".join(f"{n:.8g}" for n in (left, top, right, bottom)), " ".join(f"{n:.8g}" for n in view)

    def _panel(self, place: Place, said: list[str], is_wrong: bool = False, **groups: list[Mark]) -> Panel:
        """The groups `reference`, `found` and `missed` are the reference's marks, and the others an answer's."""
        layers, (channel, field) = [], place
        for name, marks in groups.items():
            radius = self._radius(channel) if name in ("reference", "found", "missed") else 0
            style = "dot" if self.answers.kinds[field].shown_as == "point" and not radius else "outline"
            path = "".join(mark.circle(radius) if radius else mark.path for mark in marks)
            layers += [(f"{style} {name}", path)] if marks else []
        if far := sum(not self._is_near(mark) for marks in groups.values() for mark in marks):
            said = [*said, f"{far} far outside the picture"]
        return Panel(channel, ", ".join(said), is_wrong, layers)

    def of_volunteers(self, given: list[str]) -> list[Panel]:
        return [
            self._panel(place, [], crowd=[m for text in given for m in self.marks[text][place]], reference=expected)
            for place, expected in self.expected.items()
        ]

    def _matched(self, place: Place, answer: str, partners: Partners) -> Panel:
        (channel, field), expected, given = place, self.expected[place], self.marks[answer][place]
        if (part := self.parts[answer][channel]) is None:
            return self._panel(place, ["no valid answer"], True, missed=expected)
        if partners is None:
            target = self.reference[channel] or {}
            said = [f"wrong category ({part['category']} for {target['category']})", "so nothing matches"]
            return self._panel(place, said, True, missed=expected, extra=given)
        if not (expected or given):
            return self._panel(place, [f"no {self.answers.kinds[field].plural} on either side"])
        pairs, taken = list(zip(expected, partners, strict=True)), set(partners)
        found, missed = [mark for mark, at in pairs if at >= 0], [mark for mark, at in pairs if at < 0]
        hits, extra = [given[at] for at in partners if at >= 0], [m for at, m in enumerate(given) if at not in taken]
        said = [f"{len(found)} matched", f"{len(missed)} missed", f"{len(extra)} extra"]
        panel = self._panel(place, said, found=found, missed=missed, hit=hits, extra=extra)
        joins = "".join(f"M{hit.centre}L{mark.centre}" for hit, mark in zip(hits, found, strict=True))
        return panel._replace(layers=[("outline join", joins)] * bool(joins) + panel.layers)

    def of_answer(self, answer: str, matching: list[Partners] | None) -> list[Panel]:
        """Without a matching for each channel, its marks are only laid over the reference's."""
        fields = {field for part in self.parts[answer].values() if part for field in part}
        places = [(channel, field) for channel, field in self.places if field in fields]
        if matching is None:
            return [self._panel(at, [], reference=self.expected[at], given=self.marks[answer][at]) for at in places]
        partners = dict(zip(self.reference, matching, strict=True))
        return [self._matched(place, answer, partners[place[0]]) for place in places]
