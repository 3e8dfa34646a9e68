"""What the user and the campaign say about a run's files."""

from msgspec import Struct

from zooaudit.answers import fold
from zooaudit.answers.kinds import implied_by


class Options(Struct, frozen=True):
    subject_field: str | None = None
    answer_field: str | None = None
    fields: list[str] = []  # the campaign's, which a table needs to tell answers from other columns
    channels: list[str] = []
    kinds: list[str] = []  # of the fields; without them, each has the kind that its name implies
    letters: list[str] = []  # the reference's labels, if each is a letter, and so stands for itself in a reply
    finished: list[str] = []  # unknown stop reasons that mean so
    subject_rewrite: tuple[str, str] | None = None  # a pattern and its replacement
    respelling: tuple[str, str] | None = None  # the same, applied after it, to make 7 and 7.0 one id

    def kind_of(self, field: str) -> str:
        return self.kinds[self.fields.index(field)] if self.kinds else implied_by(fold(field))
