"""Archives as the common tools write them."""

import bz2
import gzip
import lzma
import random
import subprocess
from compression import zstd

import pytest
from support import RUN, as_zip, needs
from test_check import as_tar, check

WRITTEN = {
    "zstd": ["tar cf - * | zstd --long=31 > ../a", "zstd --long=31 < run.jsonl > ../a"],
    "pzstd": ["tar cf - * | pzstd > ../a"],
    "pigz": ["tar cf - * | pigz -i > ../a", "pigz -Kc run.jsonl > ../a"],
    "bgzip": ["tar cf - * | bgzip > ../a"],
    "zip": [
        "zip -s 10m a.zip * && mv a.zip ../a",
        "zip -fz a.zip * && mv a.zip ../a",
        "zip - * | cat > ../a",
        "echo A comment | zip -z a.zip * && mv a.zip ../a",
        "zip a.zip * && (echo '#!/bin/sh'; cat a.zip) > ../a",
    ],
    "tar": [f"tar cf ../a --format={form} ." for form in ("pax", "ustar")] + ["tar cf ../a ."],
    "git": [
        f"git init && git add . && git archive --format={form} $(git write-tree) > ../a" for form in ("zip", "tgz")
    ],
}
STREAMS = pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress, zstd.compress])


@pytest.mark.parametrize(
    "command", [pytest.param(command, marks=needs(tool)) for tool, commands in WRITTEN.items() for command in commands]
)
def test_a_sound_archive_is_read(project, command):
    project.write("run.jsonl", RUN)
    subprocess.run(command, shell=True, check=True, cwd=project.write("out/run.jsonl", RUN).parent, capture_output=True)
    assert check(project, "a")["verdict"] == "identical"


@STREAMS
@pytest.mark.parametrize("padding", [b"", bytes(8)], ids=["joined", "padded"])
def test_every_stream_is_read(project, compress, padding):
    project.write("run.jsonl", run := RUN.encode())
    tar = as_tar({"run.jsonl": RUN})
    for whole in (run, tar):
        packed = compress(whole[:50]) + padding + compress(whole[50:]) + padding
        assert check(project, project.write("a", packed))["verdict"] == "identical"
    longer = compress(run) + padding + compress(b'{"subject": "x", "text": "1"}')
    assert check(project, project.write("a", longer))["verdict"] == "different"


@STREAMS
def test_a_damaged_later_stream_is_damage(project, compress):
    project.write("run.jsonl", RUN)
    packed = compress(RUN.encode()) + b"?" + compress(b"more")[1:]
    assert "damaged" in project.refused("check", project.write("a", packed), "run.jsonl")


@needs("zip")
def test_each_part_of_a_split_zip_is_named_as_such(birds):
    birds.write("noise", random.Random(0).randbytes(150_000))
    subprocess.run(["zip", "-qs", "64k", "a.zip", "noise", "run.jsonl"], check=True)
    for part in ("a.z01", "a.z02", "a.zip"):
        assert "one part of a split archive" in birds.refused("check", part, "first")


def test_what_is_not_read_is_named(birds):
    whole = as_zip({"run.jsonl": RUN})
    locked = bytearray(whole)
    locked[whole.index(b"PK\x01\x02") + 8] |= 1
    for content, cause in [
        (locked, "is encrypted"),
        (b"7z\xbc\xaf\x27\x1c", "is 7z data"),
        (lzma.compress(RUN.encode(), lzma.FORMAT_ALONE), "is lzma data"),
        (as_zip({"run.jsonl": "edited"}) + whole, "does not list"),
    ]:
        assert cause in birds.refused("check", birds.write("a", content), "first")
