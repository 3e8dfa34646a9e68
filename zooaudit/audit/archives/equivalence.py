"""Two result files with other bytes: do they hold the same answers, and if so, how do they differ?"""

from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
from blake3 import blake3

from zooaudit.audit.archives.index import Index, Results
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.errors import AuditError
from zooaudit.files import File
from zooaudit.ledger import Ledger
from zooaudit.readers.io import compression, text
from zooaudit.readers.io.containers import unpacked
from zooaudit.readers.io.tables import is_zip
from zooaudit.readers.results import Options, read_results
from zooaudit.records import Member, Run
from zooaudit.scoring.answer_reader import AnswerReader, comparable
from zooaudit.spelling import canonical
from zooaudit.spelling.wording import plural, series


class Comparison(NamedTuple):
    subjects: list[str]  # those with other answers
    reason: str
    is_mostly_same: bool = True
    is_same: bool = False


@dataclass(frozen=True)
class Comparer:
    open_original: Callable[[Member], File]
    options: Options
    reader: AnswerReader | None
    is_erased: Callable[[Member], bool] = lambda member: False

    @classmethod
    def for_run(cls, ledger: Ledger, run: Run, by_rule: bool) -> Comparer:
        reader, campaign = None, ledger.history.campaigns.get(run.campaign)
        if by_rule and campaign and (rules := ledger.history.rules(campaign.record)):
            data = FrozenCohort(ledger, campaign.record.cohort)
            reader = AnswerReader.of(data.record, rules[-1].record, lambda: data.references)
        return cls(
            lambda member: ledger.blobs.file(member.name, member.digest),
            msgspec.convert(ledger.manifest(run.manifest).options, Options),
            reader,
            lambda member: ledger.blobs.is_erased(member.digest) and ledger.blobs.size(member.digest) is None,
        )

    def _results(self, file: File) -> Results:
        try:
            reading = read_results([unpacked(file)], self.options)
        except AuditError:
            return Results({}, set())
        answers = comparable(list(reading.replies.values()), self.reader)
        return Results(dict(zip(reading.replies, answers, strict=True)), reading.models)

    def compare(self, member: Member, index: Index, candidates: list[Member]) -> dict[Member, Comparison]:
        """Only the candidates that are result files come back."""
        how = repr((self.options, self.reader and id(self.reader)))

        def read(file: File) -> None:
            index.results[how, file.digest] = self._results(file)

        if unread := [candidate for candidate in candidates if (how, candidate.digest) not in index.results]:
            index.open().visit(unread, read)
        results = {each: its for each in candidates if (its := index.results.get((how, each.digest))) and its.answers}
        if not results or self.is_erased(member) or not (ours := self._results(self.open_original(member))).answers:
            return {}
        return {candidate: _compared(ours, theirs) for candidate, theirs in results.items()}

    def difference(self, original: Member, index: Index, equivalent: Member) -> str:
        ways: list[str] = []
        index.open().visit([equivalent], lambda file: ways.append(_how(self.open_original(original), file)))
        return f"the same answers, with a difference in {ways[0]}"


def _compared(ours: Results, theirs: Results) -> Comparison:
    if subjects := sorted({subject for (subject, _), _ in ours.answers.items() ^ theirs.answers.items()}):
        is_mostly_same = 2 * len(ours.answers.items() & theirs.answers.items()) >= len(ours.answers)
        return Comparison(subjects, f"other answers for {plural(len(subjects), 'subject')}", is_mostly_same)
    if ours.models and theirs.models and ours.models != theirs.models:
        return Comparison([], "the same answers, but it names another model", is_mostly_same=False)
    return Comparison([], "", is_same=True)


def _profile(packed: File) -> tuple[dict[str, object], list[str], list[str], str]:
    """How the text is saved; a digest of each line, with and without its spaces; and of all without any."""
    file = unpacked(packed)
    with packed.open() as raw, text.open_bytes(file) as content, text.open_text(file) as stream:
        lines, squeezed, whole = [], [], blake3()
        while line := text.read_line(file, stream):
            tight = "".join(line.split()).encode()
            whole.update(tight)
            lines.append(canonical.digest(line.removesuffix("\n").encode()))
            if tight:
                squeezed.append(canonical.digest(tight))
            last = line
        saved: dict[str, object] = {
            "compression": compression.opener(raw.read(8)) and packed.digest,
            "text encoding": (getattr(stream, "encoding", None), content.read(3) == BOM_UTF8),
            "line ends": (getattr(stream, "newlines", None), last.endswith("\n")),
        }
    return saved, lines, squeezed, whole.hexdigest()


def _how(first: File, second: File) -> str:
    other = "the format, or what stands beside the answers"
    if is_zip(unpacked(first)) or is_zip(unpacked(second)):
        return other
    (saved, lines, squeezed, whole), (saved_too, lines_too, squeezed_too, whole_too) = (
        _profile(first),
        _profile(second),
    )
    ways = [way for way in saved if saved[way] != saved_too[way]]
    if lines == lines_too:
        return series(ways or ["line ends"])
    if whole == whole_too:
        return series([*ways, "spacing"])
    if sorted(lines) == sorted(lines_too):
        return series([*ways, "order"])
    return series([*ways, "order", "spacing"] if sorted(squeezed) == sorted(squeezed_too) else [*ways, other])
