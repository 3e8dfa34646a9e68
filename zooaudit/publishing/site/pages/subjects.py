"""The list of a campaign's subjects, for all runs together or for one."""

from .campaigns import WITHDRAWN
from .visit import Context, NoSuchPage, Page, Visit
from .words import folded

SORTS = ("position", "volunteer_score", "model_score", "difference", "disagreement", "items")
_GRID = 20  # steps from 0 to 1 in the scatter plot, which so has the same size for any cohort

# Equal scores must differ by 0, though one is a mean of floats.
_LISTED = """
    SELECT id, name, position, reference, items, volunteer_score, model_score,
        round(model_score - volunteer_score, 12) AS difference,
        round(abs(coalesce(model_score - volunteer_score, 1 - coalesce(model_score, volunteer_score))), 12)
            AS disagreement
    FROM ({})
"""
_ALL_RUNS = "SELECT * FROM subjects WHERE campaign = :campaign"
_ONE_RUN = """
    SELECT s.id, name, position, reference, items, volunteer_score, round(score, 12) AS model_score
    FROM {} CROSS JOIN subjects s ON s.id = subject
"""


def run_scores(visit: Visit, run: str) -> str:
    """The name of a temporary table with a row for each subject that the run was asked."""
    found = visit.execute("SELECT id FROM runs WHERE campaign = :campaign AND name = :run", run=run).fetchone()
    if not found:
        raise NoSuchPage("There is no such run.")
    table = f"run_{found[0]:d}"
    visit.execute(
        f"CREATE TEMP TABLE IF NOT EXISTS {table} AS SELECT subject, avg(score) AS score,"
        " group_concat(exact) AS exacts FROM answers WHERE run = :run GROUP BY subject",
        run=found[0],
    )
    return table


def listed(visit: Visit) -> str:
    """The name of a temporary table with every row of the list."""
    run, (first, last) = visit.argument("run"), visit.campaign["subject_ids"]
    source = run_scores(visit, run) if run else f"subjects_{first:d}_{last:d}"
    rows = _LISTED.format(_ONE_RUN.format(source) if run else _ALL_RUNS)
    visit.execute(f"CREATE TEMP TABLE IF NOT EXISTS list_of_{source} AS {rows}")
    return f"list_of_{source}"


def _scatter(visit: Visit, table: str) -> Context | None:
    cells = visit.execute(
        f"SELECT round(volunteer_score * {_GRID}) / {_GRID}, round(model_score * {_GRID}) / {_GRID}, count(*),"
        f" sum(difference > 0), sum(difference < 0) FROM {table} WHERE difference NOT NULL GROUP BY 1, 2"
    ).fetchall()
    if not cells:
        return None
    total, above, below = (sum(column) for column in list(zip(*cells, strict=True))[2:])
    return {"cells": [cell[:3] for cell in cells], "above": above, "below": below, "level": total - above - below}


def subjects(visit: Visit) -> Page:
    if visit.is_withdrawn:
        return WITHDRAWN
    table, run, q = listed(visit), visit.argument("run"), visit.argument("q")
    scatter, asked = _scatter(visit, table), {key: visit.argument(key) for key in ("run", "q", "sort", "order")}
    if (sort := asked["sort"]) in SORTS:
        order = "up" if asked["order"] == "up" else "down"
    else:
        sort, order = ("difference", "up") if run and scatter else ("disagreement", "down")
        asked |= {"sort": "", "order": ""}
    matching = f"FROM {table} WHERE :q = '' OR instr(folded(name), :q)"
    ordering = f"ORDER BY {sort} {'ASC' if order == 'up' else 'DESC'} NULLS LAST, id"
    context = {
        "current": "subjects",
        "runs": [name for (name,) in visit.execute("SELECT name FROM runs WHERE campaign = :campaign ORDER BY id")],
        "total": visit.execute(f"SELECT count(*) {matching}", q=folded(q.strip())).fetchone()[0],
        "scatter": scatter,
        "asked": asked,
        "sort": sort,
        "order": order,
        "in_words": visit.answers.in_words,
        "with_query": lambda **changes: visit.link("campaign", visit.name, "subjects", **asked | changes),
    }
    return Page("subjects", context | visit.paginate(f"SELECT * {matching} {ordering}", q=folded(q.strip())))
