"""Many parts at once. Those of marks or boxes stay in arrays, and become Python's lists only on demand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
import polars as pl
from numpy.typing import NDArray

from zooaudit.answers.drawings import Drawings
from zooaudit.answers.kinds.marks import Marks
from zooaudit.answers.shape import Part, Shape
from zooaudit.spelling import exact_json
from zooaudit.support.ragged import Integers

Parts = Sequence[Part | None]


@dataclass(frozen=True)
class Drawn(Sequence[Any]):
    """Parts that have one field of marks or boxes, and perhaps a category."""

    fields: list[str]
    labels: list[str]  # distinct; "" stands in where there is no category
    label: Integers  # -1 for an invalid part
    drawings: Drawings

    @classmethod
    def of(cls, parts: Parts, field: str, coordinates: int) -> Drawn:
        if isinstance(parts, Drawn):
            return parts
        codes: dict[str, int] = {}
        label = [codes.setdefault(part.get("category", ""), len(codes)) if part else -1 for part in parts]
        drawings = Drawings.of([part[field] if part else [] for part in parts], coordinates)
        return cls(list(next(filter(None, parts), ())), list(codes), np.array(label, np.int64), drawings)

    def at(self, index: Integers) -> Drawn:
        return replace(self, label=self.label[index], drawings=self.drawings.at(index))

    def __len__(self) -> int:
        return len(self.label)

    def __getitem__(self, at: int) -> Part | None:  # type: ignore[override]
        if (label := self.label[at]) < 0:
            return None
        return {field: self.labels[label] if field == "category" else self.drawings[at][0] for field in self.fields}


def _drawn(shape: Shape, field: str, kind: Marks, texts: Sequence[str]) -> Drawn | None:
    """None unless each is null, or has just the shape's fields, as a frozen table spells them."""
    spelled = pl.Series(texts, dtype=pl.String)
    valid = np.flatnonzero((spelled != "null").to_numpy())
    halves = spelled.gather(valid).str.splitn(f'"{field}":', 2).struct.unnest()
    before, rest = halves[:, 0], halves[:, 1]
    end = rest.str.find(r'\}|,"')
    drawings, is_read = Drawings.read(rest.str.head(end).fill_null(""), kind)
    if not is_read.all():
        return None
    # What is around the marks repeats, so each such text is read once, in the ordinary way.
    around = before + f'"{field}":[]' + rest.str.slice(end)
    distinct = around.unique(maintain_order=True)
    parts = [shape.part(exact_json.loads(text)) for text in distinct]
    if any(not part or part[field] for part in parts) or list(map(exact_json.dumps, parts)) != distinct.to_list():
        return None
    label, size = np.full(len(texts), -1), np.zeros(len(texts), np.int64)
    label[valid], size[valid] = around.cast(pl.Enum(distinct)).to_physical().to_numpy(), drawings.size
    labels = [part.get("category", "") for part in parts if part]
    return Drawn(list(shape.fields), labels, label, Drawings(size, drawings.marks))


def drawing_of(shape: Shape) -> tuple[str, Marks] | None:
    """The field of marks or boxes and its kind, if there is nothing beside it but a category."""
    others = [(field, shape.kinds[field]) for field, kind in shape.fields.items() if not field == kind == "category"]
    return (others[0][0], others[0][1]) if len(others) == 1 and isinstance(others[0][1], Marks) else None


def texts_by_channel(shape: Shape, answers: Sequence[str]) -> list[Sequence[str]]:
    """The JSON of each channel's parts, from a frozen table's answers."""
    if not shape.channels:
        return [answers]
    cut = list(map(msgspec.json.Decoder(dict[str, msgspec.Raw]).decode, answers))
    return [[str(each.get(channel, b"null"), "utf-8") for each in cut] for channel in shape.channels]


def read_parts(shape: Shape, texts: Sequence[str]) -> Parts:
    """From the JSON of parts."""
    drawing = drawing_of(shape)
    if drawing and (drawn := _drawn(shape, *drawing, texts)) is not None:
        return drawn
    return list(map(shape.part, exact_json.loads_each(list(texts)) or map(exact_json.loads, texts)))


def read_by_channel(shape: Shape, answers: Sequence[str]) -> list[Parts]:
    return [read_parts(shape, texts) for texts in texts_by_channel(shape, answers)]


def are_valid(parts: Parts) -> NDArray[np.bool_]:
    return parts.label >= 0 if isinstance(parts, Drawn) else np.array([part is not None for part in parts], bool)


def valid_only(parts: Parts) -> Sequence[Part]:
    if isinstance(parts, Drawn):
        return parts if (valid := are_valid(parts)).all() else parts.at(np.flatnonzero(valid))
    return [part for part in parts if part is not None]
