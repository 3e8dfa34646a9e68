"""Other paths through a workflow: what `otherwise` blocks say, and the blocks to offer where none does."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from zooaudit.answers import Shape, fold
from zooaudit.errors import AuditError, nearest
from zooaudit.readers.campaign.config import Otherwise, task_key
from zooaudit.spelling.wording import plural, quoted, series

NO_BLOCK = -1
DRAWN = "(marks)"  # the answer to a task that has no choices, as `when` names it
_MOST_BLOCKS = 8
_MOST_LISTED = 20

Answer = tuple[str, str]  # a task, and one of the answers to it


class Detour(NamedTuple):
    """A path that misses a mapped task."""

    lacking: tuple[str, ...]  # fields
    answers: tuple[Answer, ...]


def block_answers(blocks: list[Otherwise], shape: Shape, place: str) -> list[dict[str, object]]:
    """Each block's answer, in its one spelling."""
    answers: list[dict[str, object]] = []
    for number, block in enumerate(blocks, 1):
        here = f"{place} otherwise number {number}"
        if number > 1 and not blocks[number - 2].when:
            raise AuditError(f"{here} can never apply, since the block before it has no `when`. Put that one last.")
        answers.append({})
        for field, value in block.answer.items():
            if field not in shape.kinds:
                raise AuditError(f"{here}: there is no field {field!r}. {nearest(field, shape.kinds)}")
            answers[-1][field] = shape.kinds[field].normalise(value)
            if answers[-1][field] is None:
                example = quoted(shape.kinds[field].nothing("nothing here"))
                raise AuditError(f"{here}: answer.{field} is no valid {shape.fields[field]}. Write it like {example}.")
    return answers


def first_fitting(blocks: list[Otherwise], answers: tuple[Answer, ...], only_with_when: bool) -> int:
    given = {(task_key(task), fold(answer)) for task, answer in answers}
    for number, block in enumerate(blocks):
        holds = (any((task_key(task), fold(each)) in given for each in wanted) for task, wanted in block.when.items())
        if all(holds) and (block.when or not only_with_when):
            return number
    return NO_BLOCK


def toml_key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else quoted(name)


def block_lines(role: str, when: Answer | None, answer: Mapping[str, object]) -> list[str]:
    fields = ", ".join(f"{toml_key(field)} = {quoted(value)}" for field, value in answer.items())
    return [
        f"[[{role}.otherwise]]",
        *([f"when = {{ {toml_key(when[0])} = {quoted(when[1])} }}"] if when else []),
        f"answer = {{ {fields} }}  # or: leave_out = true" if answer else "leave_out = true",
    ]


def _uses(detours: Counter[Detour]) -> Counter[Answer]:
    uses: Counter[Answer] = Counter()
    for detour, rows in detours.items():
        uses.update(dict.fromkeys(detour.answers, rows))
    return uses


def signposts(
    detours: Counter[Detour], elsewhere: Collection[Answer] = ()
) -> tuple[list[tuple[Answer, Counter[Detour]]], Counter[Detour]]:
    """A few answers by which to tell the paths apart, each with those that it takes; and the paths left over.

    An answer that is often given `elsewhere`, such as the time of day, says least about why a task was missed.
    """
    found: list[tuple[Answer, Counter[Detour]]] = []
    while len(found) < _MOST_BLOCKS and (uses := _uses(detours)):
        answer = max(uses, key=lambda each: (each not in elsewhere, uses[each]))
        found.append((answer, Counter({detour: n for detour, n in detours.items() if answer in detour.answers})))
        detours = detours - found[-1][1]
    return found, detours


def _lacking(detours: Counter[Detour]) -> list[str]:
    return sorted({field for detour in detours for field in detour.lacking})


def what_is_unexplained(detours: Counter[Detour], elsewhere: Collection[Answer], role: str, shape: Shape) -> str:
    """It ends with blocks that cover every one of the rows."""
    uses = _uses(detours)
    lines = [
        f"{plural(detours.total(), 'row')} about the cohort, from this one on, took another path through the "
        f"workflow, with no answer for {series(_lacking(detours))}. The other answers, and their rows:",
        *(f"  {task} = {answer[:200]!r}: {rows:,}" for (task, answer), rows in uses.most_common(_MOST_LISTED)),
        *([f"  and {len(uses) - _MOST_LISTED:,} more"] if len(uses) > _MOST_LISTED else []),
        "Say what each path means: add these to the end of campaign.toml, and check every answer.",
    ]
    found, rest = signposts(detours, elsewhere)
    for when, taken in found:
        answer = {field: shape.kinds[field].nothing(when[1]) for field in _lacking(taken)}
        if any(text == DRAWN for detour in taken for _, text in detour.answers):
            answer = {}  # they marked something elsewhere, so "nothing there" is not what they said
        lines += ["", *block_lines(role, when, answer)]
    return "\n".join(lines + (["", *block_lines(role, None, {})] if rest else []))
