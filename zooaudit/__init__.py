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
    "compare",
    "demo",
    "diff",
    "explain",
    "export",
    "forget",
    "init",
    "leaderboard",
    "log",
    "merge",
    "publish",
    "recompute",
    "record_archive",
    "record_campaign",
    "record_run",
    "report",
    "retract",
    "serve",
    "show",
    "table",
    "verify",
]

if TYPE_CHECKING:
    from zooaudit.audit.archives.check import check
    from zooaudit.audit.comparison.compare import compare
    from zooaudit.audit.figures.baselines_file import baselines
    from zooaudit.audit.figures.diff import diff
    from zooaudit.audit.figures.explain import explain
    from zooaudit.audit.figures.recompute import recompute
    from zooaudit.audit.history.log import log
    from zooaudit.audit.history.show import cat, show
    from zooaudit.audit.leaderboard.leaderboard import leaderboard
    from zooaudit.audit.record.archive import record_archive
    from zooaudit.audit.record.campaign import record_campaign
    from zooaudit.audit.record.init import init
    from zooaudit.audit.record.retract import retract
    from zooaudit.audit.record.run import record_run
    from zooaudit.audit.team.forget import forget
    from zooaudit.audit.team.merge import merge
    from zooaudit.audit.verification.checkpoint import checkpoint
    from zooaudit.publishing.bag import export
    from zooaudit.publishing.demo import demo
    from zooaudit.publishing.report.render import report
    from zooaudit.publishing.site.publish import publish, serve
    from zooaudit.publishing.tables import table
    from zooaudit.publishing.verify import verify
else:
    _MODULES = {
        "baselines": "audit.figures.baselines_file",
        "cat": "audit.history.show",
        "check": "audit.archives.check",
        "checkpoint": "audit.verification.checkpoint",
        "compare": "audit.comparison.compare",
        "demo": "publishing.demo",
        "diff": "audit.figures.diff",
        "explain": "audit.figures.explain",
        "export": "publishing.bag",
        "forget": "audit.team.forget",
        "merge": "audit.team.merge",
        "init": "audit.record.init",
        "leaderboard": "audit.leaderboard.leaderboard",
        "log": "audit.history.log",
        "publish": "publishing.site.publish",
        "recompute": "audit.figures.recompute",
        "record_archive": "audit.record.archive",
        "record_campaign": "audit.record.campaign",
        "record_run": "audit.record.run",
        "report": "publishing.report.render",
        "retract": "audit.record.retract",
        "serve": "publishing.site.publish",
        "show": "audit.history.show",
        "table": "publishing.tables",
        "verify": "publishing.verify",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'zooaudit' has no attribute {name!r}")
        return getattr(import_module(f"zooaudit.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
