"""Who competes. Runs are averaged only if nothing is known to differ between them, or if they have one `entrant`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from zooaudit.answers import fold
from zooaudit.audit.history.traits import ARGUMENTS, Trait, Traits
from zooaudit.ledger import History
from zooaudit.records import Run

type Model = tuple[str, str | None]  # the digests of its name, and of the arguments that choose its weights


class Identity(NamedTuple):
    """What tells an entrant from all others."""

    model: str
    values: frozenset[tuple[str, str | None]] = frozenset()  # of what splits the model: a digest, or None for no value
    prompt: tuple[str, int] | None = None  # a later prompt's campaign, and its number there

    def serves(self, entrant: Identity) -> bool:
        is_open = self.prompt is None and entrant.prompt is None and self.model == entrant.model
        return self == entrant or (is_open and self.values <= entrant.values)


class Team(NamedTuple):
    """The runs on one campaign that are averaged."""

    identity: Identity
    runs: list[Run]  # the earliest first


class _Known(NamedTuple):
    run: Run
    traits: Traits
    stated: dict[str, Trait]

    def value(self, key: str) -> str | None:
        return self.stated[key].digest if key in self.stated else None


def _values(runs: Iterable[_Known], key: str) -> set[str]:
    return {value for each in runs if (value := each.value(key))}


def _differing(runs: list[_Known]) -> set[str]:
    def differs(key: str) -> bool:
        is_lacking = any(each.traits.absence_tells(key) for each in runs) and not all(key in e.stated for e in runs)
        return is_lacking or len(_values(runs, key)) > 1

    return set(filter(differs, {key for each in runs for key in each.stated}))


def _by_settings(model: str, runs: list[_Known]) -> Iterator[tuple[Identity, list[_Known]]]:
    """A campaign on which a key does not split the model leaves it open, unless it has another entrant's value."""
    by_campaign = defaultdict[str, list[_Known]](list)
    for each in runs:
        by_campaign[each.run.campaign].append(each)
    splitting = {campaign: _differing(there) for campaign, there in by_campaign.items()}
    taken = defaultdict[str, set[str]](set)  # by key, the values that name an entrant
    for campaign, keys in splitting.items():
        for key in keys:
            taken[key] |= _values(by_campaign[campaign], key)
    for key in {key for each in runs for key in each.traits.version}:  # other weights are another model anywhere
        if len(values := _values(runs, key)) > 1:
            taken[key] = values
    for campaign, there in by_campaign.items():
        keys, teams = splitting[campaign], defaultdict[Identity, list[_Known]](list)
        shared = {(key, value) for key in taken.keys() - keys for value in _values(there, key) & taken[key]}
        for each in there:
            teams[Identity(model, frozenset(shared | {(key, each.value(key)) for key in keys}))].append(each)
        yield from teams.items()


def _by_prompt(identity: Identity, runs: list[_Known]) -> Iterator[tuple[Identity, list[_Known]]]:
    """The earliest prompt keeps the name, and has the runs whose prompt is not known."""
    prompts = list(dict.fromkeys(tuple(each.run.attachments) for each in runs if each.run.attachments))
    teams = defaultdict[int, list[_Known]](list)
    for each in runs:
        teams[prompts.index(tuple(each.run.attachments)) + 1 if each.run.attachments else 1].append(each)
    for number, team in teams.items():
        yield identity._replace(prompt=(team[0].run.campaign, number) if number > 1 else None), team


def _details(identity: Identity, runs: list[_Known]) -> list[str]:
    """`runs` are all of the model's, so that one value has one spelling."""
    details = []
    for key, value in sorted(identity.values, key=lambda each: each[0]):
        stated = [each.stated[key] for each in runs if key in each.stated]
        if stated[0].shown is not None:
            shown = next((trait.shown for trait in stated if trait.digest == value), None)
            details.append(f"{key} not stated" if shown is None else f"{key}={shown}")
    return details + ([f"prompt {identity.prompt[1]} on {identity.prompt[0]}"] if identity.prompt else [])


def _names(firsts: dict[Identity, Run], by_model: dict[str, list[_Known]]) -> dict[Identity, str]:
    """Those that would look alike are told apart by their first runs."""
    details = {identity: _details(identity, by_model[identity.model]) for identity in firsts}

    def named(identity: Identity, *more: str) -> str:
        words = ", ".join([*details[identity], *more])
        return by_model[identity.model][0].run.model + f" ({words})" * bool(words)

    names = {identity: named(identity) for identity in firsts}
    for spelling in ("run {0.name}", "run {0.campaign}/{0.name}", "number {1}"):
        times = Counter(map(fold, names.values()))
        for number, (identity, run) in enumerate(firsts.items(), 1):
            if times[fold(names[identity])] > 1:
                names[identity] = named(identity, spelling.format(run, number))
    return names


@dataclass(frozen=True)
class Field:
    """All who compete in a ledger. Their names are the same whichever campaigns are shown."""

    teams: dict[str, dict[str, Team]]  # by campaign, then name
    names: dict[tuple[str, str], str]  # of each run's team, by campaign and run
    models: dict[tuple[str, str], Model]  # likewise

    @classmethod
    def of(cls, runs: Sequence[Run]) -> Field:
        """The runs are in the order in which they were made."""
        known = [_Known(run, traits := Traits.of(run), traits.stated) for run in runs]
        place = {(run.campaign, run.name): at for at, run in enumerate(runs)}
        by_model, unnamed = defaultdict[str, list[_Known]](list), defaultdict[str, list[_Known]](list)
        for each in known:
            by_model[each.traits.model.digest].append(each)
            if each.run.entrant is None:
                unnamed[each.traits.model.digest].append(each)
        found = {
            (each.run.campaign, each.run.name): identity
            for model, own in unnamed.items()
            for alike in _by_settings(model, own)
            for identity, team in _by_prompt(*alike)
            for each in team
        }
        firsts: dict[Identity, Run] = {}
        for key in sorted(found, key=place.__getitem__):
            firsts.setdefault(found[key], runs[place[key]])
        spelled = _names(firsts, unnamed)
        by_name = {fold(name): identity for identity, name in spelled.items()}
        field = cls(defaultdict(dict), {}, {})
        for run in runs:
            key = run.campaign, run.name
            if run.entrant is not None:
                found[key] = by_name.setdefault(fold(run.entrant), Identity(f"entrant {fold(run.entrant)}"))
                spelled.setdefault(found[key], run.entrant)
            field.names[key] = spelled[found[key]]
            field.teams[run.campaign].setdefault(field.names[key], Team(found[key], [])).runs.append(run)
        for model, own in by_model.items():
            has_weights = len(_values(own, ARGUMENTS)) > 1
            field.models.update(
                {(e.run.campaign, e.run.name): (model, e.value(ARGUMENTS) if has_weights else None) for e in own}
            )
        return field

    def entrants(self, campaigns: Collection[str]) -> dict[str, dict[str, str]]:
        """Those of a leaderboard over these campaigns, each with the name of its team on those that it has."""
        by_model = defaultdict[str, list[tuple[str, str, Identity]]](list)
        for campaign in campaigns:
            for name, team in self.teams.get(campaign, {}).items():
                by_model[team.identity.model].append((campaign, name, team.identity))
        found = {}
        for teams in by_model.values():
            teams.sort(key=lambda each: len(each[2].values))  # so that the closest fit has the last word
            identities = {identity: name for _, name, identity in teams}
            for identity, name in identities.items():
                if not any(identity.serves(other) for other in identities if other != identity):
                    found[name] = {campaign: team for campaign, team, own in teams if own.serves(identity)}
        return dict(sorted(found.items()))

    @cached_property
    def model_names(self) -> dict[Model, str]:
        """Models that would look alike go by the names of their first teams."""
        firsts: dict[Model, Run] = {}
        for run in (run for teams in self.teams.values() for team in teams.values() for run in team.runs):
            firsts.setdefault(self.models[run.campaign, run.name], run)
        times = Counter(fold(run.model) for run in firsts.values())
        return {
            model: self.names[run.campaign, run.name] if times[fold(run.model)] > 1 else run.model
            for model, run in firsts.items()
        }

    @property
    def averaged(self) -> set[frozenset[tuple[str, str]]]:
        """The runs of each entrant."""
        return {
            frozenset(
                (campaign, run.name) for campaign, team in teams.items() for run in self.teams[campaign][team].runs
            )
            for teams in self.entrants(list(self.teams)).values()
        }


def runs_in_order(history: History) -> list[Run]:
    """By their dates, and within a day by when they were first recorded."""
    events = [event for campaign in history.campaigns for event in history.runs[campaign].values()]
    first_time = {event: history.latest[history.readings_of(event)[-1]].time for event in events}
    events.sort(key=lambda event: (event.record.date, first_time[event], event.record.campaign, event.record.name))
    return [event.record for event in events]


def _field_of(history: History) -> Field:
    return Field.of(runs_in_order(history))


def field_of(history: History) -> Field:
    return history.derived(_field_of)
