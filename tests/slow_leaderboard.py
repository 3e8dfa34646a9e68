"""The leaderboard of category campaigns, as slowly and plainly as it can be said. It uses nothing of zooaudit."""

from collections import Counter
from copy import replace
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from typing import NamedTuple

FAILED, INVALID = "failed", "invalid"  # any other reply is a label


class RefusedError(Exception):
    pass


class UndefinedError(Exception):
    """Nothing says what this should give."""


class Subject(NamedTuple):
    name: str
    reference: str
    consensus: str
    volunteers: str  # a letter for each one's label


class File(NamedTuple):
    serial: int  # written in the file, so that files are the same only on purpose
    replies: frozendict[tuple[str, int], str]  # by subject and repeat

    @property
    def subjects(self):
        return {subject for subject, _ in self.replies}


class Recording(NamedTuple):
    """The first time that a campaign was given a file."""

    time: int
    cohort: frozenset[str]
    after: tuple[File, ...]  # the files that its run had by then


@dataclass(frozen=True)
class Run:
    name: str
    campaign: str
    model: str
    dated_files: tuple[tuple[int, File], ...]
    settings: frozendict[str, str] = frozendict()
    prompt: str | None = None
    entrant: str | None = None
    time: int = 0  # when it was recorded
    continuations: int = 0

    @property
    def day(self):
        return min(day for day, _ in self.dated_files)

    @property
    def files(self):
        return frozenset(file for _, file in self.dated_files)

    @property
    def began_with(self):
        return {file for _, file in self.dated_files[: len(self.dated_files) - self.continuations]}

    @property
    def attempts(self):
        return {(key, reply) for file in self.files for key, reply in file.replies.items()}

    @property
    def finished(self):
        return {key: reply for key, reply in self.attempts if reply != FAILED}

    @property
    def replies(self):
        return {key: FAILED for key, _ in self.attempts} | self.finished

    @property
    def retried(self):
        return len({key[0] for key, reply in self.attempts if reply == FAILED and key in self.finished})

    @property
    def setup(self):
        return frozendict({key: value for key, value in self.settings.items() if key != "seed"})

    def replies_to(self, name):
        return [reply for (subject, _), reply in self.replies.items() if subject == name]

    def lacks(self, name):
        return FAILED in (self.replies_to(name) or [FAILED])

    def only_completes(self, earlier, cohort):
        """A run with something for every subject may be a second one, and it is recorded on the user's word."""
        is_new = self.campaign == earlier.campaign and not self.files <= earlier.files
        is_alike = (self.entrant and self.entrant == earlier.entrant) or self.could_continue(earlier)
        fills_gaps = all(earlier.lacks(name) for name, _ in self.finished or self.replies)
        if fills_gaps and not self.covers(cohort):
            return is_new and is_alike
        overlaps = self.files & earlier.files and not earlier.files <= self.files
        agree = {self.finished[key] == earlier.finished[key] for key in self.finished.keys() & earlier.finished.keys()}
        return is_new and is_alike and overlaps and agree == {True} and self.finished != earlier.finished

    def could_continue(self, earlier):
        return (
            model_of(self) == model_of(earlier)
            and self.entrant in (None, earlier.entrant)
            and all(earlier.setup.get(key, value) == value for key, value in self.setup.items())
            and (not (self.prompt and earlier.prompt) or self.prompt == earlier.prompt)
        )

    def covers(self, cohort):
        return all(self.replies_to(subject.name) for subject in cohort)

    def score(self, subject):
        return mean([reply == subject.reference for reply in self.replies_to(subject.name)] or [0])


def mean(values):
    return Fraction(sum(values), len(values))


def grouped(runs, key):
    return [{run for run in runs if key(run) == value} for value in {key(run) for run in runs}]


def model_of(run):
    return run.model.casefold()


# Who competes. An entrant is a set of runs.


def entrants(runs):
    found = grouped({run for run in runs if run.entrant}, lambda run: run.entrant)
    for of_model in grouped({run for run in runs if not run.entrant}, model_of):
        apart = [
            later
            for alike in grouped(of_model, lambda run: (run.campaign, run.setup))
            for later in of_later_prompts(alike)
        ]
        found += [*apart, *by_settings(of_model.difference(*apart))]
    return {frozenset(entrant) for entrant in found}


def of_later_prompts(runs):
    prompts = grouped({run for run in runs if run.prompt}, lambda run: run.prompt)
    return sorted(prompts, key=lambda same: min(run.day for run in same))[1:]


def by_settings(runs):
    def splits(key, campaign):
        return len({run.setup.get(key) for run in runs if run.campaign == campaign}) > 1

    keys = {key for run in runs for key in run.setup if splits(key, run.campaign)}
    values = {key: {run.setup.get(key) for run in runs if splits(key, run.campaign)} for key in keys}

    def side(run):
        """Its value of each setting that splits its campaign, and any other entrant's value that it states."""
        own = {(key, run.setup.get(key)) for key in keys}
        return {(key, value) for key, value in own if splits(key, run.campaign) or value in values[key] - {None}}

    sides = [side(run) for run in runs]
    fullest = [one for one in sides if not any(one < other for other in sides)]
    return [{run for run in runs if side(run) <= entrant} for entrant in fullest]


def each_file_once(runs):
    """Of those that began with the same files, the fullest and then the earliest."""
    kept = []
    for run in sorted(runs, key=lambda run: (-len(run.files), run.day, run.time, run.name)):
        if not any(run.files <= other.files or run.began_with == other.began_with for other in kept):
            kept.append(run)
    return kept


def has_had_a_majority(runs, took_it_up):
    """`took_it_up` has a model and a day for each time that one did."""
    for today in {day for run in runs for day, _ in run.dated_files}:
        models = {model_of(run) for run in runs if run.day <= today}
        if len({model for model, day in took_it_up if day <= today}) > len(models) / 2:
            return True
    return False


class Cell(NamedTuple):
    score: Fraction
    not_asked: int
    runs: frozenset[frozenset[File]] = frozenset()


class Row(NamedTuple):
    overall: Fraction | None  # None if it is not ranked
    cells: frozendict[str, Cell]


class Board(NamedTuple):
    counted: dict[str, int]
    entrants: Counter[Row]
    baselines: dict[str, Row]


BASELINES = {
    "average_volunteer": lambda subject, _: mean([label == subject.reference for label in subject.volunteers]),
    "majority_volunteer": lambda subject, _: subject.consensus == subject.reference,
    "permutation": lambda subject, cohort: mean([other.reference == subject.reference for other in cohort]),
}


@dataclass
class Ledger:
    cohorts: dict[str, tuple[Subject, ...]] = field(default_factory=dict)  # which only grow
    runs: dict[str, Run] = field(default_factory=dict)  # those that stand
    first: dict[tuple[str, File], Recording] = field(default_factory=dict)
    withdrawn: set[str] = field(default_factory=set)  # since it was last merged

    def copy(self):
        return Ledger(dict(self.cohorts), dict(self.runs), dict(self.first))

    # A run's life.

    def record(self, run):
        if any(run.only_completes(earlier, self.cohorts[run.campaign]) for earlier in self.runs.values()):
            raise RefusedError("--continues")
        self.keep(run, run.time)

    def continue_run(self, name, day, file, time, settings):
        run = self.runs[name]
        for key, value in settings.items():
            if run.setup.get(key, value) != value:
                raise RefusedError(key)
        for key, reply in file.replies.items():
            if run.finished.get(key, reply) != reply:
                raise RefusedError("finished")
        self.keep(replace(run, dated_files=(*run.dated_files, (day, file)), continuations=run.continuations + 1), time)

    def retract(self, name):
        del self.runs[name]
        self.withdrawn.add(name)

    def keep(self, run, time):
        self.runs[run.name] = run
        cohort = frozenset(subject.name for subject in self.cohorts[run.campaign])
        files = tuple(file for _, file in run.dated_files)
        for place, file in enumerate(files):
            self.first.setdefault((run.campaign, file), Recording(time, cohort, files[:place]))

    def asked(self, campaign, files):
        """A file that only retries was asked what its run was. Any other was asked the cohort of its time."""
        subjects = set()
        for file in files:
            first = self.first[campaign, file]
            before = self.asked(campaign, first.after)
            subjects |= before if file.subjects <= before else first.cohort
        return subjects

    def answers(self, run):
        asked = self.asked(run.campaign, run.files)
        return Counter(
            reply if reply in (FAILED, INVALID, "missing", "not_asked") else "valid"
            for subject in self.cohorts[run.campaign]
            for reply in run.replies_to(subject.name) or ["missing" if subject.name in asked else "not_asked"]
        )

    def merged(self, other, base):
        """`base` is what the two had when they last agreed."""
        both = (self, other)
        for one, another in (both, both[::-1]):
            if any(another.runs.get(name) not in (None, base.runs.get(name)) for name in one.withdrawn):
                raise UndefinedError  # one side withdrew what the other worked on
        cohorts = {
            name: max((side.cohorts.get(name, ()) for side in both), key=len) for name in self.cohorts | other.cohorts
        }
        first = {
            key: min((side.first[key] for side in both if key in side.first), key=lambda r: (r.time, len(r.cohort)))
            for key in self.first | other.first
        }
        runs = {
            name: merged_run(base.runs.get(name), self.runs.get(name), other.runs.get(name))
            for name in sorted(self.runs | other.runs)
        }
        runs = {name: run for name, run in runs.items() if run}
        here, there = ([run for run in runs.values() if run not in side.runs.values()] for side in both)
        for run, rival in [*product(here, there), *product(there, here)]:
            if run.only_completes(rival, cohorts[run.campaign]):
                raise RefusedError("--continues")
        return Ledger(cohorts, runs, first)

    # What counts.

    def runs_on(self, campaign):
        return {run for run in self.runs.values() if run.campaign == campaign}

    def campaign_counts(self, campaign):
        return has_had_a_majority(self.runs.values(), {(model_of(run), run.day) for run in self.runs_on(campaign)})

    def subject_counts(self, campaign, subject):
        runs = self.runs_on(campaign)
        asked = {
            (model_of(run), day)
            for run in runs
            for day, file in run.dated_files
            if subject.name in self.asked(campaign, [file])
        }
        return has_had_a_majority(runs, asked)

    # The figures.

    def cell(self, runs, subjects):
        runs = each_file_once(runs)
        scores = [
            [run.score(subject) for run in runs if subject.name in self.asked(run.campaign, run.files)]
            for subject in subjects
        ]
        score = mean([mean(of_subject) for of_subject in scores if of_subject])
        return Cell(score, scores.count([]), frozenset(run.files for run in runs))

    def leaderboard(self, named=(), count_all=False):
        shown = named or [name for name in self.cohorts if self.runs_on(name)]
        counting = named or [name for name in shown if count_all or self.campaign_counts(name)] or shown
        subjects = {
            name: [each for each in self.cohorts[name] if count_all or self.subject_counts(name, each)]
            for name in shown
        }

        def row(cells):
            is_ranked = all(name in cells and not cells[name].not_asked for name in counting)
            return Row(mean([cells[name].score for name in counting]) if is_ranked else None, frozendict(cells))

        def of_entrant(runs):
            here = {name: runs & self.runs_on(name) for name in shown}
            return row({name: self.cell(here[name], subjects[name]) for name in shown if here[name]})

        def of_baseline(score):
            return row({name: Cell(mean([score(one, each) for one in each]), 0) for name, each in subjects.items()})

        competing = {frozenset(run for run in runs if run.campaign in shown) for runs in entrants(self.runs.values())}
        return Board(
            {name: len(subjects[name]) for name in counting},
            Counter(of_entrant(runs) for runs in competing if runs),
            {name: of_baseline(score) for name, score in BASELINES.items()},
        )


def merged_run(base, ours, theirs):
    if ours in (base, theirs):
        return theirs
    if theirs == base:
        return ours
    if base is None:
        raise UndefinedError  # each recorded a run of this name
    if not (ours.files <= theirs.files or theirs.files <= ours.files):
        raise RefusedError(ours.name)
    return max(ours, theirs, key=lambda run: len(run.files))
