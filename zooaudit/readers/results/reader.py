"""The reader of one file, and what a format provides to it."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

from zooaudit.answers import Shape, as_text, clean
from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.results.collector import RunReading
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.rows import Row, named


class FileReader:
    """Knows which row of its file is being read. What the row says goes to `run`."""

    def __init__(self, file: File, options: Options, run: RunReading, most_rows: int | None = None) -> None:
        self.file, self.options, self.run, self.most_rows = file, options, run, most_rows
        self.passed_over: set[str] = set()  # columns or keys of the native forms that are not read
        self.name, self.row = file.name, 0  # in a workbook, the name has the sheet's too

    @property
    def place(self) -> str:
        return f"{self.name}, row {self.row}"

    @cached_property
    def shape(self) -> Shape:
        return Shape(self.shape_in_channel.fields, tuple(self.options.channels))

    @cached_property
    def shape_in_channel(self) -> Shape:
        return Shape({field: self.options.kind_of(field) for field in self.options.fields}, ())

    def subject(self, row: Row, default: str) -> str:
        key = self.options.subject_field or default
        value = named(row, key)
        if type(value) is str and value.isascii() and (subject := value.strip()):
            return subject
        if isinstance(value, bool) or not (subject := clean(as_text(value) or "")):
            raise AuditError(
                f"{self.place} has no subject id under {key!r}. Name the right key with --subject-field. "
                "If the keys are themselves the ids, save a row for each, with `subject` and `text`."
            )
        return subject


class Format(ABC):
    """A kind of JSON row. Each file has its own object, which may remember earlier rows."""

    name: ClassVar[str]

    @abstractmethod
    def recognises(self, row: Row) -> bool: ...

    @abstractmethod
    def read(self, row: Row, reader: FileReader) -> None:
        """Give all that the row says to `reader.run`."""
