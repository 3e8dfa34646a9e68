"""Which tool drew the marks that two tools save alike: `shape` says, or the marks themselves do."""

from collections import defaultdict
from typing import NamedTuple

from zooaudit.answers import as_text
from zooaudit.readers.campaign.config import Task
from zooaudit.readers.campaign.labels import Aliases
from zooaudit.readers.campaign.zooniverse.outlines import Tool, is_plainly_the_first, saved_alike
from zooaudit.readers.campaign.zooniverse.shapes import DrawnShape, Measures
from zooaudit.readers.io.json_values import JsonObject


class _Use(NamedTuple):
    version: str
    tool: str
    alike: tuple[Tool, ...]


class ToolTypes:
    """One field, through all the batches of a source. Rows are numbered through them too."""

    def __init__(self, task: Task, shape: DrawnShape, aliases: Aliases) -> None:
        self._task, self._shape, self._aliases = task, shape, aliases
        by_tool = task.shape if isinstance(task.shape, dict) else {}
        self._stated = {aliases.label(tool): stated for tool, stated in by_tool.items()}
        self._plain: set[_Use] = set()
        self._doubts: defaultdict[_Use, list[int]] = defaultdict(list)

    def measure(self, mark: JsonObject, row: int, version: str) -> Measures | None:
        """A mark in doubt is taken for the first of its two tools, and noted if the other measures differently."""
        if not self._shape.depends_on_tool or "toolType" in mark or not (alike := saved_alike(mark)):
            return self._shape.measure(mark)
        use = _Use(version, as_text(mark.get("tool")) or "", alike)
        label = self._aliases.label(as_text(mark.get("tool_label")) or "")
        if (stated := self._stated.get(label) or self._stated.get(use.tool) or self._task.shape) in alike:
            return self._shape.measure(mark | {"toolType": stated})
        first = self._shape.measure(mark)
        if is_plainly_the_first(mark):
            self._plain.add(use)
        elif use not in self._plain and first != self._shape.measure(mark | {"toolType": alike[1]}):
            self._doubts[use].append(row)
        return first

    def doubts(self) -> list[tuple[list[int], str]]:
        """Rows, and why they are refused if they are used. One plain mark settles its tool in that version."""
        return [(rows, self._question(use)) for use, rows in self._doubts.items() if use not in self._plain]

    def _question(self, use: _Use) -> str:
        one, other = use.alike
        return (
            f"in {self._task.key}, tool {use.tool} may be a {one} or a {other} tool: the export saves both alike, and "
            f'their {self._task.reading} differ. Look it up in the workflow, and add shape = "{one}" or shape = '
            f'"{other}" to the field. For tools of several shapes, write shape = {{ {use.tool or 0} = "{one}", ... }}'
        )
