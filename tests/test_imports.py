"""What a command loads, and that none relies on when."""

import subprocess
import sys
from urllib.request import urlopen

import pytest
from support import ROOT, serving

ARCHIVE = ROOT / "campaigns" / "penguinwatch" / "archive-2026-10-15.zip"


def started_with(option, *arguments):
    done = subprocess.run([sys.executable, "-X", option, "-m", "zooaudit", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.mark.parametrize("command", [["--help"], ["log"], ["verify"], ["check", ARCHIVE, "penguinwatch-2026-10-01"]])
def test_a_quick_command_loads_no_heavy_library(demo, command):
    loaded = {line.rpartition("|")[2].strip() for line in started_with("importtime", *command).stderr.splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {"numpy", "polars", "scipy", "jinja2", "rich"}


def test_the_commands_work_if_every_import_is_lazy(project):
    assert started_with("lazy_imports=all", "--help").stdout.split() == started_with("utf8", "--help").stdout.split()
    started_with("lazy_imports=all", "demo", "archive")
    started_with("lazy_imports=all", "publish", "site")
    assert started_with("lazy_imports=all", "leaderboard").stdout == project.cli("leaderboard").stdout
    project.ok("verify", "--deep", "site")
    with serving(project.db, [sys.executable, "-X", "lazy_imports=all", "-m", "zooaudit"]) as url, urlopen(url) as page:
        assert b"Leaderboard" in page.read()
