"""A static site with enough answers for several processes to write it. All data here is synthetic."""

import json
import re
import subprocess
import sys

import pytest
from sites import unpacked
from support import TOML, Project, as_csv

import zooaudit
from zooaudit.support import processes

SUBJECTS, RUNS = 1300, 32


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("large"))
    gold = [[f"s{n:04}", n % 4, n % 4, n % 3, 0] for n in range(SUBJECTS)]
    project.write("gold.csv", as_csv([["image", "adults", "all", "crowd adults", "crowd chicks"], *gold]))
    project.write(
        "responses.csv", as_csv([["image", "user", "adults", "chicks"], *([row[0], "v", 1, 0] for row in gold)])
    )
    project.write("campaign.toml", TOML)
    for run in range(RUNS):
        answers = ([row[0], row[1] + (n < 10 * run), 0] for n, row in enumerate(gold))
        project.write(f"runs/m{run:02}.csv", as_csv([["subject", "adults", "chicks"], *answers]))
    zooaudit.record_campaign(project.folder, db=project.db)
    zooaudit.record_run("birds", project.folder / "runs", date="2026-10-01", db=project.db)
    return project


def test_processes_write_what_one_would_and_run_no_code_of_the_callers(large, monkeypatch):
    work = large.folder / "work"
    large.write("work/pickle.py", "open('imported', 'w')")
    script = large.write(
        "script.py",
        "import zooaudit.support.processes\nzooaudit.support.processes.cores = lambda: 2\nprint('ran')\n"
        f"zooaudit.publish('site', static=True, db={str(large.db)!r})\n",
    )
    done = subprocess.run([sys.executable, script], cwd=work, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("ran\n", "")
    assert not (work / "imported").exists()

    folder = work / "site/campaign/birds"
    listed = json.loads(re.search("data-packs='(.*?)'", (folder / "subject.html").read_text("utf-8"))[1])
    packs = [[name for name, _ in unpacked(folder / "packs" / f"{stem}.js")] for _, stem in listed]
    assert len(packs) > 2
    assert [first for first, _ in listed] == [names[0] for names in packs]
    assert [name for names in packs for name in names] == [f"s{n:04}" for n in range(SUBJECTS)]
    assert {path.stem[-3:] for path in work.glob("site/charts/birds/subjects-*")} == {f"m{n:02}" for n in range(30)}

    monkeypatch.setattr(processes, "cores", lambda: 1)
    assert large.ok("verify", work / "site")["findings"] == []


def test_a_broken_template_in_another_process_is_an_ordinary_error(large, monkeypatch):
    monkeypatch.setattr(processes, "cores", lambda: 2)
    large.write("own/site/zooaudit_home.html", "\n{% if %}")
    site, template = large.folder / "broken", large.folder / "own"
    assert "zooaudit_home.html, line 2" in large.refused(
        "--db", large.db, "publish", site, "--static", "--template", template
    )
    assert not site.exists()
