"""Who competes: a model, split by the settings in which its runs on any one campaign differ."""

import re
from collections import defaultdict

from zooaudit.answers import fold
from zooaudit.ledger import History
from zooaudit.records import Run

# These say when or how often a model was asked, and not how.
_INCIDENTAL = re.compile(r"(.*[ _.-])?(seeds?|dates?|epochs?)|repeats|last_reply|stated_model")


def _settings(run: Run) -> dict[str, str]:
    return {fold(key): value for key, value in run.settings if not _INCIDENTAL.fullmatch(fold(key))}


def entrants_by_run(history: History) -> dict[tuple[str, str], str]:
    """By campaign and run. Names come from the whole ledger, so they are the same whichever campaigns are shown."""
    return history.derived(_entrants_by_run)


def _entrants_by_run(history: History) -> dict[tuple[str, str], str]:
    runs = [event.record for campaign in history.campaigns for event in history.runs[campaign].values()]
    runs.sort(key=lambda run: (run.date, run.campaign, run.name))
    together = defaultdict(list)
    for run in (run for run in runs if run.entrant is None):
        together[fold(run.model), run.campaign].append(_settings(run))
    splitting = defaultdict[str, set[str]](set)
    for (model, _), each in together.items():
        keys = set().union(*each)
        splitting[model] |= {key for key in keys if len({fold(settings.get(key, "")) for settings in each}) > 1}

    spellings: dict[str, str] = {}  # the earliest run's

    def spelled(name: str) -> str:
        return spellings.setdefault(fold(name), name)

    def name_of(run: Run) -> str:
        if run.entrant is not None:
            return run.entrant
        settings, keys = _settings(run), sorted(splitting[fold(run.model)])
        stated = ", ".join(f"{key}={settings[key]}" if settings.get(key) else f"{key} not stated" for key in keys)
        return spelled(run.model) + (f" ({stated})" if stated else "")

    return {(run.campaign, run.name): spelled(name_of(run)) for run in runs}
