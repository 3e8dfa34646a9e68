"""What the pages of both kinds of site say, and that every link leads somewhere. All data here is synthetic."""

import base64
import csv
import hashlib
import io
import json
import random
import re
import shutil
import zlib
from fractions import Fraction
from statistics import fmean
from urllib.parse import parse_qsl, quote, urlsplit

import httpx
import pytest
from sites import LONG, ODD, Html, add_campaign, crawl, datasette, proxy, unpacked
from support import RUN, TOML, Project, Site, as_jsonl, digest
from test_publishing import everything_in

import zooaudit

MATCH = r"\(([^,()]*), ([^,()]*)\) to \(([^,()]*), ([^,()]*)\)"


@pytest.fixture(scope="module")
def site(published):
    return Site(published.folder / "served")


def text(site, path):
    return Html(site.get(path).text).text


def test_every_link_of_a_static_site_works_from_a_sub_path(published):
    root, folder = f"{published.url}deep/static/", published.folder / "deep" / "static"
    with httpx.Client(trust_env=False) as client:
        pages = crawl(client, root, lambda url: url.partition("?")[0], outside=[f"{published.url}image.png"])
    reached = {urlsplit(url).path.removeprefix("/deep/static/") for url in pages}
    written = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*") if path.parent.name != "packs"}
    # The last are there for readers who kept a link.
    old = {f"campaign/gone/{page}.html" for page in ("subjects", "subject", "downloads")}
    assert written - reached == {".zooaudit-inventory", "build.json", *old}


def kind(url):
    """Datasette's links are without end, so each page is tried with each single parameter."""
    parts = urlsplit(url)
    path = re.sub(r"(?<=/)[0-9a-f]{64}|(?<=/)\d+|(?<=/charts/).*", "ID", parts.path)
    if "/zooaudit/" in path and not re.search(r"/zooaudit/(answers|runs|largest)", path):
        return path.partition(".")[0]
    keys = [key for key, _ in parse_qsl(parts.query)]
    return path, keys[-1] if keys else None


@pytest.mark.parametrize("strips", [False, True])
def test_every_link_works_through_a_proxy_with_the_sites_settings(published, strips):
    with (
        datasette(published.folder / "served", "--setting", "base_url", "/audit/") as port,
        proxy(port, "/audit/", strips) as url,
        httpx.Client(trust_env=False) as client,
    ):
        pages = crawl(client, f"{url}audit/", kind, outside=[f"{published.url}image.png"])
        assert len(client.get(f"{url}audit/zooaudit/answers.json").json()["rows"]) == 50
        assert client.get(f"{url}audit/-/settings.json").json()["sql_time_limit_ms"] == 5000
    for sign in ("answers.json", "answers.csv", "_next=", "status=valid", "scores.csv?run=", ".whl", "zooaudit.db"):
        assert any(sign in address for address in pages), sign
    assert zooaudit.verify(published.folder / "served").ok


def test_both_kinds_of_site_say_the_same(published, site):
    static = published.folder / "deep" / "static"

    def main(html):
        return Html(html.partition("<main>")[2].partition("</main>")[0]).text

    for path, file in {
        "": "index",
        "campaign/labels": "campaign/labels/index",
        "campaign/gone": "campaign/gone/index",
    }.items():
        assert main(site.get(f"/{path}").text) == main((static / f"{file}.html").read_text("utf-8"))
    for id, page in unpacked(static / "campaign/labels/packs/subjects-0.js")[::40]:
        assert main(site.get(f"/campaign/labels/subject?id={quote(id)}").text) == Html(page).text
    assert (
        site.get("/campaign/labels/scores.csv?run=strong").content
        == (static / "campaign/labels/scores-strong.csv").read_bytes()
    )


def test_the_home_page_flags_what_a_reader_should_know(site):
    home = text(site, "/")
    for words in (
        "A claim does not hold in Labels: that strong is 99% (A made-up post). It is 88.46%.",
        "Average volunteer: not defined, because no volunteer responses are recorded.",
        "Synthetic data, which describes nothing real: Marks on an image.",
        "Left out of the overall score until most models have it: boxes.",
        "Withdrawn: gone.",
    ):
        assert words in home


def test_a_subjects_page_names_each_runs_model(site):
    assert f"strong ({LONG}-high)" in text(site, "/campaign/labels/subject?id=s001")


def test_the_home_page_has_every_entrant_and_the_citation(birds):
    birds.write("campaign.toml", 'authors = ["The Made-up Team"]\nlicense = "CC0-1.0"\n' + TOML)
    birds.ok("record", "campaign", ".")
    for n in range(22):
        path = birds.write("r", (RUN.replace('"adults": 3', '"adults": 9') if n else RUN) + "\n" * (n + 1))
        zooaudit.record_run("birds", path, model=f"model-{n:02}", date=f"2026-09-{n + 1:02}", as_is=True)
    birds.ok("publish", "site", "--static")
    home, board = Html(birds.read("site/index.html")).text, birds.ok("leaderboard")
    rows = [row for row in json.loads(birds.read("site/leaderboard.json")) if row["kind"] == "model"]
    assert [(row["name"], row["exact"]) for row in rows] == [
        (e["name"], e["overall"]["exact"]) for e in board["entrants"]
    ]
    assert len(rows) == 23
    assert [key for key in rows[0] if not key.startswith("on ")] == zooaudit.table("leaderboard").columns
    assert all(f" {row['name']} {row['note']} {row['score']:.2%}" in home for row in rows)
    assert board["sentence"] in home
    assert "The Made-up Team (" in home
    assert "CC0-1.0" in birds.read("site/CITATION.cff")


def test_the_home_page_shows_who_does_well_when_no_model_has_every_campaign(project):
    gold = [{"id": id, "category": "yes"} for id in "abcd"]

    def run(model, right):
        return model, [{"subject": id, "answer": "yes" if at < right else "no"} for at, id in enumerate("abcd")]

    for name, scores in {"one": {"a": 1, "b": 3, "d": 2}, "two": {"c": 4, "e": 4}, "three": {"d": 0}}.items():
        runs = {model: run(model, right) for model, right in scores.items()}
        add_campaign(project, name, "", ["category"], 'scorer = "category"', gold, [], runs)
    project.ok("publish", "site", "--static", "--count-all")
    home = Html(project.read("site/index.html")).text
    within = [re.findall(r"\b([a-e]) [\d.]+%", part) for part in home.split("Campaigns")[0].split("Ranks within")]
    assert within == [[], ["b", "d", "a"], ["c", "e"], ["d"]]
    assert "Overall" not in home
    assert re.findall(r"rule r\. ([\w ]+) the highest score, ([\d.]+)%", home) == [
        ("b has", "75.00"),
        ("2 models share", "100.00"),
    ]
    assert "zooaudit leaderboard CAMPAIGN" in project.cli("leaderboard", "--count-all").stdout
    assert "zooaudit leaderboard CAMPAIGN" not in project.cli("leaderboard", "one").stdout


def test_the_mean_of_each_download_is_the_published_figure(site):
    figures = {row["figure"]: row for row in site.get("/campaign/labels/figures.json").json()}
    whole = site.get("/campaign/labels/scores.json").json()
    assert (len(whole), list(whole[0])) == (130, ["subject_id", "average_volunteer", "strong", "subject"])
    for name in list(whole[0])[1:]:
        assert fmean(row[name] for row in whole) == pytest.approx(figures[name]["value"])
    rows = list(csv.DictReader(io.StringIO(site.get("/campaign/labels/scores.csv?run=subject").text)))
    assert sum(Fraction(row["exact"]) for row in rows) / 130 == Fraction(figures["subject"]["exact"])
    assert {row["answers"] for row in rows} == {"1", "2", "3"}
    assert "'=1+1" in [row["subject"] for row in rows]
    assert "=1+1" in [row["subject_id"] for row in whole]
    for path in (
        "hidden/scores.csv",
        "hidden/scores.json?run=hidden-run",
        "gone/figures.csv",
        "labels/scores.csv?run=near",
    ):
        site.get(f"/campaign/{path}", status=404)
    assert "only some of the rows" in text(site, "/zooaudit/answers")


def test_lines_of_json_are_not_taken_for_csv(site):
    lines = site.get("/zooaudit/subjects.json?_shape=array&_nl=on").text.split("\n")
    assert list(map(json.loads, lines)) == site.get("/zooaudit/subjects.json?_shape=array").json()


def test_one_runs_subjects_go_by_the_signed_difference(site):
    scores = site.get("/campaign/labels/scores.json").json()
    gaps = sorted(round(row["subject"] - row["average_volunteer"], 9) for row in scores)
    page = site.get("/campaign/labels/subjects?run=subject").text
    shown = [float(gap.replace("\u2212", "-")) for gap in re.findall(r'<td class="\w*">(.*?)</td>', page)]
    assert shown == pytest.approx(gaps[:100], abs=0.0051)
    assert (
        f"{sum(gap > 0 for gap in gaps)} ahead {gaps.count(0)} level {sum(gap < 0 for gap in gaps)} behind"
        in Html(page).text
    )
    assert "1 subject, each" in text(site, "/campaign/labels/subjects?q=ELEPH")


def layers(html, run):
    panel = html.partition(f">{run}</a>")[2].partition("</section>")[0]
    return dict(re.findall(r'<path class="\w+ (\w+)" d="(.*?)"', panel)), Html(panel).text


def test_a_hit_a_miss_and_a_wrong_category_look_different(site):
    page = site.get("/campaign/marks/subject?id=m").text
    paths, said = layers(page, "near")
    assert (paths["join"], paths["extra"]) == ("M104 103L100 100M203 114.25L200.5 120", "M560 60h0")
    assert paths["missed"].startswith("M405 300a15 15")
    assert "2 matched, 1 missed, 1 extra" in said
    paths, said = layers(page, "wrong")
    assert paths.keys() == {"missed", "extra"}
    assert "wrong category (seal for bird), so nothing matches, 1 far outside the picture" in said
    assert len(set(re.findall(r'viewBox="(.*?)" data-extent', page))) == 1
    paths, _ = layers(site.get("/campaign/boxes/subject?id=b").text, "boxer")
    assert (paths["join"], paths["missed"]) == ("M120 106L110 100", "M380 260h90v90h-90z")
    survey = site.get(f"/campaign/{quote(ODD)}/subject?id=v").text
    rows = [[Html(cell).text for cell in re.findall("<td>(.*?)</td>", row)] for row in survey.split("<tr>")[2:]]
    assert rows == [
        ["eland other count", "12", "9"],
        ["hyena extra", "", "2"],
        ["lion missed", "1", ""],
        ["zebra same", "3", "3"],
    ]


@pytest.mark.parametrize("label", ["x; 1 matched: (1, 1) to (1, 1)", "two\nlines"])
def test_the_pairs_that_are_drawn_are_those_that_the_trace_names(project, label):
    """The marks are so close that most answers have several largest matchings."""
    rng, channels = random.Random(3), ["a", "b"]

    def part():
        return {
            "category": label,
            "marks": sorted([rng.randint(-3, 3), rng.randint(0, 3)] for _ in range(rng.randrange(6))),
        }

    references, answers = ([{channel: part() for channel in channels} for _ in range(25)] for _ in range(2))
    project.write(
        "g.jsonl", as_jsonl({"id": id, "channel": c} | each[c] for id, each in enumerate(references) for c in channels)
    )
    source = (
        'file = "g.jsonl"\nsubject = "id"\nchannel = "channel"\nanswer = { category = "category", marks = "marks" }'
    )
    rule = 'name = "r"\ndate = 2026-10-01\nscorer = "geometry"\ntolerance = 2'
    project.write("campaign.toml", f'name = "birds"\nchannels = ["a", "b"]\n[reference]\n{source}\n[[rules]]\n{rule}\n')
    project.record()
    project.record_run(project.write("r", as_jsonl({"subject": id, "answer": each} for id, each in enumerate(answers))))
    project.ok("publish", "site", "--static")
    drawn = 0
    for id, page in unpacked("site/campaign/birds/packs/subjects-0.js"):
        trace = zooaudit.explain("run", id).answers[0].explanation.replace(label, "")
        joins = [
            "".join("M{} {}L{} {}".format(*ends) for ends in re.findall(MATCH, line)) for line in trace.split("\n")
        ]
        assert re.findall(r'join" d="(.*?)"', page) == list(filter(None, joins))
        drawn += sum(map(bool, joins))
    assert drawn > 5
    project.ok("publish", "summary", "--summary-only")
    assert json.loads(project.read("summary/site.json"))["campaigns"]["birds"]["matchings"] == []


def test_a_file_is_found_by_either_digest_and_a_miss_claims_little(published, site):
    def looked_up(name):
        return text(site, f"/lookup?digest={hashlib.sha256((published.folder / name).read_bytes()).hexdigest()}")

    assert "A result file of run strong" in looked_up("results/strong.jsonl")
    assert "The file of archive archive-2026-10-03" in looked_up("archive.zip")
    assert "No record points to this digest" in looked_up("gone/run")
    assert "does not show that the file was never recorded" in text(
        site, f"/lookup?digest={digest('Only in the archive')}"
    )


def test_a_withdrawn_campaign_gives_its_reason(site):
    for page in ("", "/subjects", "/subject?id=c", "/downloads"):
        assert "The reason that was given: The <key> was wrong" in text(site, f"/campaign/gone{page}")
    assert "withdraws gone" in text(site, "/campaign/gone/timeline")


def test_nothing_secret_or_withdrawn_is_in_either_site(published):
    for folder in ("served", "deep/static"):
        content = everything_in(published.folder / folder)
        assert not re.search(rb"KEY-|I see|Only in the archive", content)
        assert b"s124" in content


def test_a_saved_query_gives_the_right_rows_or_the_reason(site, project):
    def rows(site, query):
        return site.get(f"/zooaudit/{query}&_shape=array").json()

    ranked = rows(site, "largest_disagreements.json?")
    gaps = [abs(row["model_score"] - row["volunteer_score"]) for row in ranked]
    assert gaps == sorted(gaps, reverse=True)
    assert len(gaps) == 100
    for name in ("labels", "marks", "boxes", quote(ODD)):
        figures = [
            row for row in rows(site, f"recompute_baselines.json?campaign={name}") if row["figure"] != "permutation"
        ]
        assert figures
        assert [row["recomputed"] for row in figures] == pytest.approx([row["stored"] for row in figures])
    for name, reason in {
        "hidden": "withheld",
        "": "labels",
        "gone": "labels",
    }.items():
        (row,) = rows(site, f"recompute_baselines.json?campaign={name}")
        assert reason in row["figure"]
    assert [(row["run"], row["status"]) for row in rows(site, "answers_not_valid.json?")] == [
        ("hidden-run", "withheld")
    ]
    project.write_birds().record()
    project.ok("publish", "site")
    (row,) = rows(Site("site"), "largest_disagreements.json?")
    assert row["name"].startswith("No published subject")


def test_only_a_samples_rows_are_called_synthetic(site):
    for path in (
        "subjects?campaign=labels",
        "answers?run=1",
        "runs/1",
        "subjects.json?campaign=labels",
        "recompute_baselines?campaign=labels",
    ):
        assert "synthetic data" not in site.get(f"/zooaudit/{path}").text.lower()
    for path in ("subjects?campaign=marks", "answers?run=3", "runs/3", "recompute_baselines?campaign=marks"):
        assert "Synthetic data. The rows of Marks on an image are made up" in text(site, f"/zooaudit/{path}")
    assert "Of these rows, only those of Marks on an image" in text(site, "/zooaudit/runs")


def test_a_static_site_verifies_and_an_edit_of_a_pack_or_a_download_is_found(published, tmp_path):
    copy = Project(shutil.copytree(published.folder / "deep" / "static", tmp_path / "site"))
    name = "campaign/labels/packs/subjects-0.js"
    content = zlib.decompress(base64.b64decode(copy.read(name).split('"')[1]))

    def repack(content):
        before = digest(copy.read(name))
        copy.write(name, f'packed="{base64.b64encode(zlib.compress(content, 9)).decode()}"\n')
        copy.edit(".zooaudit-inventory", before, digest(copy.read(name)))

    def altered():
        return {finding.message.split("'")[1] for finding in zooaudit.verify(copy.folder).findings} - {
            ".zooaudit-inventory"
        }

    repack(content)  # as another machine might
    assert zooaudit.verify(copy.folder).ok
    repack(content.replace(b"scores 0", b"scores 1", 1))
    copy.append("campaign/labels/packs/list-0.js", "alert(1)")
    copy.edit("campaign/labels/scores.json", '"strong":0.0', '"strong":1.0')
    assert altered() == {name, "campaign/labels/packs/list-0.js", "campaign/labels/scores.json"}


def test_the_sha256_of_a_released_file_is_not_taken_as_given(birds):
    birds.ok("publish", "site", "--with-results")
    for name in ("site/build.json", "site/site.json"):
        birds.edit(name, hashlib.sha256(RUN.encode()).hexdigest(), "0" * 64)
    assert "is not of this database's files" in birds.finding("verify", "site")["findings"][0]["message"]


def test_a_static_site_takes_own_templates_and_replaces_the_other_kind(birds):
    birds.ok("publish", "site")
    birds.write("mine/site/zooaudit_home.html", "{% if %}")
    assert "zooaudit_home.html, line 1" in birds.refused("publish", "site", "--static", "--template", "mine")
    birds.write("mine/site/zooaudit_home.html", "Ours: {{ site.campaigns | join }}")
    assert birds.ok("publish", "site", "--static", "--template", "mine")["static"]
    assert birds.read("site/index.html") == "Ours: birds"
    assert not (birds.folder / "site" / "plugins").exists()
