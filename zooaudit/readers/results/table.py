"""zooaudit's own form as a table: a subject column, and a column for each field or one for the reply."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from zooaudit.answers import clean, fold
from zooaudit.answers.kinds import KINDS, kinds_of
from zooaudit.answers.kinds.kind import Kind
from zooaudit.errors import AuditError, nearest
from zooaudit.readers.io.json_values import JsonObject
from zooaudit.readers.io.tables import Table, open_table
from zooaudit.readers.results import agreement, bodies, failures, rows
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.reader import FileReader
from zooaudit.readers.results.rows import Content, NotUnderstoodError, Row, RowError, Said
from zooaudit.readers.results.species_rows import COUNT, gathered, species_field
from zooaudit.spelling import exact_json

_CUT: Content = ("failed", "cut off by the workbook")


@dataclass
class _Layout:
    """What the columns of one table hold."""

    roles: dict[str, str]  # the columns of the subject, and of an error, a stop reason and a channel
    fields: dict[str, Kind]
    replies: list[str]
    rivals: dict[str, str | None]
    dot_is_decimal: bool
    gaps: agreement.Gaps

    @classmethod
    def of(cls, table: Table, options: Options, subject: str) -> _Layout:
        """Without a campaign, the columns that are nothing else are fields."""
        taken = set(map(fold, (subject, *options.fields)))

        def spare(*names: str) -> list[str]:
            return [name for name in names if table.has(name) and fold(name) not in taken]

        roles = {"subject": subject} | dict.fromkeys(spare("error"), "error")
        if stops := spare(*(key.replace("_", gap) for key in failures.STOP_KEYS for gap in "_ -")):
            roles["stop"] = stops[0]
        if not options.answer_field:
            replies, rivals = spare(*agreement.REPLY_KEYS), agreement.rivals(table.header, options)
            fields = options.fields if not replies or all(map(table.has, options.fields)) else []
        elif agreement.names_the_fields(options):
            replies, rivals, fields = [], {}, options.fields
        else:
            replies, rivals, fields = [options.answer_field], {}, []
        if (table.has("channel") and (options.channels or not options.fields)) or (options.channels and fields):
            roles["channel"] = "channel"
        if not fields and not replies:
            fields, rivals = sorted(set(map(fold, table.header)) - {"", *map(fold, roles.values())}), {}
        kinds = kinds_of({field: options.kind_of(field) for field in fields})
        return cls(roles, kinds, replies, rivals, table.dot_is_decimal, agreement.Gaps())

    def columns(self) -> dict[str, str]:
        return self.roles | {f"={name}": name for name in (*self.fields, *self.replies, *self.rivals)}

    def _offer(self, name: str, cell: str, reader: FileReader) -> Said:
        if "{" not in cell:
            return [rows.text(cell)]
        read = bodies.read if fold(name) == "response" else bodies.read_if_sure
        return read(cell, reader) or [rows.text(cell)]

    def said(self, row: Row, reader: FileReader) -> Said:
        """Raises ValueError, with the fix, for a cell that reads two ways."""
        if failures.is_error(row.get("error")):
            if any(row[f"={name}"] not in ("", "NA") for name in (*self.fields, *self.replies)):
                failures.require_clear(row["error"], "error", reader.place)
            return [rows.ERROR]
        if failure := failures.of_stop(row.get("stop"), reader):
            return [failure]
        if not self.fields:
            return self._agreed(row, {}, [rows.text("")], reader)
        dot = self.dot_is_decimal
        said = [rows.answer({name: kind.from_run_cell(row[f"={name}"], dot) for name, kind in self.fields.items()})]
        if not self.replies and not self.rivals:
            return said
        is_filled = not all(kind.is_blank(row[f"={name}"]) for name, kind in self.fields.items())
        return self._agreed(row, {",".join(self.fields): said} if is_filled else {}, said, reader)

    def _agreed(self, row: Row, offered: dict[str, Said], empty: Said, reader: FileReader) -> Said:
        offered |= {name: self._offer(name, cell, reader) for name in self.replies if (cell := row[f"={name}"])}
        if is_empty := not offered:
            offered[",".join(self.fields or self.replies[:1])] = empty
        said = next(iter(offered.values()))
        for name, field in self.rivals.items():
            if (cell := row[f"={name}"]) and field:
                kind = kinds_of({field: reader.options.kind_of(field)})[field]
                offered[name] = agreement.with_field(said, field, kind.from_run_cell(cell, self.dot_is_decimal))
            elif cell:
                offered[name] = [rows.text(cell)]
        if len(offered) > 1:
            agreement.require_agreement(offered, reader, "channel" in row)
        if not is_empty and bool(self.fields) + len(self.replies) + len(self.rivals) > 1:
            blank = [name for name in (*self.replies, *self.rivals) if name not in offered and name != "answer"]
            self.gaps.require_none(offered, blank, reader)
        return said


def _rows(table: Table, layout: _Layout, options: Options) -> Iterator[Row]:
    field = species_field(options)
    is_long = field in layout.fields and table.has(COUNT)
    batches = table.batches(layout.columns() | ({COUNT: COUNT} if is_long else {}))
    found = (row for batch in batches for row in batch.iter_rows(named=True))
    if not is_long:
        yield from found
        return
    key, number = f"={field}", partial(KINDS["count"].from_run_cell, dot_is_decimal=table.dot_is_decimal)
    for _, row in gathered(((row["row"], row) for row in found), table.name, "subject", key, number):
        # A failed row's blanks are no answer.
        is_failure = row[key] == {} and failures.is_error(row.get("error"))
        yield row if isinstance(row[key], str) else row | {key: "" if is_failure else exact_json.dumps(row[key])}


def read_table(reader: FileReader) -> None:
    options = reader.options
    subject = options.subject_field or "subject"
    table = open_table(reader.file, [subject, options.answer_field or "answer", "text", *options.fields])
    layout = _Layout.of(table, options, subject)
    for key, column in layout.columns().items():
        if not table.has(column) and key != "channel":
            whose = "the subjects' ids with --subject-field" if key == "subject" else "the answers with --answer-field"
            others = nearest(column, filter(None, table.header))
            raise AuditError(f"{table.name} has no column {column!r}. {others} Name the column of {whose}.")
    reader.run.used_fields |= bool(layout.fields or options.channels)
    taken = {"", COUNT, *map(fold, layout.columns().values())}
    reader.passed_over.update(name for name in table.header if fold(name) not in taken)
    by_channel: dict[str, JsonObject] = {}
    answers = {at for at, name in enumerate(table.header) if fold(name) in map(fold, (*layout.fields, *layout.replies))}
    cut = {number for number, at in table.cut if at in answers}
    for row in islice(_rows(table, layout, options), reader.most_rows):
        reader.name, reader.row = table.name, row["row"]
        id = reader.subject({subject: row["subject"]}, subject)
        try:
            said = [_CUT] if reader.row in cut else layout.said(row, reader)
        except ValueError as error:
            raise RowError(f"{error}.") from None
        if "channel" not in row:
            reader.run.add(id, said)
        elif len(said) > 1:
            raise NotUnderstoodError("the reply to one channel has several choices")
        else:
            parts = by_channel.setdefault(id, {})
            parts[_new_channel(row["channel"], parts, reader)] = agreement.value_of(said[0])
    for id, parts in by_channel.items():
        reader.run.add(id, [rows.ERROR if all(part is None for part in parts.values()) else rows.answer(parts)])


def _new_channel(cell: str, answered: JsonObject, reader: FileReader) -> str:
    known = reader.options.channels or [clean(cell)]
    for channel in known:
        if fold(channel) == fold(cell) and channel not in answered:
            return channel
    raise RowError(
        f"the channel {cell!r} is unknown, or answered twice for this subject. "
        "Keep one row for each subject and channel."
    )
