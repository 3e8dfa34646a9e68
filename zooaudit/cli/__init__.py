"""The command line: options in, lines out. The logic is in the functions of the package."""

import atexit
import gc
import io
import os
import signal
import sys
import traceback
from pathlib import Path

from zooaudit.cli.commands import app

__all__ = ["app", "main"]


def _with_db_first(arguments: list[str]) -> list[str]:
    """--db belongs before the command, and is as often typed after it."""
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    for at, argument in enumerate(options):
        if argument.partition("=")[0] == "--db":
            end = at + (1 if "=" in argument else 2)
            return arguments[at:end] + arguments[:at] + arguments[end:] if end <= len(options) else arguments
    return arguments


def _hang_up(number: int, frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # the shell and the system each send one, and cleaning up must finish
    raise KeyboardInterrupt


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads costs more than they would save
    gc.set_threshold(100_000)  # commands make millions of small objects, and hardly any cycles
    atexit.register(gc.freeze)  # nor are they worth collecting on the way out
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        signal.signal(signal.SIGHUP, _hang_up)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # a scheduler may start us with one closed
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(_with_db_first(sys.argv[1:]), prog_name="zooaudit")
    except Exception:
        # Python would exit with 1, which here means that something was checked and does not hold.
        traceback.print_exc()
        print("zooaudit: this is a fault in zooaudit. Please report it, with the lines above.", file=sys.stderr)
        sys.exit(2)
