"""Triangles and Bezier outlines, which the old front end saves just like circles and polygons.

The geometry is that of triangle.cjsx and poly-curve.cjsx, among Panoptes-Front-End's drawing tools.
"""

from decimal import Decimal
from itertools import batched
from math import cos, radians, sin
from typing import Literal

from zooaudit.readers.io.json_values import JsonObject

type Tool = Literal["circle", "triangle", "polygon", "bezier"]
type Point = list[Decimal]


def saved_alike(mark: JsonObject) -> tuple[Tool, ...]:
    """The tools that save these keys. The new front end's have others."""
    if "r" in mark and "x" in mark:
        return "circle", "triangle"
    return ("polygon", "bezier") if "points" in mark and "closed" in mark else ()


def is_plainly_the_first(mark: JsonObject) -> bool:
    """A triangle always has an angle. A curve that its volunteer closed has a control point for each corner."""
    if "points" not in mark:
        return "angle" not in mark
    is_odd = isinstance(mark["points"], list) and len(mark["points"]) % 2 == 1
    return is_odd and mark["closed"] is True and not mark.get("auto_closed")


def triangle(middle: Point, radius: Decimal, angle: Decimal) -> list[Point]:
    """It points up, and is then turned anticlockwise by `angle` degrees."""
    turns = [radians(angle % 360 + turn) for turn in (0, 120, 240)]
    # Rounded, since the last digits of a sine differ between machines.
    return [
        [at - radius * Decimal(f"{of(turn):.12f}") for at, of in zip(middle, (sin, cos), strict=True)] for turn in turns
    ]


def _turning_point(start: Decimal, control: Decimal, end: Decimal) -> Decimal:
    """Along one axis of a quadratic curve. One that never turns back is spanned by its ends."""
    if min(start, end) <= control <= max(start, end):
        return start
    return (start * end - control * control) / (start - 2 * control + end)


def bezier(points: list[Point]) -> list[Point]:
    """Points that reach as far as the curve. Every second one given is a control point, which lies off it."""
    corners = points[::2]
    curves = zip(batched(points[: len(points) // 2 * 2], 2, strict=True), [*corners[1:], *corners[:1]], strict=False)
    return corners + [list(map(_turning_point, start, control, end, strict=True)) for (start, control), end in curves]
