"""An audit and provenance archive for benchmarks that compare AI models with citizen-science volunteers.

Each command is a function here. They load on first use, so that a quick one never pays for a heavy one.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from zooaudit.errors import AuditError, DamageError

__all__ = [
    "AuditError",
    "DamageError",
    "baselines",
    "cat",
    "check",
    "checkpoint",
    "demo",
    "diff",
    "explain",
    "export",
    "init",
    "log",
    "publish",
    "recompute",
    "record_archive",
    "record_campaign",
    "record_run",
    "report",
    "retract",
    "serve",
    "show",
    "verify",
]

if TYPE_CHECKING:
    from zooaudit.audit.artifact import baselines
    from zooaudit.audit.check import check
    from zooaudit.audit.checkpoint import checkpoint
    from zooaudit.audit.diff import diff
    from zooaudit.audit.explain import explain
    from zooaudit.audit.history import cat, log, retract, show
    from zooaudit.audit.init import init
    from zooaudit.audit.recompute import recompute
    from zooaudit.audit.record_archive import record_archive
    from zooaudit.audit.record_campaign import record_campaign
    from zooaudit.audit.record_run import record_run
    from zooaudit.audit.verify import verify
    from zooaudit.publishing.demo import demo
    from zooaudit.publishing.export import export
    from zooaudit.publishing.report import report
    from zooaudit.publishing.site import publish, serve
else:
    # Every other function is in audit/, in a module of its own name.
    _MODULES = {
        "baselines": "audit.artifact",
        **dict.fromkeys(("cat", "log", "retract", "show"), "audit.history"),
        **dict.fromkeys(("publish", "serve"), "publishing.site"),
        **{name: f"publishing.{name}" for name in ("demo", "export", "report")},
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'zooaudit' has no attribute {name!r}")
        return getattr(import_module(f"zooaudit.{_MODULES.get(name, f'audit.{name}')}"), name)

    def __dir__() -> list[str]:
        return __all__
