"""An audit and provenance archive for benchmarks that compare AI models with citizen-science volunteers.

Each command is a function here. They load on first use, so that a quick one never pays for a heavy one.
"""

from zooaudit.errors import AuditError, DamageError
lazy from zooaudit.audit.archives.check import check
lazy from zooaudit.audit.comparison.compare import compare
lazy from zooaudit.audit.figures.baselines_file import baselines
lazy from zooaudit.audit.figures.diff import diff
lazy from zooaudit.audit.figures.explain import explain
lazy from zooaudit.audit.figures.recompute import recompute
lazy from zooaudit.audit.history.log import log
lazy from zooaudit.audit.history.show import cat, show
lazy from zooaudit.audit.leaderboard.leaderboard import leaderboard
lazy from zooaudit.audit.record.archive import record_archive
lazy from zooaudit.audit.record.campaign import record_campaign
lazy from zooaudit.audit.record.init import init
lazy from zooaudit.audit.record.retract import retract
lazy from zooaudit.audit.record.run import record_run
lazy from zooaudit.audit.team.forget import forget
lazy from zooaudit.audit.team.merge import merge
lazy from zooaudit.audit.verification.checkpoint import checkpoint
lazy from zooaudit.ledger import Handle
lazy from zooaudit.publishing.bag import export
lazy from zooaudit.publishing.demo import demo
lazy from zooaudit.publishing.report.render import report
lazy from zooaudit.publishing.site.publish import publish, serve
lazy from zooaudit.publishing.tables import table
lazy from zooaudit.publishing.verify import verify

__all__ = [
    "AuditError",
    "DamageError",
    "Handle",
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
