"""Result files, recognised by their content. Scores that a file stores are never read."""

from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.readers.io import text
from zooaudit.readers.io.tables import is_zip
from zooaudit.readers.results import anthropic, gemini, inspect_ai, lm_eval, native, openai, vertex
from zooaudit.readers.results.rows import NotUnderstoodError, Options, RunReading
from zooaudit.readers.results.species_rows import gathered, species_field
from zooaudit.readers.results.table import read_table
from zooaudit.support import progress

__all__ = ["FORMATS", "Options", "RunReading", "read_results"]

# The first that recognises a row reads it. The native form takes whatever is left.
FORMATS = (
    *(openai.FORMAT, anthropic.FORMAT, vertex.FORMAT, gemini.FORMAT),
    *(inspect_ai.FORMAT, lm_eval.FORMAT, native.FORMAT),
)


def _read_file(file: File, reading: RunReading) -> None:
    zipped = is_zip(file)
    is_table = zipped or not text.is_json(file)
    found = inspect_ai.zipped_log(file) if zipped else () if is_table else text.json_rows(file)
    if field := species_field(reading.options):
        found = gathered(found, file.name, reading.options.subject_field or "subject", field)
    for number, row in found:
        is_table = False
        reading.row = number
        if not isinstance(row, dict):
            raise AuditError(f"{reading.place} is {row!r:.60}, not an object with a subject. Mend or remove it.")
        if type(row) is not dict:
            raise AuditError(f"{reading.place} gives a key twice, so it is not clear which is meant. Keep one.")
        for format in FORMATS:
            if format.recognises(row):
                reading.formats.add(format.name)
                format.read(row, reading)
                break
    if is_table:
        reading.formats.add("table")
        read_table(file, reading)


def read_results(files: list[File], options: Options) -> RunReading:
    reading = RunReading(options)
    for file in files:
        reading.file, reading.name = file.digest, file.name
        try:
            with progress.step(f"Reading {file.name}"):
                _read_file(file, reading)
        except NotUnderstoodError as error:
            raise AuditError(
                f"{reading.place}: {error}, so it is not clear what the model answered. Use the file as it was "
                "written, or save the replies as rows of `subject` and `text`."
            ) from None
    reading.add_absent()
    return reading
