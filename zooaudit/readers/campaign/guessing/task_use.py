"""How the tasks of a Zooniverse workflow were used, for `init` to list."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import msgspec

from zooaudit.answers import as_text
from zooaudit.readers.campaign.workflow_branches import DRAWN, Answer, Detour, block_lines, signposts
from zooaudit.readers.campaign.zooniverse.annotations import annotations_in, answers_in
from zooaudit.readers.campaign.zooniverse.choices import Select, selects_in
from zooaudit.readers.campaign.zooniverse.outlines import Tool, saved_alike
from zooaudit.readers.campaign.zooniverse.shapes import SHAPES, DrawnShape
from zooaudit.readers.campaign.zooniverse.surveys import PLAIN_COUNT
from zooaudit.readers.io.json_values import JsonObject, objects

_RARELY = 10  # less than once in so many
_FEWEST_VOLUNTEERS = 3
_MOST_OPTIONS = 100
_NOTHING = re.compile(r"NOTHING\w*|NTHNG\w*|NOANIMAL\w*|NNMLS\w*|BLANK|EMPTY", re.IGNORECASE)


@dataclass
class TaskUse:
    kind: str = "choice"
    wordings: dict[str, set[str]] = field(default_factory=dict)  # with their workflow versions
    tools: dict[tuple[int, str], set[str]] = field(default_factory=dict)  # likewise, by number and label
    frames: set[int] = field(default_factory=set)
    is_survey: bool = False
    shapes: set[DrawnShape] = field(default_factory=set)  # those to offer for its marks
    selects: set[Select] = field(default_factory=set)
    alike: set[tuple[Tool, ...]] = field(default_factory=set)  # the tools that its marks do not tell apart
    answers: Counter[str] = field(default_factory=Counter)
    questions: dict[str, set[str]] = field(default_factory=dict)  # a survey's, with their answers
    detours: list[Answer] = field(default_factory=list)  # the answers that tell the paths that miss this task
    offered: set[str] = field(default_factory=set)  # answers that were saved as only a fixed option is
    givers: dict[str, set[str]] = field(default_factory=dict)  # by answer
    subjects: dict[str, set[str]] = field(default_factory=dict)  # by answer

    @cached_property
    def options(self) -> list[str]:
        """The answers that nobody typed, commonest first. Ask once all rows are noted.

        An export saves a question's option and free text alike. Options are few, and different people
        choose them for different subjects.
        """
        common = {
            answer
            for answer in self.answers
            if len(self.givers[answer]) >= _FEWEST_VOLUNTEERS and len(self.subjects[answer]) > 1
        }
        if len(self.answers) > _MOST_OPTIONS or 2 * sum(self.answers[each] for each in common) < self.answers.total():
            common = set()
        return [answer for answer, _ in self.answers.most_common() if answer in common or answer in self.offered]

    def blocks(self, scorer: str, shape: DrawnShape | None) -> list[list[str]]:
        """For the paths that miss this task, as lines."""

        def answer(words: str) -> dict[str, object]:
            if self.tools:
                return {shape.kind: []} if shape else {"CHOOSE": 0}
            return {"species": {}} if self.is_survey and scorer == "survey" else {"category": words}

        return [block_lines("volunteers", when, answer(when[1])) for when in self.detours]

    @property
    def counts(self) -> list[str]:
        """The questions of a survey that are mostly answered with numbers."""
        return sorted(name for name, given in self.questions.items() if 2 * sum(map(str.isdigit, given)) > len(given))

    @property
    def ranges(self) -> list[str]:
        return sorted(
            {each for name in self.counts for each in self.questions[name] if not PLAIN_COUNT.fullmatch(each)}
        )

    @property
    def nothing(self) -> list[str]:
        return sorted(filter(_NOTHING.fullmatch, self.offered))


class Route(NamedTuple):
    tasks: frozenset[str]  # that have an answer, if only an empty drawing
    answers: tuple[Answer, ...]


def _note_item(task: TaskUse, item: JsonObject, version: str) -> None:
    """A mark, or one of a survey's choices."""
    if isinstance(tool := item.get("toolIndex", item.get("tool")), int):
        task.kind = "count"
        task.shapes.update(shape for shape in SHAPES.values() if not shape.offered_for.isdisjoint(item))
        task.alike.update(filter(None, [saved_alike(item)]))
        task.tools.setdefault((tool, as_text(item.get("tool_label")) or ""), set()).add(version)
        task.frames.add(frame if isinstance(frame := item.get("frame"), int) else 0)
    elif "choice" in item:
        task.is_survey = True
        task.offered.add(as_text(item["choice"]) or "")
        for answers in objects([item.get("answers")]):
            for question, given in answers.items():
                texts = map(as_text, given if isinstance(given, list) else [given])
                task.questions.setdefault(question, set()).update(filter(None, texts))


def note_tasks(tasks: dict[str, TaskUse], annotations: str, version: str, volunteer: str, subject: str) -> Route:
    present = set()
    for annotation in annotations_in(annotations):
        task = tasks.setdefault(annotation.task or "", TaskUse())
        task.wordings.setdefault((annotation.task_label or "")[:100], set()).add(version)
        value = msgspec.json.decode(annotation.value)
        present |= set() if value is None else {annotation.task or ""}
        if isinstance(value, list):
            task.offered.update(each for each in value if isinstance(each, str))
        task.selects.update(selects_in(value))
        for item in objects(value):
            _note_item(task, item, version)
    answers = answers_in(annotations)
    for name, answer in answers:
        if answer != DRAWN:
            tasks[name].answers[answer] += 1
            tasks[name].givers.setdefault(answer, set()).add(volunteer)
            tasks[name].subjects.setdefault(answer, set()).add(subject)
    return Route(frozenset(present), answers)


def detours_from(name: str, tasks: dict[str, TaskUse], paths: Counter[Route]) -> list[Answer]:
    """Each answer to a question that is given where the task `name` is missed, and rarely otherwise."""
    is_drawn = bool(tasks[name].tools)
    through = {path for path in paths if (name in path.tasks if is_drawn else name in dict(path.answers))}
    lead: Counter[Answer] = Counter()
    for path, rows in paths.items():
        lead.update(dict.fromkeys(path.answers, -rows * _RARELY if path in through else rows))
    detours: Counter[Detour] = Counter()
    for path in (path for path in paths if through and path not in through):
        signs = [each for each in path.answers if lead[each] > 0 and each[1] in tasks[each[0]].options]
        detours[Detour((), tuple(each for each in signs if not tasks[each[0]].is_survey))] += paths[path]
    return [when for when, _ in signposts(detours)[0]]
