"""Mutated input may be refused, but only with an error of ours."""

import gzip
import io
import json
import random
import time
import zipfile
from contextlib import suppress
from itertools import count

import pytest
import test_zooniverse
from support import GOLD, RESPONSES, RUN, SOAK, TOML, as_xlsx, as_zip
from test_check import as_tar
from test_results import FORMATS, RIGHT

import zooaudit

TOKENS = [
    *b'" , ; \n \r \t \0 { } [ ] : = - . \\ \xff \xef\xbb\xbf \xff\xfe null true NaN 1e999 NA \\ud800 99999999999999999999'.split(
        b" "
    ),
    b" ",
]
VALUES = [None, True, -1, 0, 1.5, 10**30, "", "x", "\ud800", [], [[]], [None], {}, {"a": {}}, float("nan")]
TOML_VALUES = [
    b'""',
    b"[]",
    b"{}",
    b"1",
    b"-1.5",
    b"true",
    b"inf",
    b"[1]",
    b"{ a = 1 }",
    b"2026-01-01",
    b'"*"',
    b'"\\u0000"',
    b'"."',
    b'"image"',
]


def mutate(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 5, 50])] = rng.choice(
            [rng.choice(TOKENS), rng.randbytes(1), data[other : other + 20], b""]
        )
    return bytes(data)


def reshape(rng, value):
    """Valid JSON of the wrong shape reaches further than broken JSON."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return rng.choice(VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = reshape(rng, value[key])
    return value


def fuzz_toml(project, rng):
    lines = (
        (TOML + '[cohort]\nsize = 2\nseed = 1\n[[claims]]\nfigure = "permutation"\nvalue = "1%"\n')
        .encode()
        .split(b"\n")
    )
    at = rng.randrange(len(lines))
    key = rng.choice(
        [lines[at].split(b"=")[0], *b"where columns sheet layout label channels tolerance group file method".split()]
    )
    lines[at : at + rng.randrange(2)] = (
        [key + b"= " + rng.choice(TOML_VALUES)] if rng.random() < 0.7 else [mutate(rng, lines[at])]
    )
    project.write("campaign.toml", b"\n".join(lines))
    zooaudit.record_campaign(".")
    zooaudit.recompute()


def fuzz_tables(project, rng):
    name, text = rng.choice([("gold.csv", GOLD), ("responses.csv", RESPONSES)])
    header, *rows = (line.split(",") for line in text.splitlines())
    jsonl = "\n".join(json.dumps(reshape(rng, dict(zip(header, row, strict=True)))) for row in rows[:1])
    forms = [text.encode(), text.encode(), text.encode("utf-16"), gzip.compress(text.encode()), jsonl.encode()]
    project.write_birds().write(name, mutate(rng, rng.choice(forms)))
    (project.folder / "campaign.toml").rename("kept.toml")
    zooaudit.init(".")
    zooaudit.record_campaign("kept.toml")


def fuzz_workbooks(project, rng):
    with zipfile.ZipFile(io.BytesIO(as_xlsx(Data=[line.split(",") for line in RESPONSES.splitlines()]))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    name = rng.choice([name for name in parts if "xl/" in name and "theme" not in name])
    project.write("responses.csv", as_zip(parts | {name: mutate(rng, parts[name])}))
    zooaudit.record_campaign(".")


def fuzz_zooniverse(project, rng):
    drawn, chosen = test_zooniverse.marks(0, 1), rng.choice([[{"choice": "FOX"}], "Yes"])
    kind, value, reference = rng.choice([("count", drawn, "2"), ("points", drawn, "[]"), ("choice", chosen, "x")])
    first = test_zooniverse.row("a", value, wording="?")
    annotations = json.dumps(reshape(rng, [{"task": "T0", "task_label": "?", "value": value}]))
    rows = [first, test_zooniverse.row("b", None, annotations=annotations)]
    rows[1][7] = json.dumps(reshape(rng, json.loads(rows[1][7])))
    test_zooniverse.write(project, rows, f'{{ {kind} = "T0" }}', reference, 'volunteer = "subject_data.File"')
    if rng.random() < 0.3:
        project.write("export.csv", mutate(rng, project.read("export.csv").encode()))
    (project.folder / "campaign.toml").rename("kept.toml")
    zooaudit.init(".")
    zooaudit.record_campaign("kept.toml")


def fuzz_results(project, rng):
    write = rng.choice([*FORMATS.values(), lambda _: RUN, lambda _: "subject,adults,chicks\nc,1,2\n"])
    content = project.write("r", write([("c", RIGHT)])).read_bytes()
    with suppress(ValueError):
        content = json.dumps(reshape(rng, json.loads(content))).encode() if rng.random() < 0.6 else content + b"\n"
    project.write("r", mutate(rng, content) if content[-1:] != b"}" else content)
    zooaudit.record_run("birds", "r", model="m", date="2026-10-01")
    zooaudit.check("r", "first")


def fuzz_containers(project, rng):
    members = {"é/run.jsonl": RUN + "\n", "n" * 120: "x"}
    packed = rng.choice([as_zip(members), as_zip(members, 14), as_tar(members)[:5120], gzip.compress(as_tar(members))])
    zooaudit.check(project.write("a", mutate(rng, packed)), "run.jsonl")


@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    "target", [fuzz_toml, fuzz_tables, fuzz_workbooks, fuzz_zooniverse, fuzz_results, fuzz_containers]
)
def test_only_our_own_errors_escape(birds, target):
    ledger, deadline, refused = birds.db.read_bytes(), time.monotonic() + 180, 0
    for seed in count() if SOAK else range(100):
        birds.write(birds.db, ledger)
        try:
            target(birds, random.Random(seed))
        except zooaudit.AuditError as error:
            assert not isinstance(error, zooaudit.DamageError)
            refused += 1
        except BaseException as error:
            error.add_note(f"with seed {seed}")
            raise
        if time.monotonic() > deadline:
            break
    assert 0 < refused < seed
