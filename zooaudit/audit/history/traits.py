"""What is known of a run that could make it another than the next. Whole values are compared, shown or not."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from zooaudit.answers import fold
from zooaudit.records import LAST_REPLY, STATED_MODEL, Run
from zooaudit.spelling import canonical

MODEL = "model"
ARGUMENTS = "model_arguments"  # a harness's, which may choose the weights
PRIVATE_VERSIONS = (ARGUMENTS, "model_sha")  # a record has only their digests
_SETTING = "setting "
# These say when or how often a model was asked, and not how.
_INCIDENTAL = re.compile(rf"(.*[ _.-])?seeds?|((run|inference)[ _.-])?dates?|epochs?|repeats|{LAST_REPLY}")


class Trait(NamedTuple):
    digest: str
    shown: str | None  # None if it is private


def digest_of(value: str) -> str:
    return canonical.digest(fold(value).encode(errors="backslashreplace"))


def hidden_setting(key: str) -> str:
    """Its name in `Run.hidden`."""
    return _SETTING + key


def _trait(shown: str, digest: str | None) -> Trait:
    return Trait(digest or digest_of(shown), shown)


class Traits(NamedTuple):
    model: Trait
    version: Mapping[str, Trait]
    settings: Mapping[str, Trait]

    @classmethod
    def of(cls, run: Run) -> Traits:
        hidden = dict(run.hidden)
        version = {key: Trait(hidden[key], None) for key in PRIVATE_VERSIONS if key in hidden}
        version |= {key: _trait(shown, hidden.get(key)) for key, shown in run.version.items()}
        stated = ((key, shown) for key, shown in run.settings if shown and not _INCIDENTAL.fullmatch(fold(key)))
        settings = {fold(key): _trait(shown, hidden.get(hidden_setting(key))) for key, shown in stated}
        return cls(_trait(run.model, hidden.get(MODEL)), version, settings)

    @property
    def stated(self) -> dict[str, Trait]:
        """All but the model."""
        return {**self.settings, **self.version}

    def absence_tells(self, key: str) -> bool:
        """A run that lacks a setting was made without it. Not every file says which version of a model answered."""
        return key in self.settings and key != STATED_MODEL


def known_differences(earlier: Run, later: Run) -> Iterator[str]:
    """In words. What only one of them states is not known to differ."""
    ours, theirs = ({MODEL: each.model} | each.stated for each in map(Traits.of, (earlier, later)))
    for key in (key for key in ours if key in theirs and ours[key].digest != theirs[key].digest):
        was, now = ours[key].shown, theirs[key].shown
        yield f"{key} is {now!r}, not {was!r}" if was != now else f"{key} is another" + f" {was!r}" * bool(was)
    if earlier.attachments and later.attachments and earlier.attachments != later.attachments:
        yield "the prompt or another attachment is not the same"
    if later.entrant is not None and fold(later.entrant) != fold(earlier.entrant or ""):
        yield f"the entrant is {later.entrant!r}" + f", not {earlier.entrant!r}" * bool(earlier.entrant)
