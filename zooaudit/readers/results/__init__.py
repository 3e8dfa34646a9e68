"""Result files, recognised by their content. Scores that a file stores are never read."""

from copy import replace
from functools import partial
from itertools import islice

from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.frozen import Reply
from zooaudit.readers.io import text
from zooaudit.readers.io.id_rewrite import IdRewrite
from zooaudit.readers.io.tables import is_zip
from zooaudit.readers.results.anthropic import AnthropicBatch
from zooaudit.readers.results.collector import RunReading
from zooaudit.readers.results.gemini import GeminiBatch
from zooaudit.readers.results.inspect_ai import InspectLog, zipped_log
from zooaudit.readers.results.lm_eval import LmEval
from zooaudit.readers.results.native import Native
from zooaudit.readers.results.openai import OpenAIBatch
from zooaudit.readers.results.options import Options
from zooaudit.readers.results.reader import FileReader, Format
from zooaudit.readers.results.rows import RowError
from zooaudit.readers.results.species_rows import gathered, species_field
from zooaudit.readers.results.table import read_table
from zooaudit.readers.results.vertex import VertexBatch
from zooaudit.support import progress

__all__ = ["FORMATS", "Options", "RunReading", "checked_rewrite", "read_results"]

# The first that recognises a row reads it. The native form takes whatever is left.
FORMATS: tuple[type[Format], ...] = (OpenAIBatch, AnthropicBatch, VertexBatch, GeminiBatch, InspectLog, LmEval, Native)
_ROWS_TO_JUDGE_BY = 200


def _read_file(reader: FileReader, formats: list[Format]) -> None:
    file, options, run = reader.file, reader.options, reader.run
    zipped = is_zip(file)
    is_table = zipped or not text.is_json(file)
    found = zipped_log(file) if zipped else () if is_table else text.json_rows(file)
    if field := species_field(options):
        found = gathered(found, file.name, options.subject_field or "subject", field)
    # Looked up once, since a call that meets another class each time is slow.
    methods = [(format.name, format.recognises, format.read) for format in formats]
    for number, row in islice(found, reader.most_rows):
        is_table = False
        reader.row = number
        if not isinstance(row, dict):
            raise AuditError(f"{reader.place} is {row!r:.60}, not an object with a subject. Mend or remove it.")
        if type(row) is not dict:
            raise AuditError(f"{reader.place} gives a key twice, so it is not clear which is meant. Keep one.")
        for name, recognises, read in methods:
            if recognises(row):
                run.formats.add(name)
                read(row, reader)
                break
    if is_table:
        run.formats.add("table")
        read_table(reader)


def _as_replies(file: File, options: Options, key: str) -> list[Reply]:
    """The first rows of a column that was not read. There are none if it cannot be."""
    try:
        return read_results([file], replace(options, answer_field=key), _ROWS_TO_JUDGE_BY).in_order
    except AuditError:
        return []


def checked_rewrite(rewrite: tuple[str, str] | None) -> tuple[str, str] | None:
    """What the user gave, as `Options.subject_rewrite`."""
    if rewrite is None:
        return None
    try:
        if isinstance(rewrite, str) or len(rewrite) != 2:
            raise ValueError("give a pattern and its replacement")
        IdRewrite.of(*rewrite)
    except ValueError as error:
        raise AuditError(f"--subject-rewrite: {error}.") from None
    return rewrite[0], rewrite[1]


def read_results(files: list[File], options: Options, most_rows: int | None = None) -> RunReading:
    run = RunReading()
    for at, file in enumerate(files):
        reader = FileReader(file, options, RunReading() if at else run, most_rows)
        try:
            with progress.step(f"Reading {file.name}"):
                _read_file(reader, [format() for format in FORMATS])
        except RowError as error:
            raise AuditError(f"{reader.place}: {error}") from None
        reader.run.passed_over = {key: partial(_as_replies, file, options, key) for key in reader.passed_over}
        try:
            if at:
                run.join(reader.run)
        except RowError as error:
            raise AuditError(f"{file.name}: {error}") from None
    try:
        if options.subject_rewrite:
            run.not_rewritten = run.rewrite_ids(IdRewrite.of(*options.subject_rewrite))
        if options.respelling:
            run.rewrite_ids(IdRewrite.of(*options.respelling))
    except ValueError as error:
        raise AuditError(f"{' + '.join(file.name for file in files)}, in rewriting its ids: {error}.") from None
    run.add_absent()
    return run
