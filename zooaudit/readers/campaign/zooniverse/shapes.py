"""What a field can take of drawn marks: `SHAPES` lists all that the readers and `init` know of each.

The old front end saves a rectangle's corner, and the new one its centre.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from itertools import chain, compress
from types import GenericAlias
from typing import Any, NamedTuple

import msgspec
lazy import polars as pl

from zooaudit.errors import listed
from zooaudit.readers.campaign.zooniverse import outlines
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.spelling.wording import series

type Measures = list[Decimal | int]
type RawRows = Iterable[tuple[list[msgspec.Raw], list[bool]]]  # each row's annotations, and which marks are taken

# Numbers that say nothing of where a mark's centre is. Every shape turns about its centre.
_BESIDE_THE_POINT = {"tool", "toolIndex", "tool_index", "frame", "displayTime", "id", "_key", "angle"}
_OUTLINES = {"points", "pathX", "pathY"}
_SIZES = ((), ("r",), ("rx", "ry"))

# For each set of measures: those that give x, and those that give y, with their weights.
_HALF = Decimal("0.5")
_CENTRES: dict[frozenset[str], tuple[dict[str, Decimal | int], ...]] = {
    **{frozenset(("x", "y", *size)): ({"x": 1}, {"y": 1}) for size in _SIZES},
    **{
        frozenset(("x_center", "y_center", *size)): ({"x_center": 1}, {"y_center": 1})
        for size in (*_SIZES, ("width", "height"))
    },
    frozenset(("x", "y", "width", "height")): ({"x": 1, "width": _HALF}, {"y": 1, "height": _HALF}),
    frozenset(("x1", "y1", "x2", "y2")): ({"x1": _HALF, "x2": _HALF}, {"y1": _HALF, "y2": _HALF}),
}
_GUIDE = {"guideLineX", "guideLineY"}  # where the cursor last was, which the new front end saves with a polygon
_MEASURES = _OUTLINES.union(*_CENTRES)

# A mark that can hold no measure but x and y, which stay as they are written.
_Point = msgspec.defstruct(
    "_Point",
    [
        *((key, msgspec.Raw) for key in "xy"),
        *((key, msgspec.Raw, msgspec.Raw()) for key in sorted(_BESIDE_THE_POINT)),
        *((key, str | list[msgspec.Raw] | None, None) for key in ("tool_label", "toolType", "taskKey", "details")),
    ],
    forbid_unknown_fields=True,
    gc=False,
)
_decode_points: Any = msgspec.json.Decoder(GenericAlias(list, _Point) | None).decode
_POINT = r"\[[-.0-9]{1,28},[-.0-9]{1,28}\]"  # `centre` rounds a number of more digits


def plain_points(values: RawRows) -> Iterable[str | None]:
    """Each row's taken marks as JSON, if all are mere points. Else null: ask `centre`."""
    texts: list[bytes] = []
    for drawn, taken in values:
        try:
            points = chain.from_iterable(filter(None, map(_decode_points, drawn)))
            texts.append(msgspec.json.encode([(point.x, point.y) for point in compress(points, taken)]))
        except msgspec.ValidationError:
            texts.append(b"")
    cells = pl.Series(texts, dtype=pl.Binary).cast(pl.String)
    return cells.set(~cells.str.contains(rf"^\[(?:{_POINT},?)*\]$"), None)


def measures(mark: JsonObject) -> frozenset[str]:
    """The keys that tell its shape. A number that is not known to be beside the point is one."""
    return frozenset(
        [
            key
            for key, value in mark.items()
            if key in _MEASURES or (key not in _BESIDE_THE_POINT and type(value) in (int, Decimal))
        ]
    )


def centre(mark: JsonObject) -> Measures | None:
    """None where the front end saved no coordinate, as it does now and then. Raises ValueError with the fix."""
    shape = measures(mark)
    if shape and shape not in _CENTRES:
        raise ValueError(
            f"a mark with {listed(sorted(shape))} is no point, circle, ellipse, triangle, rectangle or line, so its "
            "centre is not known. Choose other tools with `tools`, or count the marks"
        )
    if not shape or any(mark[key] is None for axis in _CENTRES[shape] for key in axis):
        return None
    try:
        return [sum(Decimal(mark[key]) * weight for key, weight in axis.items()) for axis in _CENTRES[shape]]
    except ArithmeticError, TypeError, ValueError:
        raise ValueError("a mark has a coordinate that is no number. Download the export again") from None


def box(mark: JsonObject) -> Measures | None:
    """The upright box around it, as [x, y, width, height]. None and ValueError are as for `centre`."""
    shape = measures(mark) - _GUIDE
    sizes = shape - {"x", "y", "x_center", "y_center"}
    if shape - {"x", "y"} != {"points"} and (shape not in _CENTRES or sizes not in ({"r"}, {"width", "height"})):
        if not shape:
            return None
        raise ValueError(
            f"a mark with {listed(sorted(shape))} is no rectangle, circle or polygon, so its box is not known. "
            "Choose other tools with `tools`"
        )
    try:
        corners = _corners(mark, sizes)
        is_turned = "width" in sizes and Decimal(mark.get("angle") or 0) % 180 != 0
        if not corners:
            return None
        xs, ys = zip(*corners, strict=True)
        upright: Measures = [min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)]
    except ArithmeticError, AttributeError, TypeError, ValueError:
        raise ValueError("a mark has a coordinate that is no number. Download the export again") from None
    if is_turned:
        raise ValueError("a rectangle is rotated, and boxes are upright. Choose other tools with `tools`")
    return upright


def _corners(mark: JsonObject, sizes: frozenset[str]) -> list[list[Decimal]]:
    """Points that reach as far as it does. Empty if a coordinate is missing."""
    if "points" in sizes:
        points = [[point.get("x"), point.get("y")] for point in mark["points"] or ()]
        corners = [] if any(None in point for point in points) else [list(map(Decimal, point)) for point in points]
        return outlines.bezier(corners) if mark.get("toolType") == "bezier" else corners
    if any(mark[key] is None for key in sizes) or (middle := centre(mark)) is None:
        return []
    if "r" in sizes and mark.get("toolType") == "triangle":
        return outlines.triangle(list(map(Decimal, middle)), Decimal(mark["r"]), Decimal(mark.get("angle") or 0))
    halves = [Decimal(mark["r"])] * 2 if "r" in sizes else [Decimal(mark[key]) * _HALF for key in ("width", "height")]
    return [[at + side * half for at, half in zip(middle, halves, strict=True)] for side in (-1, 1)]


class DrawnShape(NamedTuple):
    key: str  # in a field of campaign.toml, as in { points = "T0" }
    kind: str  # of the answers, and the name that `init` gives their field
    scorer: str
    measure: Callable[[JsonObject], Measures | None]
    at_once: Callable[[RawRows], Iterable[str | None]] | None = None  # a faster way, for the rows that allow it
    depends_on_tool: bool = False  # does `measure` need the `toolType` of marks that two tools save alike?
    needs_its_kind: bool = False  # is it refused in a field of any other?
    offered_for: frozenset[str] = frozenset()  # `init` lists it for a task whose marks have one of these keys
    parameter: str = ""  # of its scorer, as a line for `init` to offer


SHAPES = {
    shape.key: shape
    for shape in (
        DrawnShape("points", kind="marks", scorer="geometry", measure=centre, at_once=plain_points),
        DrawnShape(
            "boxes",
            kind="boxes",
            scorer="boxes",
            measure=box,
            depends_on_tool=True,
            needs_its_kind=True,
            offered_for=frozenset({"height", "r", "points"}),
            parameter="overlap = 0.5  # the least intersection over union at which two boxes match",
        ),
    )
}
DRAWN_READINGS = series(["count", *SHAPES], "or")
