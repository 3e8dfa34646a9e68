"""What a run's own files say against the way in which they were read. Only the user can settle it."""

import re
import shlex
from collections.abc import Iterator
from copy import replace
from dataclasses import dataclass
from functools import cached_property

from zooaudit.answers import fold
from zooaudit.audit.figures.cohort import FrozenCohort
from zooaudit.errors import AuditError, listed
from zooaudit.frozen import Reply
from zooaudit.readers.results import Options, RunReading
from zooaudit.readers.results.agreement import is_about_the_reply
from zooaudit.readers.results.failures import UNKNOWN_STOP
from zooaudit.scoring.answer_reader import AnswerReader
from zooaudit.spelling import exact_json

_ENOUGH = 500  # answers to judge by
_A_FEW = 2  # labels that may have been corrected, however small the run
_WORD = re.compile(r"\w+")


def refuse_if_doubtful(
    reading: RunReading, options: Options, data: FrozenCohort, reader: AnswerReader | None, place: str
) -> None:
    _refuse_unknown_stops(reading, place)
    if reader:
        key = _Key(data, reader)
        _refuse_shuffled_letters(reading, key, place)
        _refuse_other_targets(reading, key, place)
        if reading.passed_over and not options.answer_field:
            _refuse_if_gold(reading, key, place)


def _refuse_unknown_stops(reading: RunReading, place: str) -> None:
    if not reading.unknown_stops:
        return
    failures = [reply.content for reply in reading.replies.values() if reply.form == "failed"]
    unknown = sum(failure.startswith(UNKNOWN_STOP[1]) for failure in failures)
    if unknown > len(reading.replies) - len(failures):
        reasons = [reason for reason, _ in reading.unknown_stops.most_common()]
        raise AuditError(
            f"{place}: {unknown:,} of the {len(reading.replies):,} replies have a stop reason that zooaudit does not "
            f"know: {listed(reasons, 5)}. If it means that a reply is whole, add --finished "
            f"{shlex.quote(reasons[0][:120])}. If they did fail, add --as-is, and they score 0."
        )


@dataclass
class _Key:
    """The reference's answers, to hold others against."""

    data: FrozenCohort
    reader: AnswerReader

    @cached_property
    def _spelled(self) -> dict[str, str]:
        references = self.data.references
        return dict(
            zip(self.data.subjects, map(references.answers.__getitem__, references.answer.tolist()), strict=True)
        )

    @cached_property
    def _labels(self) -> set[str]:
        return self.reader.labels_in(self.data.references) if self.reader.shape.has_labels else set()

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(fold(" ".join(self._labels or self.data.references.answers[:_ENOUGH]))))

    def among(self, replies: list[Reply]) -> list[Reply]:
        """Enough of the finished ones about the cohort, from all over the list."""
        replies = [reply for reply in replies if reply.form != "failed" and reply.subject in self._spelled]
        return replies[:: len(replies) // _ENOUGH + 1]

    def judged(self, replies: list[Reply], by_rule: bool = False) -> Iterator[tuple[Reply, bool]]:
        """Those that give an answer of this campaign's, and whether it is the reference's own."""
        reader, shape = self.reader if by_rule else replace(self.reader, pattern=None), self.reader.shape
        offers = reader.read(replies) if replies else None
        for reply, offered in zip(replies, offers.for_each(offers.values) if offers else [], strict=True):
            parts = shape.split(offered)
            if all(part and self._labels.issuperset(shape.labels(part)) for part in parts):
                yield reply, parts == shape.split(exact_json.loads(self._spelled[reply.subject]))

    def judged_targets(self, reading: RunReading) -> list[tuple[Reply, bool]]:
        targets = [Reply(subject, 0, "text", target) for subject, target in sorted(reading.targets.items())]
        return list(self.judged(self.among(targets)))

    def is_mentioned_in(self, reply: Reply) -> bool:
        return not self._words.isdisjoint(_WORD.findall(fold(reply.content)))


def _refuse_shuffled_letters(reading: RunReading, key: _Key, place: str) -> None:
    """If every target is the reference's answer, the reference was made from the same shuffle."""
    if len({tuple(sorted(order)) for order in reading.orders}) == len(reading.orders):
        return
    if {is_right for _, is_right in key.judged_targets(reading)} != {True}:
        raise AuditError(
            f"{place} has the same choices in different orders, so a letter has no fixed meaning, and its targets are "
            "not the reference's letters. Give the reference the choices' own words, and record the campaign again. "
            "If the reference's letters are for these very orders, add --as-is."
        )


def _refuse_other_targets(reading: RunReading, key: _Key, place: str) -> None:
    """One target for all is a placeholder. Marks are not compared, since a harness may hold them at another scale."""
    if len(set(reading.targets.values())) < 2 or not all(kind.has_majority for kind in key.reader.shape.kinds.values()):
        return
    judged = key.judged_targets(reading)
    wrong = [target for target, is_right in judged if not is_right]
    if len(wrong) > max(_A_FEW, len(judged) / (4 if reading.orders else 2)):  # a shuffle of two moves only half
        raise AuditError(
            f"{place}: of {len(judged):,} targets that were compared, {len(wrong):,} are not the reference's answer, "
            f"such as {wrong[0].content!r:.80} for the subject {wrong[0].subject!r}. So the ids may stand for other "
            "subjects, or shuffled letters for other choices. Name the right key with --subject-field, or give the "
            "reference the choices' own words. If it is the targets that are wrong, add --as-is."
        )


def _may_be_the_models(name: str, cells: list[Reply], key: _Key) -> bool:
    """Does a column that was passed over hold answers? A number or prose may be one, unless its name says otherwise."""
    answers = [reply for reply, _ in key.judged(cells)]
    if is_about_the_reply(name):
        answers = [reply for reply in answers if any(map(str.isalpha, reply.content))]
    else:
        answers = list({*answers, *filter(key.is_mentioned_in, cells)})
    return 4 * len(answers) > len(cells)  # a weak model gives many that are none


def _refuse_if_gold(reading: RunReading, key: _Key, place: str) -> None:
    """Of two columns of answers, a gold label is the one that is nearer to the reference."""
    judged = list(key.judged(key.among(reading.in_order), by_rule=True))
    if 4 * sum(is_right for _, is_right in judged) <= 3 * len(judged):
        return
    for name, read in sorted(reading.passed_over.items()):
        theirs = [cell for cell in key.among(read()) if cell.content not in ("", "null")]
        ours = key.among([own for cell in theirs if (own := reading.replies.get((cell.subject, cell.repeat)))])
        right = [sum(is_right for _, is_right in each) for each in (key.judged(theirs), key.judged(ours, by_rule=True))]
        if right[0] < right[1] and _may_be_the_models(name, theirs, key):
            raise AuditError(
                f"{place} also has {name!r}, which may hold answers too. The column that was read is nearer to the "
                "reference, so it may be the gold label. Name the model's with --answer-field."
            )
