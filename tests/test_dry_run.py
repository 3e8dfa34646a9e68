"""`--dry-run` writes nothing, and foretells what the real command does."""

import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support import LENIENT, TOML, exact, forge, format_of

DRY = ("record", "campaign", ".", "--dry-run")
RUN = ("record", "run", "birds", "run.jsonl", "--model", "m", "--date", "2026-10-01")
SITE = ("--db", "site/zooaudit.db")
CLAIM = '\n[[claims]]\nfigure = "first"\nvalue = "33.33%"\nsource = "A page"\n'
OWN = '\n[[rules]]\nname = "own"\ndate = 2026-10-05\nscorer = "scorer.py:score"\n'


def on_disk(project):
    return {path: path.is_file() and path.read_bytes() for path in project.folder.rglob("*")}


def foretold(printed):
    (campaign,) = printed["campaigns"]
    return {name: move["after"]["exact"] for name, move in campaign["figures"].items()}


def test_with_no_ledger_it_creates_nothing(project):
    before = on_disk(project.write_birds())
    printed = project.finding(*DRY)
    assert on_disk(project) == before
    assert foretold(printed) == project.ok("record", "campaign", ".")["baselines"]
    logged = [(entry["kind"], entry["summary"]) for entry in project.ok("log")["entries"]]
    assert [(record["kind"], record["summary"]) for record in printed["records"]] == logged
    assert project.ok(*DRY)["records"] == []


@pytest.mark.parametrize("db", [(), SITE])
@pytest.mark.parametrize(
    "edit",
    [
        ("gold.csv", "007,0,0", "007,1,1"),
        ("gold.csv", "c,5,7,5,3\n", ""),
        ("responses.csv", "v3,9", "v3,3"),
        ("campaign.toml", 'scorer = "counts"\n', 'scorer = "counts"\n' + LENIENT),
    ],
)
def test_it_foretells_every_figure(birds, db, edit):
    birds.ok("publish", "site")
    birds.edit(*edit)
    birds.db.chmod(0o400)
    before = on_disk(birds)
    printed = birds.finding(*db, *DRY)
    assert on_disk(birds) == before
    birds.db.chmod(0o600)
    figures = birds.revise()
    assert foretold(printed) == exact(figures["runs"] | figures["baselines"])
    assert printed["campaigns"][0]["changed"] == figures["changed"]


@pytest.mark.parametrize("db", [(), SITE])
def test_a_run_and_the_claim_about_it(birds, db):
    birds.append("campaign.toml", CLAIM.replace("first", "second"))
    birds.ok("record", "campaign", ".")
    birds.ok("publish", "site")
    before = on_disk(birds)
    printed = birds.ok(*db, *RUN, "--name", "second", "--dry-run")
    (claim,) = printed["campaigns"][0]["claims"]
    assert (printed["added"], claim["before"]["holds"], claim["after"]["holds"]) == (True, False, True)
    assert not birds.ok(*db, *RUN, "--name", "first", "--dry-run")["added"]
    assert on_disk(birds) == before
    assert foretold(printed)["second"] == birds.ok(*RUN, "--name", "second")["exact"]


def test_an_older_ledger_is_not_migrated(project, first_release):
    project.write_birds()
    first_release("record", "campaign", ".")
    first_release(*RUN, "--name", "first")
    first_release("publish", "site")
    for db in ((), SITE):
        project.ok(*db, *DRY)
        assert not project.ok(*db, *RUN, "--name", "first", "--dry-run")["added"]
    project.edit("gold.csv", "007,0,0", "007,1,1")
    assert foretold(project.finding(*DRY))["first"] == "2/3"
    assert format_of(project.db) == 1


def test_what_cannot_be_computed_is_never_guessed(birds):
    birds.ok("publish", "site", "--summary-only")
    birds.ok(*SITE, *DRY)
    birds.edit("gold.csv", "007,0,0", "007,1,1")
    assert not birds.finding(*SITE, *DRY)["campaigns"][0]["figures"]["first"]["computed"]
    birds.write("scorer.py", "def score(answer, reference):\n    return 1\n")
    birds.append("campaign.toml", OWN)
    assert "| first | 33.33% | not computed |" in birds.cli(*DRY).stdout
    assert foretold(birds.finding(*DRY, "--run-code"))["average_volunteer"] == "1"
    birds.write("scorer.py", "def score(answer, reference):\n    raise ValueError('PRIVATE')\n")
    assert "PRIVATE" not in str(birds.finding(*DRY, "--run-code"))


def test_users_text_stays_text(birds):
    title = "<img src=x> [a](b) | *c* @someone #1"
    birds.write("campaign.toml", f'title = "{title}"\n' + TOML + CLAIM + LENIENT.replace("lenient", "a|`b`"))
    page = MarkdownIt().enable("table").render(birds.cli(*DRY).stdout)
    assert "&lt;img src=x&gt; [a](b) | *c* @\u200bsomeone #\u200b1" in page
    assert "Would be, under a|`b`</th>" in page
    assert "<strong>does not hold</strong>: it is 50.00%" in page


def test_it_names_no_volunteer_stray_label_or_secret_subject(project):
    tables = 'file = "{}.csv"\nsubject = "id"\nanswer = {{ category = "label" }}\n'
    rule = '[[rules]]\nname = "r"\ndate = 2026-10-01\nscorer = "category"\n'
    volunteers = f'[volunteers]\n{tables.format("crowd")}volunteer = "user"\n'
    project.write("campaign.toml", f'name = "c"\n[reference]\n{tables.format("gold")}{volunteers}{rule}')
    project.write("gold.csv", "id,label\nSUBJECT-1,gull\nSUBJECT-2,tern\n")
    project.write("crowd.csv", "id,user,label\nSUBJECT-1,PRIVATE-a,gull\nSUBJECT-2,PRIVATE-b,PRIVATE-c\n")

    def printed():
        return project.cli(*DRY).output + project.cli(*DRY, "--json").output

    assert "PRIVATE" not in printed()
    project.ok("record", "campaign", ".")
    project.edit("gold.csv", "tern", "gull")
    assert "SUBJECT-2" in printed()
    forge(project.db, "campaign", lambda _: {"secret": True})
    project.write("campaign.toml", "secret = false\n" + project.read("campaign.toml"))
    assert "1 subject with another reference" in printed()
    assert "SUBJECT" not in printed()


@pytest.mark.parametrize("pattern", ["responses.csv", "responses*.csv"])
def test_a_repository_without_the_volunteers_file(project, pattern):
    project.write_birds().edit("campaign.toml", "responses.csv", pattern)
    project.write("cohort.txt", "c\n007\n")
    project.append("campaign.toml", '[cohort]\nfile = "cohort.txt"\n')
    project.record()
    project.ok("publish", "site", "--summary-only")
    Path("responses.csv").unlink()
    assert "no file matches" in project.refused(*DRY)
    assert project.ok(*SITE, *DRY)["partial"][0]["absent"] == [pattern]
    for name in ("gold.csv", "cohort.txt", "campaign.toml"):
        original = project.read(name)
        project.append(name, "\n")
        assert project.finding(*SITE, *DRY)["partial"][0]["edited"] == [name]
        project.write(name, original)
    shutil.copy("cohort.txt", "gold.csv")
    assert "gold.csv" in project.finding(*SITE, *DRY)["partial"][0]["edited"]


def test_it_says_when_a_campaign_would_become_secret_or_open(birds):
    assert "secret" not in birds.cli(*DRY).stdout
    birds.write("campaign.toml", f"secret = true\n{TOML}")
    assert "It would be secret" in birds.cli(*DRY).stdout
    birds.ok("record", "campaign", ".")
    birds.write("campaign.toml", TOML)
    assert "secret = false to release the key" in birds.refused("record", "campaign", ".")
    birds.write("campaign.toml", f"secret = false\n{TOML}")
    assert "no longer be secret" in birds.cli(*DRY).stdout
