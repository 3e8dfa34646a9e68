"""The command line: options in, lines out. The logic is in the functions of the package."""

import atexit
import gc
import io
import signal
import sys
import traceback

from zooaudit.cli import checking, recording, sharing  # noqa: F401  (each adds its commands)
from zooaudit.cli.app import app


def main() -> None:
    gc.set_threshold(100_000)  # commands make millions of small objects, and hardly any cycles
    atexit.register(gc.freeze)  # nor are they worth collecting on the way out
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl-C
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="zooaudit")
    except Exception:
        # Python would exit with 1, which here means that something was checked and does not hold.
        traceback.print_exc()
        print("zooaudit: this is a fault in zooaudit. Please report it, with the lines above.", file=sys.stderr)
        sys.exit(2)
