"""The whole story, on the synthetic samples."""

import shutil
import tempfile
from pathlib import Path

from zooaudit import files
from zooaudit.audit.archives.check import check
from zooaudit.audit.archives.verdicts import CheckResult
from zooaudit.audit.figures.recompute import CampaignFigures, recompute
from zooaudit.audit.history.log import log
from zooaudit.audit.leaderboard.leaderboard import leaderboard
from zooaudit.audit.leaderboard.results import Leaderboard
from zooaudit.audit.outcome import Outcome
from zooaudit.audit.record.archive import record_archive
from zooaudit.audit.record.campaign import record_campaign
from zooaudit.audit.record.run import RecordedRun, record_run
from zooaudit.audit.verification.verify import Verification, verify
from zooaudit.errors import AuditError, os_errors
from zooaudit.files import StrPath
from zooaudit.publishing.report.render import report
from zooaudit.support import bundled

MODEL = "synthetic-model"
SETTINGS = {"access": "direct API", "tutorial": "given", "reasoning": "low", "field_guide": "off"}
RIVALS = {  # by result file: the model and its reasoning, which makes two entrants of the large one
    "synthetic-large-low": ("synthetic-large", "low"),
    "synthetic-large-high": ("synthetic-large", "high"),
    "synthetic-medium": ("synthetic-medium", "low"),
    "synthetic-small": ("synthetic-small", "low"),
    "synthetic-counter": ("synthetic-counter", "low"),
}


class Demo(Outcome, frozen=True):
    ledger: str
    run: RecordedRun
    revision: CampaignFigures
    archive: CheckResult
    leaderboard: Leaderboard
    verification: Verification
    reports: list[str]


def _record_sample(folder: Path, db: Path) -> RecordedRun:
    name = record_campaign(folder, db=db).name
    results, prompt = folder / "run" / f"{name}-results.jsonl", folder / "run" / "prompt.txt"
    run = record_run(
        name,
        results,
        model=MODEL,
        date="2026-10-01",
        name=f"{name}-2026-10-01",
        settings=SETTINGS,
        attach=[prompt],
        db=db,
    )
    assert isinstance(run, RecordedRun)
    return run


def _record_rivals(campaign: str, db: Path) -> None:
    for day, (file, (model, reasoning)) in enumerate(RIVALS.items(), 16):
        results, date = bundled.CAMPAIGNS / campaign / "rivals" / f"{file}.jsonl", f"2026-10-{day}"
        if results.exists():
            name, settings = f"{campaign}-{file.removeprefix('synthetic-')}", SETTINGS | {"reasoning": reasoning}
            record_run(campaign, results, model=model, date=date, name=name, settings=settings, db=db)


def demo(directory: StrPath = "zooaudit-demo") -> Demo:
    """Build `directory`/zooaudit.db from the samples, with reports beside it. Safe to repeat."""
    ledger, penguins = Path(directory, "zooaudit.db"), bundled.CAMPAIGNS / "penguinwatch"
    if not penguins.is_dir():
        raise AuditError("This zooaudit came with a site or a bag, and has no samples. Install it from its source.")
    # The story is told on a scratch ledger: on one that has heard it, nothing would be stale.
    with os_errors(directory), tempfile.TemporaryDirectory(prefix="zooaudit-") as scratch:
        db, early = Path(scratch, ledger.name), Path(scratch, "penguinwatch")
        for path in filter(Path.is_file, penguins.rglob("*")):
            copy = early / path.relative_to(penguins)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes())
        (early / "campaign.toml").write_bytes((penguins / "campaign.toml").read_bytes().rpartition(b"[[rules]]")[0])
        run = _record_sample(early, db)
        _record_sample(bundled.CAMPAIGNS / "synaptic", db)
        record_campaign(penguins, db=db)
        (revision,) = recompute("penguinwatch", accept=True, reason="The rule was revised", db=db).campaigns
        archive = record_archive(penguins / "archive-2026-10-15.zip", date="2026-10-15", db=db)
        held = check(archive.id, run.id, db=db)
        for campaign in ("penguinwatch", "synaptic"):
            _record_rivals(campaign, db)

        if not ledger.exists():
            with db.open("rb") as built, files.writing(ledger, private=True) as target:
                shutil.copyfileobj(built, target)
        elif run.id not in {entry.id for entry in log(db=ledger).entries}:
            raise AuditError(f"{ledger} is not the demo's ledger, so it is left alone. Name another folder.")
    reports = {
        Path(directory, f"{name}.{kind}"): name for name in ("penguinwatch", "synaptic") for kind in ("html", "md")
    }
    for path, name in reports.items():
        report(name, path, db=ledger)
    board, verification = leaderboard(db=ledger), verify(db=ledger)
    is_ok = held.ok and verification.ok
    return Demo(str(ledger), run, revision, held, board, verification, list(map(str, reports)), ok=is_ok)
