"""The report as a reader meets it: every model, its evidence, its charts, and a narrow screen."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright
from support import TOML, Project, as_csv, as_jsonl, needs
from test_browser import QUIET

import zooaudit
from zooaudit.audit.figures.staleness import current_view
from zooaudit.ledger import open_ledger
from zooaudit.publishing.report.facts import gather
from zooaudit.publishing.report.render import Renderer
from zooaudit.publishing.report.standings import standings

LONG = "a_provider/a_very_long_family_of_vision_language_models_<&>_instruct_preview_2026_10_"
SUBJECTS, RUNS = 40, 22
CLAIMS = "".join(
    f'[[claims]]\nfigure = "{figure}"\nvalue = "1%"\nsource = "https://example.org/{"long" * 20}"\n'
    for figure in ("average_volunteer", f"{LONG}0")
)
CREDIT = 'authors = ["The survey team"]\ndoi = "10.1234/a_b"\nlicense = "CC0-1.0"\nsynthetic = true\n'

# Every piece of text that leaves the screen or a scrolling box, and every figure that is broken over two lines.
FAULTS = """() => {
  document.querySelectorAll("details").forEach(fold => fold.open = true);
  const faults = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range();
  for (let node; node = walker.nextNode();) {
    const right = node.parentElement.closest(".wide")?.getBoundingClientRect().right ?? innerWidth;
    range.selectNode(node);
    if ([...range.getClientRects()].some(box => box.width && (box.left < 0 || box.right > right + 1))) faults.push(node.data);
    for (const found of node.data.matchAll(/(?<![\\w/])(\\d{1,12}\\/\\d{1,12}\\b|\\d+\\.\\d\\d%)/g)) {
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) faults.push(found[0]);
    }
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Five rules, and 22 models with long names that differ only at the end. The oldest is the best."""
    project = Project(tmp_path_factory.mktemp("crowded"))
    gold = [[f"s{n}", n % 4, n % 4, n % 3, 0] for n in range(SUBJECTS)]
    project.write("gold.csv", as_csv([["image", "adults", "all", "crowd adults", "crowd chicks"], *gold]))
    items = [[f"s{n}", f"v{v}", n * v % 9, 0] for n in range(SUBJECTS) for v in range(3)]
    project.write("responses.csv", as_csv([["image", "user", "adults", "chicks"], *items]))
    rule = '[[rules]]\nname = "{}{}"\ndate = 2026-10-0{}\nscorer = "counts"\ntolerance = {}\n'
    rules = "".join(rule.format("within_a_rather_generous_tolerance_of_", n, n + 1, n) for n in range(1, 5))
    project.write("campaign.toml", CREDIT + TOML + rules + CLAIMS)
    zooaudit.record_campaign(project.folder, db=project.db)
    for run in range(RUNS):
        wrong = 10 + run if run else 0
        replies = [{"subject": f"s{n}", "answer": {"adults": n % 4 + 50 * (n < wrong), "chicks": 0}} for n in range(40)]
        results, name = project.write("run.jsonl", as_jsonl(replies)), f"{LONG}{run}"
        zooaudit.record_run("birds", results, model=name, name=name, date=f"2026-10-{run + 1:02}", db=project.db)
    zooaudit.report("birds", project.folder / "report.html", db=project.db)
    return project


@pytest.fixture(scope="module")
def facts(crowded):
    with open_ledger(crowded.db) as ledger:
        return gather(current_view(ledger, "birds", False), False, False)


def words_of(svg):
    return "".join(text.text or "" for text in ElementTree.fromstring(svg).findall(".//{*}text")).replace(" ", "")


def test_the_answer_comes_first_and_the_oldest_of_many_runs_is_in_it(facts):
    text = Renderer().markdown(facts).replace("&lt;&amp;&gt;", "<&>").replace("\\", "")
    opening = text.split("- [Results]")[0]
    assert f"{LONG}0 leads with 100.00%, 27.50 points ahead of {LONG}1, but the lead may be chance" in opening
    assert "2 claims about these results [do not hold]" in opening
    assert f"| {LONG}0 | 1\u20134 | 100.00% |" in text
    assert all(f"| **{LONG}{run}** |" in text for run in range(RUNS))
    assert "<details" not in text
    assert re.search(
        r"The survey team \(\d{4}\)\. birds \[Data set\]\. Version .*\n<https://doi.org/10.1234/a_b>", text
    )


def test_each_chart_is_a_file_that_names_its_models_in_full(facts):
    svgs = Renderer().svgs(facts)
    assert all(re.fullmatch(r"[a-z0-9_-]+", name) for name in svgs)
    assert all("Syntheticdata." in words_of(svg) for svg in svgs.values())
    scatters = [words_of(svg) for name, svg in svgs.items() if name.startswith("subjects-")]
    assert len(scatters) == RUNS
    for run, scatter in enumerate(scatters):
        assert f"{LONG}{run}Synthetic" in scatter
        assert f"{LONG}{run}{100 - 2.5 * (10 + run if run else 0):.2f}%" in words_of(svgs["scores"])


def test_links_lead_to_evidence_in_the_page_or_on_the_site(crowded, facts):
    page = crowded.read("report.html")
    targets = set(re.findall(r'href="#([^"]*)"', page))
    assert {"results", "reproduce", "cite"} <= targets <= set(re.findall(r' id="([^"]*)"', page))
    on_site = Renderer().body(facts, lambda *path: "/a (site)/" + "/".join(path))
    linked = set(re.findall(r'href="/a%20%28site%29/record/(\w+)"', on_site))
    assert linked <= {entry.id for entry in zooaudit.log(db=crowded.db).entries}
    for statement in facts.statements:
        assert any(digest in linked and f"record-{digest[:12]}" in targets for _, digest in statement.digests)
    assert re.search(r'href="[^"]*/zooaudit-[^"]*\.whl"', on_site)


@needs("chromium")
def test_nothing_is_hidden_or_broken_on_a_phone_or_a_desk(crowded, demo_folder):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for width in (360, 780, 1280):
            page = browser.new_page(viewport={"width": width, "height": 800})
            for path in (demo_folder / "penguinwatch.html", crowded.folder / "report.html"):
                page.goto(path.as_uri())
                assert page.evaluate(FAULTS) == [], (width, path.name)
        page.reload()
        assert page.get_by_text("Does not hold:").first.is_visible()
        assert not page.locator("li:has(> [id^=record-])").first.is_visible()
        page.locator("li a[href^='#record-']:visible").first.click()
        assert page.locator("li:has(> :target)").is_visible()
        browser.close()


def test_a_chart_of_ones_own_replaces_the_one_of_that_name(birds):
    birds.write("mine/charts/scores.html", '{% from "charts/axis.html" import x %}<p>At {{ x(rows[0].exact) }}</p>')
    assert "<p>At 33.67%</p>" in birds.ok("report", "birds", "--template", "mine", "-o", "r.html")["text"]


def test_the_history_describes_the_rule_in_force(birds):
    assert "in force. An answer scores 1 if" in birds.ok("report", "birds")["text"].split("## History")[1]


def test_the_demo_shows_what_a_leaderboard_can_do(demo):
    board = zooaudit.leaderboard()
    ranks = {entrant.name: entrant.rank for entrant in board.entrants}
    assert ranks["synthetic-large (reasoning=high)"] == (1, 1)
    assert ranks["synthetic-large (reasoning=low)"] == ranks["synthetic-medium"] == (2, 3)
    figure = Renderer().figure(standings(board))
    assert all(name in figure for name in ranks)
    assert "unranked: no score on synaptic" in figure
    assert "Not defined for every campaign: Published volunteer consensus" in figure


def test_a_bag_has_the_charts_but_none_of_a_summary_only_campaigns_subjects(birds):
    for options, scatters in (([], 1), (["--summary-only"], 0)):
        birds.ok("export", "bag", *options)
        charts = birds.folder / "bag/data/campaigns/1-birds/charts"
        assert "33.33%" in words_of((charts / "scores.svg").read_text("utf-8"))
        assert len(list(charts.glob("subjects-*"))) == scatters
