"""Does the archive hold the original? A false `identical` is the worst outcome."""

import bz2
import gzip
import io
import json
import lzma
import random
import struct
import tarfile
import unicodedata
import zipfile
import zlib
from compression import zstd

import pytest
from support import RUN, as_zip

OTHER = RUN.replace('"adults": 3', '"adults": 4')


def as_tar(members):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                member.type, member.linkname = content
                archive.addfile(member)
            else:
                member.size = len(content.encode())
                archive.addfile(member, io.BytesIO(content.encode()))
    return packed.getvalue()


def as_zstandard_zip(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_ZSTANDARD) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def zip_around(packed, method, stated):
    """One member of these packed bytes, with the size and checksum of `stated`."""
    whole = bytearray(as_zip({"run.jsonl": packed}, zipfile.ZIP_STORED))
    for at in (8, whole.rindex(b"PK\x01\x02") + 10):
        struct.pack_into("<H4xIII", whole, at, method, zlib.crc32(stated), len(packed), len(stated))
    return whole


PACKERS = {
    "a.zip": as_zip,
    "stored.zip": lambda members: as_zip(members, zipfile.ZIP_STORED),
    "bzip2.zip": lambda members: as_zip(members, zipfile.ZIP_BZIP2),
    "zstandard.zip": as_zstandard_zip,
    "a.tar": as_tar,
    "a.tar.gz": lambda members: gzip.compress(as_tar(members)),
    "a.tar.bz2": lambda members: bz2.compress(as_tar(members)),
    "a.tar.xz": lambda members: lzma.compress(as_tar(members)),
    "a.tar.zst": lambda members: zstd.compress(as_tar(members), options={201: 1}),  # with a checksum, as `zstd` writes
    "no-suffix": lambda members: gzip.compress(as_tar(members)),
    "folder": None,
}


def pack(project, name, members):
    if name != "folder":
        return project.write(name, PACKERS[name](members))
    for path, content in members.items():
        project.write(f"folder/{path}", content)
    return name


def check(project, archive, original="run.jsonl"):
    result = project.cli("check", archive, original, "--json")
    printed = json.loads(result.stdout)
    assert result.exit_code == {"identical": 0, None: 2}.get(printed.get("verdict"), 1)
    return printed


@pytest.mark.parametrize("container", PACKERS)
@pytest.mark.parametrize(
    ("members", "verdict", "member"),
    [
        ({"README.md": "Hello", "out/run.jsonl": RUN, "old/first.jsonl": OTHER}, "identical", "out/run.jsonl"),
        ({"renamed.dat": RUN, "other.jsonl": OTHER}, "identical", "renamed.dat"),
        ({"run.jsonl": RUN.replace("\n", "\r\n")}, "equivalent", "run.jsonl"),
        ({"a.jsonl": OTHER, "b.jsonl": RUN + "\n"}, "equivalent", "b.jsonl"),
        ({"run.jsonl": OTHER, "b.jsonl": RUN + "\n"}, "different", "run.jsonl"),
        ({"run.jsonl": RUN[:-9]}, "different", "run.jsonl"),
        ({"notes.txt": "Hello", "only.jsonl": OTHER, "__MACOSX/._only.jsonl": OTHER + "\n"}, "different", "only.jsonl"),
        ({"a.jsonl": OTHER, "b.jsonl": OTHER + "\n"}, "absent", None),
        ({"notes.txt": "Hello"}, "absent", None),
        ({"run.jsonl": OTHER, "backup.jsonl": RUN}, "ambiguous", "backup.jsonl"),
    ],
)
def test_each_verdict_in_each_container(project, container, members, verdict, member):
    project.write("run.jsonl", RUN)
    found = check(project, pack(project, container, members))
    assert (found["verdict"], found["member"]) == (verdict, member)
    assert found["subjects"] == (["é1"] if verdict == "different" and members[member] == OTHER else [])
    assert not project.db.exists()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("copy", RUN),
        ("r.gz", gzip.compress(RUN.encode())),
        ("r.xz", lzma.compress(RUN.encode())),
        ("r.zst", zstd.compress(RUN.encode())),
    ],
    ids=["plain", "gz", "xz", "zst"],
)
def test_a_single_file_is_an_archive_too(birds, name, content):
    assert check(birds, birds.write(name, content))["verdict"] == "identical"
    assert check(birds, name, birds.write(f"kept/{name}", content))["verdict"] == "identical"


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("packer", [as_zip, as_tar])
@pytest.mark.parametrize("twin", ["run.jsonl", "./run.jsonl", "RUN.jsonl"])
def test_two_members_with_one_path_are_ambiguous(birds, packer, twin):
    for members in ([("run.jsonl", RUN), (twin, OTHER)], [(twin, OTHER), ("run.jsonl", RUN)]):
        assert check(birds, birds.write("a", packer(members)))["verdict"] == "ambiguous"


def test_links(birds):
    hard = as_tar([("first", RUN), ("run.jsonl", (tarfile.LNKTYPE, "first"))])
    assert check(birds, birds.write("a.tar", hard))["member"] == "run.jsonl"
    replaced = as_tar([("run.jsonl", RUN), ("run.jsonl", (tarfile.SYMTYPE, "elsewhere"))])
    assert check(birds, birds.write("a.tar", replaced))["verdict"] == "ambiguous"
    link = zipfile.ZipInfo("run.jsonl")
    link.external_attr = 0o120777 << 16
    assert check(birds, birds.write("a.zip", as_zip([(link, RUN)])))["verdict"] == "absent"
    (birds.folder / "folder").mkdir()
    (birds.folder / "folder" / "run.jsonl").symlink_to(birds.folder / "run.jsonl")
    assert check(birds, "folder")["verdict"] == "absent"


@pytest.mark.parametrize(
    ("content", "how"),
    [
        (RUN.replace("\n", "\r\n"), "line ends"),
        (RUN.rstrip(), "line ends"),
        ("\ufeff" + RUN, "text encoding"),
        ("".join(reversed(RUN.splitlines(keepends=True))), "order"),
        (RUN.replace('", "', '","'), "spacing"),
        (
            RUN.replace("timeout", "overloaded").replace(": 3,", ": 3.0,"),
            "the format, or what stands beside the answers",
        ),
    ],
)
def test_equivalent_says_how_the_files_differ(birds, content, how):
    for original in ("run.jsonl", "first"):
        found = check(birds, birds.write("a.zip", as_zip({"run.jsonl": content})), original)
        assert (found["verdict"], found["reason"]) == ("equivalent", f"the same answers, with a difference in {how}")


def test_an_extra_answer_is_a_difference_and_another_failure_is_none(birds):
    assert check(birds, birds.write("a", RUN + '{"subject": "x", "text": "1"}'))["subjects"] == ["x"]
    refused = RUN.replace('"error": "timeout"', '"response": {"content": [], "stop_reason": "refusal"}')
    assert check(birds, birds.write("a", refused))["verdict"] == "equivalent"


def test_with_a_campaign_answers_are_compared_as_it_reads_them(demo):
    original = demo.write("original", demo.cli("cat", "synaptic-2026-10-01").stdout)
    shouted = demo.write("shouted", original.read_text().replace("one cluster", "ONE CLUSTER"))
    assert check(demo, shouted, "synaptic-2026-10-01")["verdict"] == "equivalent"
    assert check(demo, shouted, original)["verdict"] == "different"


def test_a_namesake_in_an_older_archive_is_not_this_runs_file(birds):
    birds.write("old/run.jsonl", OTHER)
    assert birds.ok("record", "archive", "old", "--date", "2026-09-01")["runs"] == []
    assert birds.ok("record", "archive", "old", "--date", "2026-10-01")["runs"][0]["verdict"] == "different"


def test_zipped_again_on_a_mac(project):
    project.write("résultats.jsonl", RUN)
    name = unicodedata.normalize("NFD", "résultats.jsonl")
    members = [
        (zipfile.ZipInfo(f"__MACOSX/._{name}", (2030, 1, 1, 0, 0, 0)), "x"),
        (".DS_Store", "x"),
        ("out/", ""),
        (name, RUN),
    ]
    found = check(project, project.write("a.zip", as_zip(members)), "résultats.jsonl")
    assert (found["verdict"], found["member"]) == ("identical", "résultats.jsonl")


@pytest.mark.parametrize("container", [name for name in PACKERS if "." in name])
def test_a_damaged_container_is_never_absent_and_only_identical_if_its_bytes_are(project, container):
    rng = random.Random(container)
    project.write("run.jsonl", RUN)
    whole = PACKERS[container]({"run.jsonl": RUN, "z.txt": "z" * 600})
    used = 2560 if container == "a.tar" else len(whole)
    for cut in {*rng.sample(range(1, used), 12), min(1024, used - 1), used - 1}:
        assert "damaged" in check(project, project.write(container, whole[:cut]))["error"]
    for _ in range(40):
        flipped, at = bytearray(whole), rng.randrange(used)
        flipped[at] ^= 1 << rng.randrange(8)
        found = check(project, project.write(container, flipped))
        if container == "a.tar" and 512 <= at < 512 + len(RUN.encode()):  # a tar has no checksum of its content
            assert found["verdict"] != "identical"
        else:
            assert found.get("verdict") in (None, "identical")


@pytest.mark.parametrize(("container", "at"), [("a.tar.gz", -6), ("a.tar", 1030), ("a.zip", -12), ("stored.zip", 300)])
def test_damage_after_the_match_is_still_damage(birds, container, at):
    packed = bytearray(PACKERS[container]({"run.jsonl": RUN, "z.txt": "z" * 600}))
    packed[at] ^= 1
    assert "damaged" in birds.refused("check", birds.write(container, packed), "run.jsonl")
    assert "damaged" in birds.refused("record", "archive", container, "--date", "2026-10-15")


def test_a_wrong_checksum_on_a_deflated_member_is_damage(birds):
    packed = bytearray(as_zip({"run.jsonl": RUN}))
    packed[packed.index(b"PK\x01\x02") + 16] ^= 1
    assert "checksum" in birds.refused("check", birds.write("a.zip", packed), "run.jsonl")


def test_a_member_of_several_zstandard_frames_is_read_whole(birds):
    run = RUN.encode()
    frames = zstd.compress(run[:50]) + zstd.compress(run[50:])
    assert check(birds, birds.write("a.zip", zip_around(frames, zipfile.ZIP_ZSTANDARD, run)))["verdict"] == "identical"


@pytest.mark.parametrize(
    ("method", "compress"),
    [(zipfile.ZIP_DEFLATED, lambda data: zlib.compress(data, wbits=-15)), (zipfile.ZIP_ZSTANDARD, zstd.compress)],
)
def test_a_member_must_end_where_the_directory_says(birds, method, compress):
    run = RUN.encode()
    assert check(birds, birds.write("a.zip", zip_around(compress(run), method, run)))["verdict"] == "identical"
    for packed in (compress(run + b"more"), compress(run[:-1]), compress(run)[:-2], b""):
        assert "damaged" in birds.refused("check", birds.write("a.zip", zip_around(packed, method, run)), "run.jsonl")


@pytest.mark.parametrize("seed", range(12))
def test_deflated_members_of_any_size_come_out_whole(project, seed):
    rng = random.Random(seed)
    pieces = [rng.randbytes(rng.choice([1, 9, 20_000])) * rng.choice([1, 2, 70]) for _ in range(6)]
    members = {"empty": b"", "before": pieces[0], "run.jsonl": b"".join(pieces) + bytes(rng.randrange(1 << 21))}
    project.write("run.jsonl", members["run.jsonl"])
    assert check(project, project.write("a.zip", as_zip(members)))["verdict"] == "identical"


def test_a_member_keeps_the_name_that_earlier_ledgers_hold(birds):
    member = zipfile.ZipInfo("r_sultats.jsonl")
    field = struct.pack("<BI", 1, zlib.crc32(b"r_sultats.jsonl")) + "résultats.jsonl".encode()
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field  # Info-ZIP's Unicode Path
    archive = birds.write("a.zip", as_zip([(member, RUN)]))
    with zipfile.ZipFile(archive) as standard:
        assert [check(birds, archive)["member"]] == standard.namelist()


def test_past_a_limit_is_refused(birds, monkeypatch):
    monkeypatch.setattr("zooaudit.readers.io.text.FREE_EXPANSION", 0)
    assert "the limit" in birds.refused("check", birds.write("a.bz2", bz2.compress(bytes(5_000_000))), "first")
    monkeypatch.setattr("zooaudit.readers.io.containers.MAX_MEMBERS", 2)
    assert "the limit" in birds.refused("check", birds.write("a.zip", as_zip(dict.fromkeys("abc", ""))), "first")
    assert "is empty" in birds.refused("check", "run.jsonl", birds.write("empty", ""))


def test_a_run_of_several_files_needs_each_that_is_not_empty(birds):
    first, *rest = RUN.splitlines(keepends=True)
    birds.record_run(birds.write("out", first), birds.write("more", "".join(rest)), birds.write("errors", ""))
    assert check(birds, birds.write("a.zip", as_zip({"out": first})), "run")["verdict"] == "absent"
    assert (
        check(birds, birds.write("a.zip", as_zip({"out": first, "x": "".join(rest)})), "run")["verdict"] == "identical"
    )


@pytest.mark.parametrize("container", ["a.zip", "a.tar.xz", "folder"])
def test_a_recorded_archive_lists_its_runs_and_gives_its_bytes_back(birds, container):
    path = pack(birds, container, {"x/run.jsonl": RUN, "x/later.jsonl": OTHER, "empty": ""})
    recorded = birds.ok("record", "archive", path, "--date", "15 Oct 2026", "--name", "final")
    assert [(held["run"], held["verdict"]) for held in recorded["runs"]] == [("first", "identical")]
    assert not birds.ok("record", "archive", path, "--date", "2026-10-15", "--name", "final")["added"]
    assert "is taken" in birds.refused("record", "archive", "run.jsonl", "--date", "2026-10-15", "--name", "final")
    later = birds.record_run(birds.write("later.jsonl", OTHER + "\n"))
    assert [held["verdict"] for held in later["archives"]] == ["equivalent"]
    assert check(birds, "final", "first")["member"] == "x/run.jsonl"
    assert birds.cli("cat", "final", "later.jsonl").stdout == OTHER
    if container != "folder":
        assert birds.cli("cat", "final").stdout_bytes == path.read_bytes()
    report = birds.ok("report", "birds")["text"]
    assert "15 October 2026 (final) holds the identical result file of first" in report
    assert "does not hold the identical result file of run" in report
    birds.ok("verify", "--deep")


def test_an_archive_may_not_hold_the_ledger(birds):
    assert "the ledger itself" in birds.refused("record", "archive", ".", "--date", "2026-10-15")
