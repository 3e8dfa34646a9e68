"""The original's bytes somewhere in an archive are not enough: nothing else in it may pass for the result file."""

import bz2
import gzip
import lzma
import random
import tarfile
from compression import zstd
from pathlib import Path

import pytest
from support import RUN, SOAK, as_zip
from test_check import OTHER, as_tar, check, pack

import zooaudit

COMPRESSED = {
    ".gz": gzip.compress,
    ".bz2": bz2.compress,
    ".xz": lzma.compress,
    ".zst": zstd.compress,
    ".zip": lambda content: as_zip({"run.jsonl": content}),
}
LFS = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 140\n"
ANNEX = f"/annex/objects/SHA256E-s140--{'0' * 64}.jsonl\n"
POINTERS = pytest.mark.parametrize(
    ("pointer", "fix"),
    [(LFS, "git lfs pull"), (LFS.replace("\n", "\r\n"), "git lfs pull"), (ANNEX, "git annex get")],
    ids=["lfs", "lfs with CRLF", "annex"],
)


def published(project, archive, run="first"):
    return zooaudit.check(archive, run, db="site/zooaudit.db")


def record_archive(project, path):
    return project.ok("record", "archive", path, "--date", "2026-10-15", "--name", "final")["runs"]


@pytest.mark.parametrize("container", ["a.zip", "folder"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("final/run.jsonl", OTHER),
        ("final/RUN.JSONL", OTHER),
        ("run.jsonl", OTHER[:-9]),
        ("run.jsonl", OTHER[:60]),
        ("run.jsonl", ""),
        ("run.jsonl", LFS),
        ("run.jsonl", OTHER.replace("subject", "image").encode("utf-16")),
        *((f"run.jsonl{suffix}", compress(OTHER.encode())) for suffix, compress in COMPRESSED.items()),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_an_edited_namesake_is_ambiguous_however_it_is_asked(birds, container, name, content):
    birds.ok("publish", "site")
    archive = pack(birds, container, {"old/backup.jsonl": RUN, name: content})
    for original in ("first", "run.jsonl"):
        found = check(birds, archive, original)
        assert (found["verdict"], found["files"][0]["rivals"]) == ("ambiguous", [name])
    found = published(birds, archive)
    assert (found.verdict, found.files[0].rivals) == ("ambiguous", [name]) and "by its path" in found.reason
    if content != LFS:
        assert record_archive(birds, archive)[0]["verdict"] == "ambiguous"
        birds.ok("verify", "--deep")


@pytest.mark.parametrize("suffix", COMPRESSED)
def test_a_compressed_copy_is_no_rival(birds, suffix):
    birds.ok("publish", "site")
    packed = COMPRESSED[suffix](RUN.encode())
    archive = pack(birds, "a.zip", {"run.jsonl": RUN, f"run.jsonl{suffix}": packed})
    assert check(birds, archive, "first")["ok"] and published(birds, archive).ok
    assert check(birds, archive, birds.write(f"run.jsonl{suffix}", packed))["ok"]
    alone = check(birds, pack(birds, "a.zip", {f"run.jsonl{suffix}": packed}))
    assert alone["verdict"] == ("absent" if suffix == ".zip" else "equivalent")


def test_a_namesake_stops_being_a_rival_once_it_is_a_recorded_runs_file(birds):
    archive = pack(birds, "a.zip", {"one/run.jsonl": RUN, "two/run.jsonl": OTHER})
    assert record_archive(birds, archive)[0]["verdict"] == "ambiguous"
    birds.record_run(birds.write("two/run.jsonl", OTHER))
    birds.ok("publish", "site")
    assert check(birds, archive, "first")["ok"] and check(birds, archive)["ok"] and published(birds, archive).ok
    assert "holds the identical result file of first" in birds.ok("report", "birds")["text"]
    birds.ok("verify", "--deep")


@pytest.mark.parametrize("scope", [[], ["--summary-only"]])
def test_an_ordinary_archive_passes_from_a_published_copy(birds, scope):
    birds.ok("publish", "site", *scope)
    members = {"README.txt": "é1, 007 and c", "notes.txt": "Hello", "a.bin": bytes(range(256)), "out/run.jsonl": RUN}
    if not scope:
        members |= {"config.json": '{"seed": 1}', "fish.jsonl": '{"subject": "cod", "text": "1"}'}
    assert published(birds, pack(birds, "a.zip", members)).ok
    assert published(birds, pack(birds, "a.zip", members | {"x.dat": OTHER})).verdict == "ambiguous"


@pytest.mark.parametrize("seed", range(50 if SOAK else 2))
def test_a_published_copy_never_passes_what_the_ledger_does_not(birds, seed):
    rng = random.Random(seed)
    birds.ok("publish", "site")
    names = [folder + name for folder in ("", "a/") for name in ("run.jsonl", "Run.jsonl", "old.jsonl", "b.dat")]
    for _ in range(15):
        members = {name: rng.choice([RUN, OTHER, RUN + "\n", RUN[:-9]]) for name in rng.sample(names, 3)}
        archive = pack(birds, "a.zip", members | {rng.choice(names): RUN})
        assert published(birds, archive).ok <= check(birds, archive, "first")["ok"]


def record_two(project, record, files):
    for model, file, content in zip(("gpt", "org/llama"), files, (RUN, OTHER), strict=True):
        stated = ["--model", model, "--name", f"run-{model[-3:]}", "--date", "2026-10-01", "--as-is"]
        record("record", "run", "birds", project.write(file, content), *stated)


@pytest.mark.parametrize("container", ["a.tar.xz", "folder"])
@pytest.mark.parametrize(
    ("files", "places"),
    [
        (["gpt.jsonl", "llama.jsonl"], ["out/gpt.jsonl", "out/llama.jsonl"]),
        (["a/results.jsonl", "b/results.jsonl"], ["gpt/results.jsonl", "org__llama/results.jsonl"]),
        (["a/results.jsonl", "b/results.jsonl"], ["run-gpt.jsonl", "run-ama.jsonl"]),
        (["results.jsonl", "b.jsonl"], ["gpt/results.jsonl", "llama/results.jsonl"]),
        (["a.jsonl", "b.jsonl"], ["results_gpt.jsonl", "results_llama.jsonl"]),
        (["a.jsonl", "b.jsonl"], ["gpt-2026-10-01/results.jsonl", "llama-2026-10-04/results.jsonl"]),
        (["a.jsonl", "b.jsonl"], ["gpt-vs-llama/gpt.jsonl", "gpt-vs-llama/llama.jsonl"]),
    ],
)
@pytest.mark.parametrize("is_swapped", [False, True])
def test_two_models_files_are_identical_only_in_their_own_places(project, container, files, places, is_swapped):
    project.write_birds().record()
    record_two(project, project.ok, files)
    project.ok("publish", "site")
    members = dict(zip(places, [OTHER, RUN] if is_swapped else [RUN, OTHER], strict=True))
    archive = pack(project, container, members | {"README.md": "Hello"})
    verdicts = {holding["verdict"] for holding in record_archive(project, archive)}
    for run, file in zip(("run-gpt", "run-ama"), files, strict=True):
        verdicts |= {check(project, archive, original)["verdict"] for original in (run, file)}
        verdicts |= {published(project, archive, original).verdict for original in (run, file)}
    assert verdicts == {"ambiguous" if is_swapped else "identical"}
    assert ("holds the identical" in project.ok("report", "birds")["text"]) != is_swapped
    project.ok("verify", "--deep")


@pytest.mark.parametrize(
    ("models", "places", "as_given", "swapped"),
    [
        (["gpt-5", "gpt-5-mini"], ["out_gpt-5.jsonl", "out_gpt-5-mini.jsonl"], "identical", "ambiguous"),
        (["o1", "o3"], ["O1 final.jsonl", "O3 final.jsonl"], "identical", "ambiguous"),
        (["a", "b"], ["results_a.jsonl", "results_b.jsonl"], "identical", "ambiguous"),
        (["1", "2"], ["model_1.jsonl", "model_2.jsonl"], "identical", "ambiguous"),
        (["a", "llama"], ["a.jsonl", "a-llama-run.jsonl"], "identical", "ambiguous"),
        (["10", "11"], ["2026-11-01/results.jsonl", "2026-10-01/results.jsonl"], "identical", "identical"),
        (["gpt", "llama"], ["llamas/results.jsonl", "chatgpt/results.jsonl"], "identical", "identical"),
        (["gpt", "llama"], ["llama/gpt.jsonl", "gpt/llama.jsonl"], "ambiguous", "ambiguous"),
        (["gpt", "llama"], ["llama_gpt.jsonl", "gpt_llama.jsonl"], "ambiguous", "ambiguous"),
    ],
)
def test_a_path_names_a_model_by_its_whole_words(project, models, places, as_given, swapped):
    project.write_birds().record()
    for model, name, content in zip(models, ("first", "second"), (RUN, OTHER), strict=True):
        project.record_run(project.write(f"{model}.jsonl", content), name=name, model=model)
    project.ok("publish", "site")
    for contents, verdict in (([RUN, OTHER], as_given), ([OTHER, RUN], swapped)):
        archive = pack(project, "a.zip", dict(zip(places, contents, strict=True)))
        for original in ("first", "second", *(f"{model}.jsonl" for model in models)):
            assert check(project, archive, original)["verdict"] == published(project, archive, original).verdict
            assert check(project, archive, original)["verdict"] == verdict


def test_a_name_that_mentions_another_model_is_still_the_files_own(project):
    project.write_birds().record()
    record_two(project, project.ok, ["gpt.jsonl", name := "distilled-from-gpt.jsonl"])
    for archived in (name, "llama-judged-by-gpt.jsonl"):
        archive = pack(project, "a.zip", {archived: OTHER})
        assert [check(project, archive, run)["verdict"] for run in ("run-gpt", "run-ama")] == ["absent", "identical"]


def test_a_file_under_anothers_name_is_found_out_compressed_or_alone(project):
    project.write_birds().record()
    record_two(project, project.ok, ["a.jsonl", "b.jsonl"])
    project.ok("publish", "site")
    alone = pack(project, "a.zip", {"llama.jsonl": RUN})
    assert [check(project, alone, run)["verdict"] for run in ("run-gpt", "run-ama")] == ["ambiguous", "different"]
    for other in ({"a.jsonl": OTHER}, {"a.jsonl.xz": lzma.compress(OTHER.encode())}):
        archive = pack(project, "a.zip", {"b.jsonl": RUN} | other)
        assert check(project, archive, "run-gpt")["verdict"] == published(project, archive, "run-gpt").verdict
        assert not published(project, archive, "run-gpt").ok
    honest = pack(project, "a.zip", {"a.jsonl": RUN, "b.jsonl": OTHER})
    assert check(project, honest, "run-gpt")["ok"] and published(project, honest, "a.jsonl").ok


def test_a_swap_is_found_out_when_the_second_run_is_recorded_after_the_archive(project):
    project.write_birds().record()
    record_archive(project, pack(project, "a.zip", {"run-ama.jsonl": RUN, "run-gpt.jsonl": OTHER}))
    record_two(project, project.ok, ["a/results.jsonl", "b/results.jsonl"])
    assert "holds the identical" not in project.ok("report", "birds")["text"]
    project.ok("verify", "--deep")


def test_a_continued_run_and_a_file_that_was_recorded_twice_stay_identical(birds):
    retry = '{"subject": "c", "answer": {"adults": 1, "chicks": 1}}\n'
    birds.ok(
        "record", "run", "birds", birds.write("retry.jsonl", retry), "--continues", "first", "--date", "2026-10-02"
    )
    birds.record_run(birds.write("again.jsonl", RUN), name="twice", model="other")
    birds.ok("publish", "site")
    archive = pack(birds, "a.zip", {"run.jsonl": RUN, "again.jsonl": RUN, "retry.jsonl": retry})
    assert all(check(birds, archive, run)["ok"] and published(birds, archive, run).ok for run in ("first", "twice"))


@pytest.mark.parametrize(
    ("names", "is_swapped"),
    [
        (["gpt.jsonl", "llama.jsonl"], False),
        (["gpt.jsonl", "llama.jsonl"], True),
        (["results_gpt.jsonl", "results_llama.jsonl"], False),
        (["results_gpt.jsonl", "results_llama.jsonl"], True),
        (["gpt/llama.jsonl", "llama/gpt.jsonl"], True),
    ],
)
def test_a_swap_that_the_second_release_passed_is_stale_and_is_corrected(project, second_release, names, is_swapped):
    project.write_birds()
    second_release("record", "campaign", ".")
    record_two(project, second_release, ["gpt.jsonl", "llama.jsonl"])
    archive = pack(project, "a.zip", dict(zip(names, [OTHER, RUN] if is_swapped else [RUN, OTHER], strict=True)))
    noted = second_release("record", "archive", archive, "--date", "2026-10-15")["runs"]
    assert [holding["verdict"] for holding in noted] == ["identical"] * 2
    assert project.figures(status=int(is_swapped))["status"] == ("stale" if is_swapped else "current")
    project.ok("recompute", "--accept", "--reason", "Read again")
    assert project.figures()["status"] == "current"
    assert ("holds the identical" in project.ok("report", "birds")["text"]) != is_swapped
    project.ok("verify", "--deep")


def test_a_link_of_the_originals_name_is_a_rival(birds):
    birds.ok("publish", "site")
    archive = birds.write("a.tar", as_tar({"old/run.jsonl": RUN, "run.jsonl": (tarfile.SYMTYPE, "../elsewhere")}))
    assert "is a link" in check(birds, archive)["reason"]
    assert published(birds, archive).verdict == "ambiguous"


def test_an_equivalent_member_has_rivals_too(birds):
    for members in ({"a/run.jsonl": RUN + "\n", "b/run.jsonl": OTHER}, {"a/x.jsonl": OTHER, "b/x.jsonl": RUN + "\n"}):
        assert check(birds, pack(birds, "a.zip", members))["verdict"] == "ambiguous"
    both = {"a/run.jsonl": RUN + "\n", "b/run.jsonl": RUN.rstrip()}
    assert check(birds, pack(birds, "a.zip", both))["verdict"] == "equivalent"


def test_another_models_same_answers_are_not_equivalent(project):
    body = '{"type": "message", "model": "one", "stop_reason": "end_turn", "content": [{"type": "text", "text": "1"}]}'
    project.write("run.jsonl", row := f'{{"subject": "a", "response": {body}}}\n')
    found = check(project, pack(project, "a.zip", {"run.jsonl": row.replace("one", "two")}))
    assert found["verdict"] == "different" and "another model" in found["reason"]


def test_an_emptied_copy_is_a_rival_though_some_run_has_an_empty_file(birds):
    birds.record_run(birds.write("other.jsonl", OTHER), birds.write("errors.jsonl", ""), name="second")
    path = pack(birds, "a.zip", {"old/run.jsonl": RUN, "final/run.jsonl": "", "errors.jsonl": ""})
    assert zooaudit.check(Path(path), "first").verdict == "ambiguous"
    assert zooaudit.check(Path(path), Path("run.jsonl")).verdict == "ambiguous"


def test_a_runs_empty_file_may_not_gain_content(birds):
    kept = RUN[: RUN.index('{"subject": "c"')]
    birds.record_run(birds.write("out.jsonl", kept), birds.write("errors.jsonl", ""))
    birds.ok("publish", "site")
    assert check(birds, pack(birds, "a.zip", {"out.jsonl": kept, "errors.jsonl": ""}), "run")["ok"]
    archive = pack(birds, "a.zip", {"out.jsonl": kept, "errors.jsonl": RUN.removeprefix(kept)})
    assert check(birds, archive, "run")["verdict"] == published(birds, archive, "run").verdict == "ambiguous"


def test_a_blank_original_is_refused(birds):
    for blank in ("\n", "\ufeff", gzip.compress(b"")):
        assert "is empty" in birds.refused("check", birds.write("a", blank), birds.write("b", blank))


def test_a_word_that_is_a_path_and_a_name_is_refused(birds):
    record_archive(birds, pack(birds, "a.zip", {"run.jsonl": OTHER}))
    birds.write("final/run.jsonl", RUN)
    message = birds.refused("check", "final", "first")
    assert "./final" in message and check(birds, "./final", "first")["ok"]
    assert check(birds, message.split()[-4], "first")["verdict"] == "different"
    assert zooaudit.check(Path("final"), "first").ok
    birds.write("first", OTHER)
    assert "./first" in birds.refused("check", "a.zip", "first")
    assert check(birds, "./final", "birds/first")["ok"]
    with pytest.raises(zooaudit.AuditError, match="Check the path"):
        zooaudit.check("a.zip", Path("birds/first"))


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.zip", as_zip({"old/run.jsonl": RUN, "final/run.jsonl": OTHER}), "cannot be said to hold"),
        ("run.jsonl.xz", lzma.compress(RUN.encode()) + bytes(4) + lzma.compress(b"{"), "does not hold"),
        ("run.jsonl.xz", lzma.compress(RUN.encode()) + b"what follows is damaged", "does not hold"),
    ],
    ids=["namesake", "second stream", "refused today"],
)
def test_a_false_identical_of_the_first_release_is_stale_and_is_corrected(project, first_release, name, content, said):
    project.write_birds().write(name, content)
    first_release("record", "campaign", ".")
    first_release("record", "run", "birds", "run.jsonl", "--model", "m", "--date", "2026-10-01", "--name", "first")
    assert first_release("record", "archive", name, "--date", "2026-10-15")["runs"][0]["verdict"] == "identical"
    project.ok("verify", "--deep")
    if name.endswith(".xz"):
        misread = project.cli("cat", "archive-2026-10-15", "run.jsonl")
        assert (misread.exit_code, "misread" in misread.stderr) == (2, True)
    stale = project.figures(status=1)
    assert stale["status"] == "stale" and "reading" in stale["changed"]
    project.ok("recompute", "--accept", "--reason", "Read again")
    assert project.figures()["status"] == "current"
    assert f"{said} the result file of first" in project.ok("report", "birds")["text"]
    project.ok("verify", "--deep")


@POINTERS
@pytest.mark.parametrize("container", ["a.zip", "a.tar.xz", "folder"])
def test_a_pointer_is_no_result_file(birds, container, pointer, fix):
    archive = pack(birds, container, {"README.md": "Hello", "run.jsonl": pointer})
    assert fix in birds.refused("check", archive, birds.write("clone/run.jsonl", pointer))
    assert fix in birds.refused("check", birds.write("clone/results.zip", pointer), "first")
    found = check(birds, archive, "first")
    assert (found["verdict"], found["member"]) == ("absent", "run.jsonl") and fix in found["reason"]
    for path in (archive, "clone/results.zip"):
        assert fix in birds.refused("record", "archive", path, "--date", "2026-10-15")
    archive = pack(birds, container, {"image.jpg": pointer, "run.jsonl": RUN})
    assert record_archive(birds, archive)[0]["verdict"] == "identical"


@POINTERS
def test_every_reader_names_a_pointer(birds, pointer, fix):
    birds.write("stub", pointer)
    assert fix in birds.refused("record", "run", "birds", "stub", "--model", "m", "--date", "2026-10-01")
    assert fix in birds.refused("verify", "--checkpoint", "stub")
    assert fix in birds.refused("recompute", "birds", "--against", "stub")
    for name in ("responses.csv", "gold.csv", "campaign.toml"):
        birds.write(name, pointer)
        message = birds.refused("record", "campaign", ".")
        assert name in message and fix in message
    birds.write_birds().append("campaign.toml", '[cohort]\nfile = "stub"\n')
    assert fix in birds.refused("record", "campaign", ".")
