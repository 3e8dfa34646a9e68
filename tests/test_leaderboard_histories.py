"""After any history of runs, retries, growth, retractions and merges, the leaderboard is its slow definition."""

import shutil
from collections import Counter
from contextlib import contextmanager
from copy import replace
from datetime import datetime
from fractions import Fraction
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
import slow_leaderboard as slow
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from slow_leaderboard import FAILED, INVALID, File, Run, Subject
from support import SOAK, as_csv, as_jsonl

import zooaudit

TOML = """\
name = "{}"
[reference]
file = "gold.csv"
subject = "id"
answer = {{ category = "label" }}
[consensus]
file = "gold.csv"
subject = "id"
answer = {{ category = "crowd" }}
[volunteers]
file = "volunteers.csv"
subject = "id"
answer = {{ category = "label" }}
[[rules]]
name = "exact"
date = 2026-01-01
scorer = "category"
"""
SUBJECTS = [("x", "x", "xxy"), ("y", "x", "y"), ("x", "y", "xy"), ("y", "y", "xxxy"), ("y", "y", "x"), ("x", "x", "xx")]
CAMPAIGNS = {
    name: tuple(Subject(f"{name}{n}", *subject) for n, subject in enumerate(SUBJECTS[start:] + SUBJECTS[:start]))
    for start, name in enumerate("abc")
}
FIRST_COHORT = 3
PROMPTS = ["even.txt", "odd.txt"]  # by the days on which they are used, so that one is always the earlier


def as_row(file, subject):
    replies = [reply for (name, _), reply in sorted(file.replies.items()) if name == subject]
    texts = ["" if reply == INVALID else reply for reply in replies]
    if len(replies) > 1:
        choices = [
            {"index": n, "message": {"content": text}, "finish_reason": "length" if text == FAILED else "stop"}
            for n, text in enumerate(texts)
        ]
        return {"response": {"choices": choices}}
    return {"error": "timeout"} if replies == [FAILED] else {"text": texts[0]}


def written(file):
    path = Path(f"{file.serial}.jsonl")
    if not path.exists():
        rows = [{"subject": name, "batch": file.serial} | as_row(file, name) for name in sorted(file.subjects)]
        path.write_text(as_jsonl(rows))
        print(f"# {path}: {dict(file.replies)}")
    return path


def command(function, *arguments, **options):
    """Printed, so that a failure shows its history."""
    print(f"{function.__name__} {arguments} {options}")
    return function(*arguments, **options)


def date(day):
    return f"2026-10-{day:02}"


class Copy:
    """A real ledger beside its definition. Each command goes to both, and they must agree on refusing it."""

    def __init__(self, db, slow_ledger):
        self.db, self.slow = db, slow_ledger

    def both(self, defined, real):
        try:
            defined()
        except slow.RefusedError as refusal:
            before = Path(self.db).read_bytes()
            with pytest.raises(zooaudit.AuditError, match=str(refusal)):
                real()
            assert Path(self.db).read_bytes() == before
        else:
            real()

    def set_cohort(self, campaign, size):
        is_growth = campaign in self.slow.cohorts
        cohort = self.slow.cohorts[campaign] = CAMPAIGNS[campaign][:size]
        Path("campaign.toml").write_text(TOML.format(campaign))
        Path("gold.csv").write_text(as_csv([["id", "label", "crowd"], *(subject[:3] for subject in cohort)]))
        votes = ([subject.name, label] for subject in cohort for label in subject.volunteers)
        Path("volunteers.csv").write_text(as_csv([["id", "label"], *votes]))
        print(f"# campaign {campaign} has {len(cohort)} subjects")
        command(zooaudit.record_campaign, ".", db=self.db)
        if is_growth:
            command(zooaudit.recompute, campaign, accept=True, db=self.db)

    def record(self, run):
        run = replace(run, continuations=0)
        files = [written(file) for _, file in run.dated_files]
        stated = {"name": run.name, "model": run.model, "date": date(run.day), "entrant": run.entrant}
        stated |= {"settings": dict(run.settings), "attach": [run.prompt] if run.prompt else []}
        self.both(
            lambda: self.slow.record(run),
            lambda: command(zooaudit.record_run, run.campaign, files, **stated, as_is=True, db=self.db),
        )

    def continue_run(self, run, day, file, time, stated):
        options = {"continues": run.name, "date": date(day), "settings": stated, "as_is": True, "db": self.db}
        self.both(
            lambda: self.slow.continue_run(run.name, day, file, time, stated),
            lambda: command(zooaudit.record_run, run.campaign, written(file), **options),
        )

    def retract(self, run):
        self.slow.retract(run.name)
        command(zooaudit.retract, run.name, reason="A mistake", db=self.db)

    def board(self, db, named=(), count_all=False):
        """The real leaderboard in the definition's terms: an entrant is its runs, and a run is its files."""

        def cell(real):
            runs = frozenset(self.slow.runs[name].files for name in real.runs)
            assert len(runs) == len(real.runs)
            return slow.Cell(Fraction(real.exact), real.not_asked, runs)

        def row(real):
            cells = {name: cell(each) for name, each in real.campaigns.items() if each}
            return slow.Row(real.overall and Fraction(real.overall.exact), frozendict(cells))

        board = command(zooaudit.leaderboard, named, count_all=count_all, db=db)
        assert len({entrant.name for entrant in board.entrants}) == len(board.entrants)
        assert all((entrant.rank is None) == (entrant.overall is None) for entrant in board.entrants)
        baselines = {name: row(baseline) for name, baseline in board.baselines.items()}
        return slow.Board(board.counted, Counter(map(row, board.entrants)), baselines)

    def check_board(self, db=None, **options):
        if self.slow.runs:
            assert self.board(db or self.db, **options) == self.slow.leaderboard(**options)

    def check_summary(self, db, **options):
        """Without the subjects, a copy may refuse, or leave out a baseline. What it does give is right."""
        try:
            real, defined = self.board(db, **options), self.slow.leaderboard(**options)
        except zooaudit.AuditError as error:
            assert "this copy withholds" in str(error)
            return
        assert (real.counted, real.entrants) == (defined.counted, defined.entrants)
        for name, row in real.baselines.items():
            assert row.cells.items() <= defined.baselines[name].cells.items()
            assert row.overall in (None, defined.baselines[name].overall)

    def check_runs(self):
        for campaign in zooaudit.recompute(db=self.db).campaigns:
            assert campaign.status == "current"
            expected = {run.name: self.slow.answers(run) for run in self.slow.runs_on(campaign.name)}
            assert {name: +Counter(run.answers) for name, run in campaign.runs.items()} == expected
        for name, run in self.slow.runs.items():
            assert zooaudit.show(name, db=self.db).record.get("retried", 0) == run.retried

    def check_published(self, summary_only):
        command(zooaudit.publish, "site", summary_only=summary_only, db=self.db)
        assert zooaudit.verify(deep=True, db="site/zooaudit.db").findings == []
        check = self.check_summary if summary_only else self.check_board
        for count_all in (False, True) if self.slow.runs else ():
            check("site/zooaudit.db", count_all=count_all)


class History:
    """Draws each step from what is possible by then. Two colleagues have a copy each."""

    def __init__(self, draw):
        self.draw, self.time, self.serials = draw, 0, count()
        self.models = ["m1", "m2", "m3", "M1", "m4"][: self.pick([3, 1, 2, 5])]
        self.variety = self.pick([0, 1, 2])  # how many settings there are to differ in
        self.past = []  # every state of every run, also those withdrawn
        self.copies = [Copy("ours.db", slow.Ledger())]
        self.base = None

    def pick(self, values):
        return list(values)[self.draw(st.sampled_from(range(len(values))))]

    def rarely(self, *values, otherwise=None):
        return self.pick([otherwise] * 3 * len(values) + list(values))

    def new_file(self, keys, replies=("x", "y", "x", "y", FAILED, INVALID), kept=frozendict()):
        return File(next(self.serials), frozendict({key: kept.get(key) or self.pick(replies) for key in keys}))

    def some(self, subjects):
        return [name for name in subjects if not self.rarely(True)] or subjects[-1:]

    def description(self, day):
        stated = {"seed": self.rarely("1", "2")}
        for key in ["reasoning", "guide"][: self.variety]:
            stated[key] = self.pick(["high", "low", None, "high", "low", "medium"][: 6 if key == "reasoning" else 3])
        return {
            "model": self.pick(self.models),
            "settings": frozendict({key: value for key, value in stated.items() if value}),
            "prompt": self.pick([None, PROMPTS[day % 2]]),
            "entrant": self.rarely("team"),
        }

    def day(self):
        """Time passes, but some runs are recorded late."""
        return 1 + self.time // 2 if self.pick([True, False]) else self.pick(range(1, 2 + self.time // 2))

    def lacking(self, copy, run):
        return [subject.name for subject in copy.slow.cohorts[run.campaign] if run.lacks(subject.name)]

    def rest_of(self, run, subjects):
        repeats = {repeat for _, repeat in run.replies}
        return self.new_file([(name, repeat) for name in subjects for repeat in sorted(repeats)], kept=run.finished)

    def add_campaign(self, copy):
        if new := [name for name in CAMPAIGNS if name not in copy.slow.cohorts]:
            copy.set_cohort(new[0], FIRST_COHORT)

    def grow(self, copy):
        campaign = self.pick(copy.slow.cohorts)
        size = len(copy.slow.cohorts[campaign])
        if size < len(SUBJECTS) and all(len(other.slow.cohorts.get(campaign, ())) <= size for other in self.copies):
            copy.set_cohort(campaign, size + self.pick([1, 2]))

    def run(self, copy):
        campaign, day, repeats = self.pick(copy.slow.cohorts), self.day(), self.rarely(2, otherwise=1)
        subjects = self.some([subject.name for subject in copy.slow.cohorts[campaign]])
        file = self.new_file([(name, repeat) for name in subjects for repeat in range(repeats)])
        run = Run(f"r{self.time}", campaign, dated_files=((day, file),), time=self.time, **self.description(day))
        if (failed := [name for name in subjects if run.lacks(name)]) and self.rarely(True):
            run = replace(run, dated_files=((day, file), (day, self.rest_of(run, failed))))
        copy.record(run)

    def continue_run(self, copy):
        if not (unfinished := [run for run in copy.slow.runs.values() if self.lacking(copy, run)]):
            return
        run = self.pick(unfinished)
        subjects = self.some(self.lacking(copy, run))
        file = self.rest_of(run, subjects)
        slip = self.rarely("repeats a reply", "replaces a reply", "has another setting", "is a new run")
        stated = {"reasoning": "other"} if slip == "has another setting" and "reasoning" in run.settings else {}
        if slip in ("repeats a reply", "replaces a reply") and run.finished:
            name, repeat = min(run.finished)
            file = self.rest_of(run, sorted({*subjects, name}))
            if slip == "replaces a reply":
                file = file._replace(replies=file.replies | {(name, repeat): "xy"[run.finished[name, repeat] == "x"]})
        day = max(self.day(), *(day for day, _ in run.dated_files))
        if slip == "is a new run":
            copy.record(replace(run, name=f"r{self.time}", dated_files=((run.day, file),), time=self.time))
            return
        for each in self.copies if self.rarely(True) else [copy]:
            if each.slow.runs.get(run.name) == run and self.fits(each, run.campaign, [file]):
                each.continue_run(run, day, file, self.time, stated)

    def fits(self, copy, campaign, files):
        cohort = {subject.name for subject in copy.slow.cohorts.get(campaign, ())}
        return all(file.subjects <= cohort for file in files)

    def retract(self, copy):
        if copy.slow.runs:
            copy.retract(self.pick(copy.slow.runs.values()))

    def record_again(self, copy):
        if not (possible := [run for run in self.past if self.fits(copy, run.campaign, run.files)]):
            return
        run = self.pick(possible)
        if self.pick([False, True]) and run.name in copy.slow.runs:
            copy.retract(copy.slow.runs[run.name])
        is_free = run.name not in copy.slow.runs
        name = run.name if is_free and self.pick([True, False]) else f"r{self.time}"
        day = self.day() if self.rarely(True) else None
        described = self.description(day) if day else {}
        files = tuple((day or run.day, file) for _, file in run.dated_files)
        copy.record(replace(run, name=name, dated_files=files, time=self.time, **described))

    def share(self, _):
        """Make the colleague's copy, or merge the two in both directions."""
        ours, *others = self.copies
        if not others:
            command(zooaudit.merge, ours.db, db="theirs.db")
            self.copies.append(Copy("theirs.db", ours.slow.copy()))
            ours.slow, self.base = ours.slow.copy(), ours.slow.copy()
            return
        (theirs,) = others
        try:
            merged = ours.slow.merged(theirs.slow, self.base)
        except slow.UndefinedError:
            return
        except slow.RefusedError as conflict:
            for into, source in [(ours, theirs), (theirs, ours)]:
                with pytest.raises(zooaudit.AuditError, match=str(conflict)):
                    command(zooaudit.merge, source.db, db=into.db)
            return
        shutil.copy(ours.db, "ours-before.db")
        for into, source in [(ours, theirs.db), (theirs, "ours-before.db")]:
            command(zooaudit.merge, source, db=into.db)
            command(zooaudit.recompute, accept=True, db=into.db)
            into.slow = merged.copy()
            into.check_board()
        self.base = merged

    def step(self, do):
        self.time += 1
        copy = self.pick(self.copies)
        do(self, copy)
        self.past += [run for run in copy.slow.runs.values() if run not in self.past]
        if self.rarely(True):
            copy.check_board()

    def begin(self):
        for _ in range(self.pick([1, 2, 3])):
            self.add_campaign(self.copies[0])

    def end(self):
        if self.base:
            self.step(History.share)
        copy = self.pick(self.copies)
        copy.check_runs()
        copy.check_board()
        copy.check_board(count_all=True)
        if with_runs := [name for name in copy.slow.cohorts if copy.slow.runs_on(name)]:
            copy.check_board(named=self.some(with_runs)[:2])
        assert zooaudit.verify(deep=True, db=copy.db).findings == []
        if scope := self.rarely("standard", "summary"):
            copy.check_published(summary_only=scope == "summary")

    STEPS = (*[run] * 6, *[continue_run] * 4, *[grow, record_again, share] * 2, add_campaign, retract)


@contextmanager
def a_history(folder, draw):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for name in PROMPTS:
            Path(name).write_text(name)
        history = History(draw)
        clock = SimpleNamespace(now=lambda zone: datetime(2026, 11, 1, 0, 0, history.time, tzinfo=zone))
        patch.setattr("zooaudit.ledger.datetime", clock)  # a second for each step
        yield history
    shutil.rmtree(folder)


@settings(max_examples=300 if SOAK else 7, phases=[Phase.generate])  # shrinking would take minutes
@given(st.data())
def test_the_leaderboard_is_its_definition_after_any_history(tmp_path_factory, capsys, data):
    capsys.readouterr()  # forget the history before
    with a_history(tmp_path_factory.mktemp("history"), data.draw) as history:
        history.begin()
        for do in data.draw(st.lists(st.sampled_from(History.STEPS), min_size=16, max_size=24)):
            history.step(do)
        history.end()
