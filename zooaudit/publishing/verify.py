"""`verify`, of a ledger or of a published folder."""

from copy import replace
from pathlib import Path

from zooaudit.audit.verification import verify as database
from zooaudit.audit.verification.verify import Verification
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
lazy from zooaudit.publishing.site_check import verify_site

_PAGES = "Only the database was checked, not a site's pages. `zooaudit verify SITE` checks every file of its folder."


def verify(
    site: StrPath | None = None,
    *,
    deep: bool = False,
    checkpoint: StrPath | None = None,
    template: StrPath | None = None,
    run_code: bool = False,
    db: StrPath | None = None,
) -> Verification:
    """Check every hash, link and table. `deep` also re-reads the originals and recounts the figures.

    With `site`, check the database in that folder, and then every file of the folder against it.
    """
    if site is not None:
        if db is not None:
            raise AuditError(f"{site} is checked against the database inside it. Leave out --db.")
        return verify_site(Path(site), deep, checkpoint, template, run_code)
    if template is not None or run_code:
        raise AuditError("--template and --run-code say how a site was made. Name its folder: `zooaudit verify SITE`.")
    result = database.verify(deep=deep, checkpoint=checkpoint, db=db)
    return replace(result, notes=[*result.notes, _PAGES]) if result.published else result
