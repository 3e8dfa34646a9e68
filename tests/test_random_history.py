"""After any sequence of commands, the report agrees with a small model of what happened."""

import random
import re
from fractions import Fraction

import pytest
from support import SOAK, as_csv

import zooaudit
from zooaudit.spelling.wording import percent

SUBJECTS = ["a", "b", "c", "d"]
VOLUNTEERS = {"a": [0, 1], "b": [2], "c": [1, 3, 3], "d": [4]}
SOURCES = "".join(
    f'[{table}]\nfile = "{table}.csv"\nsubject = "id"\nanswer = {{ n = "n" }}\n'
    for table in ("reference", "volunteers")
)


def mean(gold, tolerance, answers):
    def score(error):
        return 1 if error == 0 else Fraction(1, 2) if abs(error) <= tolerance else 0

    means = [Fraction(sum(score(n - gold[id]) for n in answers[id]), len(answers[id])) for id in SUBJECTS]
    return sum(means) / len(means)


class Model:
    """Each step does something to the project, and notes what a report must then say."""

    def __init__(self, project, rng):
        self.project, self.rng = project, rng
        self.gold = {id: rng.randrange(5) for id in SUBJECTS}
        self.rules, self.notes, self.withdrawn_rules = ["t0"], {}, set()  # tN has the tolerance N
        self.recorded = None  # the references and the rules, unless the campaign is withdrawn
        self.runs, self.answers = {}, {name: {id: [rng.randrange(5)] for id in SUBJECTS} for name in "xyz"}
        self.stored = {}  # by figure: the inputs and the value
        self.rows, self.changes, self.rules_in_force, self.rules_with_baselines = [], [], [], set()
        project.write("volunteers.csv", as_csv([["id", "n"], *([id, n] for id in SUBJECTS for n in VOLUNTEERS[id])]))

    @property
    def rule(self):
        return [name for name in self.recorded[1] if name not in self.withdrawn_rules][-1]

    def note_rule(self):
        if self.rules_in_force[-1:] != [self.rule]:
            self.rules_in_force.append(self.rule)

    def store(self, figure):
        inputs, before = (self.recorded[0], self.rule), self.stored.get(figure)
        value = mean(inputs[0], int(self.rule[1:]), self.answers.get(figure, VOLUNTEERS))
        self.rows.append((figure, before and percent(before[1]), percent(value)))
        if figure == "volunteers":
            if before and before[0] != inputs:
                is_direct = self.rules_in_force == [before[0][1], self.rule]
                self.changes.append((before[0][0] != inputs[0], (before[0][1], self.rule) if is_direct else None))
            self.rules_in_force = [self.rule]
            self.rules_with_baselines.add(self.rule)
        self.stored[figure] = inputs, value

    def stale(self):
        figures = ["volunteers", *self.runs]
        return [name for name in figures if self.stored[name][0] != (self.recorded[0], self.rule)]

    def record(self):
        rules = "".join(
            f'[[rules]]\nname = "{name}"\ndate = 2026-10-01\nscorer = "counts"\ntolerance = {name[1:]}\n'
            f'note = "{self.notes.get(name, "")}"\n'
            for name in self.rules
        )
        self.project.write("campaign.toml", f'name = "c"\n{SOURCES}{rules}')
        self.project.write("reference.csv", as_csv([["id", "n"], *self.gold.items()]))
        zooaudit.record_campaign(".")
        is_first, self.recorded = self.recorded is None, (dict(self.gold), list(self.rules))
        self.note_rule()
        if is_first:
            self.store("volunteers")

    def revise(self):
        self.rules.append(f"t{len(self.rules)}")
        self.record()

    def annotate(self):
        self.notes[self.rng.choice(self.rules)] = f"Note {self.rng.randrange(2)}"
        self.record()

    def correct(self):
        self.gold[self.rng.choice(SUBJECTS)] = self.rng.randrange(5)
        self.record()

    def run(self):
        name = self.rng.choice("xyz")
        if self.recorded:
            self.project.write("r.csv", as_csv([["subject", "n"], *([id, *self.answers[name][id]] for id in SUBJECTS)]))
            zooaudit.record_run("c", "r.csv", model=name, date="2026-10-02", name=name)
            if name not in self.runs:
                self.runs[name] = True
                self.store(name)

    def accept(self):
        if self.recorded:
            stale = self.stale()
            assert zooaudit.recompute("c").ok == (not stale)
            assert zooaudit.recompute("c", accept=True).campaigns[0].accepted == bool(stale)
            for name in [*(name for name in stale if name in self.runs), *{"volunteers"} & set(stale)]:
                self.store(name)

    def retract_run(self):
        if self.runs:
            del self.runs[name := self.rng.choice(list(self.runs))]
            zooaudit.retract(f"c/{name}", reason="A mistake")

    def retract_rule(self):
        if self.recorded and self.rule != "t0":
            zooaudit.retract(f"c/{self.rule}", reason="A mistake")
            self.withdrawn_rules.add(self.rule)
            self.note_rule()

    def retract_campaign(self):
        if self.recorded:
            zooaudit.retract("c", reason="Starting again")
            self.recorded, self.runs = None, {}

    def check(self, report):
        history, checked = report.split("## History")[1].split("## What was checked")
        rows = []
        for line in history.splitlines():
            run = re.search(r"\| Run: (\w)", line)
            for label, before, after in re.findall(r"<br>([^:]+): (?:([\d.%]+) → )?\*\*([\d.%]+)", line):
                figure = run[1] if run else "volunteers" if label == "Average volunteer" else label
                rows += [(figure, before or None, after)] * (label != "Permutation baseline")
        assert sorted(rows, key=lambda row: row[0]) == sorted(self.rows, key=lambda row: row[0])

        changes = [line for line in checked.splitlines() if " did not change." in line]
        for line, (labels_changed, replaced) in zip(changes, self.changes[-10:], strict=True):
            assert ("The reference labels changed" in line) == labels_changed
            assert ("was replaced by" in line) == bool(replaced)
            assert not replaced or "The rule {} was replaced by {},".format(*replaced) in line
        in_use = set(self.recorded[1]) - self.withdrawn_rules
        said = re.search("No baselines were stored while (.*) in force", checked)
        assert set(re.findall(r"t\d+", said[1] if said else "")) == in_use - self.rules_with_baselines
        assert set(re.findall(r"date of (\w) are unchanged", checked)) <= self.runs.keys()
        assert f"under the rule {self.rule}." in report
        for name in self.runs:
            assert f"| **{name}** | {percent(self.stored[name][1])} |" in report


STEPS = {
    "record": 1, "revise": 2, "annotate": 1, "correct": 3, "run": 4, "accept": 4,
    "retract_run": 1, "retract_rule": 1, "retract_campaign": 1,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(500 if SOAK else 5))
def test_every_figure_and_statement_of_the_history_is_true(project, seed):
    model = Model(project, rng := random.Random(seed))
    for step in ["record", *rng.choices(list(STEPS), list(STEPS.values()), k=22), "record", "accept"]:
        getattr(model, step)()
        if model.recorded and not model.stale():
            model.check(report := zooaudit.report("c"))
        else:
            with pytest.raises(zooaudit.AuditError, match=r"stale|withdrawn"):
                zooaudit.report("c")
    zooaudit.publish("site")
    assert zooaudit.verify(deep=True).ok
    assert zooaudit.verify(deep=True, db="site/zooaudit.db").ok
    assert zooaudit.report("c", db="site/zooaudit.db") == report
