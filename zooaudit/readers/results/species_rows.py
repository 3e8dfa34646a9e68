"""A run with one row for each species, beside its `count`. A subject's rows are made into one."""

from collections.abc import Callable, Iterable, Iterator

from zooaudit.answers import as_text, fold
from zooaudit.errors import AuditError
from zooaudit.readers.io.json_values import Json, JsonObject
from zooaudit.readers.results.agreement import REPLY_KEYS
from zooaudit.readers.results.failures import STOP_KEYS
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.rows import Row, named
from zooaudit.spelling import exact_json

COUNT = "count"
_BLANK = (None, "", "NA")
_OF_THE_REPLY = {"error", "stop", *STOP_KEYS, *REPLY_KEYS}


def species_field(options: Options) -> str | None:
    return options.fields[0] if options.kinds == ["species"] else None


def gathered(
    rows: Iterable[tuple[int, Json]],
    name: str,
    subject: str,
    field: str,
    number: Callable[[Json], object] = lambda n: n,
) -> Iterator[tuple[int, Json]]:
    """Rows with their numbers. Those of one species come last, with the whole answer as an object under `field`."""
    found: dict[tuple[str, str], tuple[int, Row, JsonObject]] = {}
    has_objects = False  # then a blank is no answer, and does not say that nothing is there
    for at, row in rows:
        label = row.get(field, {}) if type(row) is dict and COUNT in row else {}
        if not isinstance(label, str | None) or (label or "").startswith("{"):
            has_objects |= type(row) is dict and bool(row.get(field))
            yield at, row
            continue
        key = (as_text(named(row, subject)) or "", fold(as_text(row.get("channel")) or ""))
        _, first, counts = found.setdefault(key, (at, row, {}))
        try:
            _add(counts, label, None if row[COUNT] in _BLANK else number(row[COUNT]))
            _merge(first, row)
        except ValueError as error:
            raise AuditError(f"{name}, row {at}: {error}.") from None
    for at, first, counts in found.values():
        yield at, first if has_objects and not counts else first | {field: counts}


def _merge(first: Row, row: Row) -> None:
    """An error or a stop reason on any row is the whole reply's."""
    for column, value in row.items():
        if first.get(column) in _BLANK:
            first[column] = value
        elif (name := column.removeprefix("=")) in _OF_THE_REPLY and value not in (*_BLANK, first[column]):
            raise ValueError(f"its {name} differs from an earlier row of this subject. Make them agree")


def _add(counts: JsonObject, label: str | None, count: object) -> None:
    if label in _BLANK and not count:
        return
    # A count of no species makes the answer invalid, since its label is empty.
    if (name := fold(exact_json.well_formed(label or ""))) in counts:
        raise ValueError(f"the species {label!r} is given twice for this subject. Add the counts up, or keep one")
    counts[name] = 1 if count is None else count
