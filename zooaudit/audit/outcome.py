"""What every command returns."""

import msgspec


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    """`ok` is false when something that was checked does not hold. `--json` prints these as they are."""

    ok: bool = True
