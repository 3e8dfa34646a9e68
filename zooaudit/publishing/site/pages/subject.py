"""One subject: its reference, each run's answers, and the volunteers'."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, cast

from markupsafe import Markup

from .campaigns import WITHDRAWN
from .drawings import Drawing, Partners
from .visit import NoSuchPage, Page, Row, Visit

_MOST_ANSWERS = 200  # of the volunteers' distinct ones
_MOST_CHARACTERS = 20_000  # of a reply
_BETWEEN = "WHERE subject BETWEEN :first AND :last ORDER BY subject"

type Cells = list[Any]  # of a row, as SQLite gives them


class SubjectPages:
    """A static site has a page for every subject, so the parts that recur are rendered once."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.answers = visit, visit.answers
        macros = visit.templates.get_template("zooaudit_answer.html")
        self.parts = cast(Any, macros.make_module({"matches_marks": visit.campaign["matches_marks"]}))
        runs = visit.execute("SELECT id, name, record FROM runs WHERE campaign = :campaign")
        models = visit.site["summaries"]  # a run's summary is its model
        self.runs = {
            id: self.parts.run(name, models[record], visit.link("record", record)) for id, name, record in runs
        }
        self.outcome = lru_cache(1 << 16)(self._outcome)

    @cached_property
    def _first_answer(self) -> int:
        sql = "SELECT id FROM answers WHERE run >= :run ORDER BY run, id LIMIT 1"
        return int(self.visit.execute(sql, run=self.visit.campaign["run_ids"][0]).fetchone()[0])

    def _matching(self, answer: int) -> list[Partners] | None:
        """By channel, if the rule matches marks."""
        matchings = self.visit.campaign["matchings"]
        return json.loads(matchings[answer - self._first_answer]) if matchings else None

    def _species(self, reference: str, answer: str) -> Iterator[tuple[str, list[tuple[str, str, str]]]]:
        """For each channel, every species that either side names, with the reference's count and the answer's."""
        for field in self.answers.tallied:
            targets = self.answers.parts(reference)
            for channel, part in self.answers.parts(answer).items():
                if part and field in part and (target := targets[channel]):
                    names = sorted(target[field].keys() | part[field].keys())
                    yield channel, [(name, target[field].get(name, ""), part[field].get(name, "")) for name in names]

    def _outcome(self, reference: str, status: str, answer: str, score: float, exact: str, trace: str) -> Markup:
        species = [table for table in self._species(reference, answer) if table[1]]
        return Markup(self.parts.outcome(status, self.answers.in_words(answer), score, exact, trace, species))

    def _by_subject(self, sql: str, subjects: list[Row]) -> defaultdict[int, list[Cells]]:
        found = defaultdict(list)
        for subject, *row in self.visit.execute(sql, first=subjects[0]["id"], last=subjects[-1]["id"]):
            found[subject].append(row)
        return found

    def _page(self, subject: Row, answers: list[Cells], responses: list[Cells]) -> Page:
        in_words, reference = self.answers.in_words, subject["reference"]
        volunteers = [(answer, count) for source, answer, count in responses if source == "volunteers"][:_MOST_ANSWERS]
        spread: Counter[str] = Counter()
        for answer, count in volunteers:
            spread[in_words(answer)] += count
        drawing = None
        if self.answers.drawn:
            given = [answer for answer, _ in volunteers] + [answer for _, _, _, _, answer, *_ in answers]
            drawing = Drawing(self.visit.campaign["tolerances"], self.answers, reference, given)
            drawing = drawing if drawing.places else None
        repeated = {run for run, repeat, *_ in answers if repeat}
        shown = [
            (
                self.runs[run],
                repeat + 1 if run in repeated else None,
                self.outcome(reference, status, answer, score, exact, trace),
                drawing and drawing.of_answer(answer, self._matching(id)),
                reply and reply[:_MOST_CHARACTERS] + "…" * (len(reply) > _MOST_CHARACTERS),
            )
            for run, repeat, reply, status, answer, score, exact, trace, id in answers
        ]
        context = {
            "subject": subject,
            "reference": in_words(reference),
            "image": subject["image"] if re.match("(?i)https?://", subject["image"] or "") else None,
            "answers": shown,
            "consensus": [in_words(answer) for source, answer, _ in responses if source == "consensus"],
            "spread": spread.most_common(),
            "rarer": subject["items"] - spread.total(),
            "frame": drawing and drawing.frame(),
            "overview": drawing and drawing.of_volunteers([answer for answer, _ in volunteers]),
            "parts": self.parts,
        }
        return Page("subject", context)

    def of(self, subjects: list[Row]) -> Iterator[Page]:
        """The subjects' ids are consecutive."""
        columns = "subject, run, repeat, reply, status, answer, score, exact, trace, id"
        answers = self._by_subject(f"SELECT {columns} FROM answers {_BETWEEN}, id", subjects)
        columns = "subject, source, answer, count"
        responses = self._by_subject(f"SELECT {columns} FROM responses {_BETWEEN}, count DESC, id", subjects)
        return (self._page(subject, answers[subject["id"]], responses[subject["id"]]) for subject in subjects)


def subject(visit: Visit) -> Page:
    if visit.is_withdrawn:
        return WITHDRAWN
    found = visit.rows("SELECT * FROM subjects WHERE campaign = :campaign AND name = :name", name=visit.argument("id"))
    if not found:
        raise NoSuchPage("There is no such subject.")
    return next(SubjectPages(visit).of(found))
