"""`verify SITE`: build the site again from its own database, and compare. Nothing in the folder is run or rendered."""

import shutil
import tempfile
from copy import replace
from pathlib import Path

import msgspec

from zooaudit import files
from zooaudit.audit.figures.withheld import withholds_campaign
from zooaudit.audit.verification.verify import Verification, verify
from zooaudit.errors import AuditError, DamageError, listed, os_errors
from zooaudit.files import StrPath
from zooaudit.ledger import Finding, Ledger, open_ledger
from zooaudit.publishing import comparison
from zooaudit.publishing.comparison import Listing
from zooaudit.publishing.report.render import Renderer
from zooaudit.publishing.site import digests
from zooaudit.publishing.site.publish import DATABASE, current_views, write_pages
from zooaudit.publishing.stamp import STAMP, AnyStamp, Maker, Stamp, this_build
from zooaudit.spelling.wording import plural, series

_REPUBLISH = "Do not trust this site. Publish it again from the ledger."


def _refuse_other_things(site: Path, template: StrPath | None) -> None:
    if site.is_file():
        raise AuditError(f"{site} is a file. Name a site's folder, or check a ledger with `zooaudit --db FILE verify`.")
    if (site / "bagit.txt").exists() and not (site / DATABASE).exists():
        raise AuditError(
            f"{site} is a bag, and `verify` checks ledgers and sites. Check its files with a BagIt tool, or with "
            "`sha256sum -c manifest-sha256.txt` inside it. data/README.txt says how to check the history."
        )
    if not any((site / name).exists() for name in (DATABASE, STAMP, "site.json")):
        raise AuditError(f"{site} is not a site. Name a folder that `zooaudit publish` wrote.")
    if template is not None and Path(template).resolve().is_relative_to(site.resolve()):
        raise AuditError(f"--template {template} is part of what is being checked. Name your own copy of it.")


def _unchecked(site: Path, problem: str, advice: str) -> AuditError:
    """Neither damage nor a pass."""
    return AuditError(f"The database of {site} is whole, but its pages could not be checked: {problem}. {advice}")


def _other_build(site: Path, maker: Maker, problem: str) -> AuditError:
    makers = f"It says that {maker} made it, and this is {this_build()}."
    return _unchecked(site, problem, f"{makers} Verify it with that one, or publish it again.")


def _check_pages(
    site: Path, found: Listing, copy: Ledger, database: Path, template: StrPath | None, run_code: bool, notes: list[str]
) -> list[Finding]:
    if copy.publication and copy.publication.layout == 1:
        raise _unchecked(site, "zooaudit 0.1.0 made them, and they cannot be built again", "Publish it again.")
    if not found.get(STAMP):
        return list(comparison.findings({name: None for name in found if name == STAMP}, {STAMP: ""}))
    text, maker = (site / STAMP).read_bytes(), this_build()
    try:
        maker = msgspec.json.decode(text, type=AnyStamp).maker
        stamp = msgspec.json.decode(text, type=Stamp)
    except msgspec.DecodeError, UnicodeError, RecursionError:
        if maker != this_build():
            raise _other_build(site, maker, f"its {STAMP} has another form") from None
        return [comparison.altered(STAMP, "is not in the format")]

    try:
        views = current_views(copy, run_code and stamp.run_code)
    except AuditError as error:
        if maker != this_build():
            raise _other_build(site, maker, "its figures are not current for this zooaudit") from None
        why = error.what if isinstance(error, DamageError) else str(error).rstrip(".")
        return [Finding("figure-wrong", None, f"`publish` would have refused this database: {why}", _REPUBLISH)]
    withheld = [view for view in views if withholds_campaign(copy, view.name)]
    if list(stamp.measures) != [view.name for view in withheld] or not all(
        stamp.measures[view.name].fit(view, stamp.count_all) for view in withheld
    ):
        if maker != this_build():
            raise _other_build(site, maker, f"its {STAMP} has other measures")
        return [comparison.altered(STAMP, "is not of this database's campaigns")]
    if not digests.fit(stamp.sha256, copy):
        return [comparison.altered(STAMP, "is not of this database's files")]

    rebuilt = database.with_name("site")
    with files.building(rebuilt, "site") as folder:
        shutil.copyfile(database, folder / DATABASE)
        write_pages(folder, copy, views, Renderer(template if stamp.template else None), stamp, site)
    expected = comparison.listing(rebuilt)
    if differing := comparison.differing(found, expected):
        problem = f"{listed(differing)} {'differ' if differing[1:] else 'differs'} from what is built here"
        if maker != this_build():
            raise _other_build(site, maker, problem)
        lacking = {"--template DIR": stamp.template and template is None, "--run-code": stamp.run_code and not run_code}
        if options := [option for option, is_lacking in lacking.items() if is_lacking]:
            advice = "If you trust the code that this runs, add the same here."
            raise _unchecked(site, problem, f"It says that it was made with {series(options)}. {advice}")
        return list(comparison.findings(found, expected))
    notes.append(f"The site was built again from its database, and all {plural(len(found), 'file')} are the same.")
    if stamp.sha256.keys() - copy.blobs.sizes().keys():
        notes[-1] += f" The SHA-256 of withheld files was taken as given from {STAMP}."
    if withheld:
        notes.append(
            f"The subjects of {series([view.name for view in withheld])} are withheld, so these were taken as given "
            f"from {STAMP}: intervals, figures under other rules, baselines that are not stored, scores on part of the "
            "cohort, the numbers of groups and of items a subject, and what a failed claim looks like. Everything that "
            "the records hold was compared, but not recomputed."
        )
    return []


def verify_site(
    site: Path, deep: bool, checkpoint: StrPath | None, template: StrPath | None, run_code: bool
) -> Verification:
    with os_errors(site), tempfile.TemporaryDirectory(prefix="zooaudit-") as scratch:
        _refuse_other_things(site, template)
        found = comparison.listing(site)
        if not found.get(DATABASE):
            lost = comparison.findings({name: None for name in found if name == DATABASE}, {DATABASE: ""})
            return Verification(list(lost), ok=False)
        # The file alone is what readers get. In its place, SQLite would apply a journal that was put beside it.
        database = Path(shutil.copyfile(site / DATABASE, Path(scratch, DATABASE)))
        try:
            result = verify(deep=deep, checkpoint=checkpoint, db=database)
        except AuditError as error:
            raise AuditError(str(error).replace(str(database), str(site / DATABASE))) from None
        findings, notes = list(result.findings), list(result.notes)
        if findings:
            notes.append("The other files were not checked: they would be compared with a database that fails.")
        elif not result.published:
            message = f"{DATABASE} is an original ledger, with its private files, and no published copy"
            findings.append(Finding("publication-altered", None, message, "Do not serve it. Use `zooaudit publish`."))
        else:
            with open_ledger(database) as copy:
                findings += _check_pages(site, found, copy, database, template, run_code, notes)
    return replace(result, findings=findings, notes=notes, ok=not findings)
