import gc
import json
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import jinja2
import pytest
from hypothesis import HealthCheck, settings
from sites import IMAGE, MARKS, benchmark, hosting, png
from support import ROOT, SOAK, working_in

import zooaudit

MEMORY = Path("/dev/shm")
ONE_COMMAND_A_LINE = """
import json, os, sys
from typer.testing import CliRunner
from zooaudit.cli import app

for line in sys.stdin:
    folder, mask, arguments = json.loads(line)
    os.chdir(folder)
    os.umask(mask)
    result = CliRunner().invoke(app, [*arguments, "--json"], env={"ZOOAUDIT_DB": None})
    print(json.dumps([result.stdout, f"{result.stderr} {result.exception!r}"]), flush=True)
"""

# The same examples every time, so that a failure is never luck. A soak run looks for new ones.
settings.register_profile(
    "zooaudit",
    max_examples=2000 if SOAK else 100,
    derandomize=not SOAK,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("zooaudit")


def pytest_configure():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command line does, and for the same reasons
    gc.set_threshold(100_000)
    # Waiting for a disk to sync proves nothing here, since no test cuts the power. A soak run keeps to the real disk.
    if (
        not SOAK
        and "TMPDIR" not in os.environ
        and os.access(MEMORY, os.W_OK)
        and shutil.disk_usage(MEMORY).free > 4 << 30
    ):
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))


def pytest_collection_finish():
    gc.freeze()  # what is imported by now stays, so no collection need go through it


@pytest.fixture(scope="session", autouse=True)
def no_thread_is_left_running():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        if not thread.name.startswith("pytest_timeout"):
            thread.join(10)
            assert not thread.is_alive(), thread


@pytest.fixture(scope="session", autouse=not SOAK)
def each_template_is_compiled_once():
    """Compiling them again would be a third of every report and site. A soak run does so, as the product does."""
    compile, compiled = jinja2.Environment.compile, {}

    def remembering(environment, source, *arguments, **options):
        if not isinstance(source, str):
            return compile(environment, source, *arguments, **options)
        settings = [(name, value) for name, value in vars(environment).items() if isinstance(value, str | bool | None)]
        key = repr([source, arguments, options, settings, environment.finalize, list(environment.filters)])
        if key not in compiled:
            compiled[key] = compile(environment, source, *arguments, **options)
        return compiled[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jinja2.Environment, "compile", remembering)
        yield


@pytest.fixture
def project(tmp_path):
    """An empty folder to work in, with the ledger at its default place."""
    with working_in(tmp_path) as project:
        yield project


@pytest.fixture(scope="session")
def birds_folder(tmp_path_factory):
    with working_in(tmp_path_factory.mktemp("birds")) as project:
        project.write_birds().ok("record", "campaign", ".")
        project.record_run("run.jsonl", name="first")
    return project.folder


@pytest.fixture
def birds(project, birds_folder):
    """The small counts campaign of `support`, recorded, with the run `first`."""
    return project.copy_from(birds_folder)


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


def release_at(commit, folder):
    """Runs a command of that zooaudit, taken from git, and gives its JSON. One process runs them all."""
    packed = shutil.which("git") and subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True).stdout
    if not packed:
        pytest.skip("this is no git clone that has the earlier releases")
    subprocess.run(["tar", "x"], cwd=folder, input=packed, check=True)
    command, environment = [sys.executable, "-P", "-c", ONE_COMMAND_A_LINE], os.environ | {"PYTHONPATH": str(folder)}

    def run(*arguments):
        os.umask(mask := os.umask(0o077))
        print(json.dumps([str(Path.cwd()), mask, list(map(str, arguments))]), file=release.stdin, flush=True)
        printed, errors = json.loads(release.stdout.readline())
        assert printed and json.loads(printed)["ok"], errors or printed
        return json.loads(printed)

    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
    ) as release:
        yield run


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    """0.1.0."""
    yield from release_at("72a1ccd", tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def second_release(tmp_path_factory):
    """0.2.0."""
    yield from release_at("4aa92d6", tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def real_data():
    if not os.environ.get("ZOOAUDIT_TEST_DATA"):
        pytest.skip("ZOOAUDIT_TEST_DATA does not name a folder of real data")
    return Path(os.environ["ZOOAUDIT_TEST_DATA"])


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """The benchmark of `sites`, as the folders `served` and `deep/static`. A static host has all of it at `url`."""
    folder = tmp_path_factory.mktemp("published")
    (folder / "image.png").write_bytes(png(*IMAGE, MARKS))
    with hosting(folder) as url:
        project = benchmark(folder, f"{url}image.png")
        zooaudit.publish(folder / "served", db=project.db)
        zooaudit.publish(folder / "deep" / "static", static=True, db=project.db)
        project.url = url
        yield project
