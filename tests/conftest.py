import os
import shutil
from pathlib import Path

import pytest
from support import Project

import zooaudit


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty folder to work in, with the ledger at its default place."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ZOOAUDIT_DB", raising=False)
    return Project(tmp_path)


@pytest.fixture
def birds(project):
    """The small counts campaign of `support`, recorded, with the run `first`."""
    project.write_birds().ok("record", "campaign", ".")
    project.record_run("run.jsonl", name="first")
    return project


@pytest.fixture(scope="session")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    zooaudit.demo(folder)
    return folder


@pytest.fixture
def demo(project, demo_folder):
    """A copy of the demo's ledger."""
    project.db.parent.mkdir()
    shutil.copy(demo_folder / "zooaudit.db", project.db)
    return project


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("ZOOAUDIT_TEST_DATA"):
        pytest.skip("ZOOAUDIT_TEST_DATA does not name a folder of real data")
    return Path(os.environ["ZOOAUDIT_TEST_DATA"])
