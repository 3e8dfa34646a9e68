"""What was chosen in a question, a survey or a dropdown."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from zooaudit.answers import as_text, clean, fold
from zooaudit.errors import AuditError, listed
from zooaudit.readers.campaign.config import Task
from zooaudit.readers.campaign.zooniverse.shapes import DRAWN_READINGS
from zooaudit.spelling.wording import quoted

# The platform adds no label to a dropdown that is a mark's sub-task: `selection` is its option's number, from 0.
_KEYS = ("choice", "label", "value", "selection")


class Select(NamedTuple):
    """One of a dropdown's menus."""

    number: int
    title: str

    def is_called(self, name: int | str) -> bool:
        return name == self.number if isinstance(name, int) else fold(name) == fold(self.title)


class Chosen(NamedTuple):
    text: str
    is_option: bool  # was it saved as only a fixed option is? A lone answer and typed text are saved alike


def choices_in(value: object, is_option: bool = False) -> Iterator[Chosen]:
    if isinstance(value, list):
        for item in value:
            yield from choices_in(item, is_option=True)
    elif isinstance(value, dict):
        if value and not value.keys() & {*_KEYS, "select_label"}:
            raise msgspec.ValidationError(f"a drawing task has no choice; use {DRAWN_READINGS}")
        chosen = next((value[key] for key in _KEYS if key in value), None)
        yield from choices_in(chosen, "choice" in value or value.get("option") is True)
    elif text := clean(as_text(value) or ""):
        yield Chosen(text, is_option)


def selects_in(value: object) -> dict[Select, object]:
    """Empty for all but a dropdown."""
    items = enumerate(value if isinstance(value, list) else [value])
    return {
        Select(number, clean(as_text(item["select_label"]) or "")): item
        for number, item in items
        if isinstance(item, dict) and "select_label" in item
    }


def taken_by(task: Task, value: object) -> list[Chosen]:
    """Labels have no order, so those of a list of selects each start with the select's name."""
    if not (chosen := list(choices_in(value))) or task.select is None:
        return chosen
    if not (selects := selects_in(value)):
        raise msgspec.ValidationError("it has no selects, as a dropdown has")
    chosen = []
    for name in task.selects:
        items = [item for select, item in selects.items() if select.is_called(name)]
        if items[1:]:
            raise msgspec.ValidationError(f"several selects are called {name!r}; give its number, from 0")
        prefix = f"{name}: " if isinstance(task.select, list) else ""
        chosen += [Chosen(prefix + text, is_option) for text, is_option in choices_in(items)]
    return chosen


def require_distinct(given: Iterable[tuple[str, Select, str]], task: Task, place: str) -> None:
    """Joined labels must still tell which select gave each. `given` has a workflow version, a select and its label."""
    givers: defaultdict[tuple[str, str], set[Select]] = defaultdict(set)
    for version, select, label in given:
        givers[version, "" if any(map(str.isdigit, label)) and not any(map(str.isalpha, label)) else label].add(select)
    for (_, label), selects in sorted(givers.items()):
        if len(selects) > 1:
            titles = [select.title for select in sorted(selects)]
            names = titles if len(set(map(fold, titles))) == len(titles) else sorted(each.number for each in selects)
            raise AuditError(
                f"{place}: the selects {listed(titles)} of the dropdown {task.key} can each give "
                f"{repr(label[:80]) if label else 'a number'}, so their joined labels do not say which gave what. "
                f"Take one with select = {quoted(names[0])} in the field, or several with select = {quoted(names)}, "
                f"whose labels are then like {quoted(f'{names[0]}: {label[:80] or 3}')}."
            )
