"""Both kinds of site in a browser, as a reader on a phone has them."""

import random
import shutil
from contextlib import closing, contextmanager
from urllib.parse import quote

import pytest
from firefox import firefox
from playwright.sync_api import expect, sync_playwright
from sites import IMAGE, ODD, datasette
from support import digest, needs, serving

import zooaudit
from zooaudit.publishing.site.pages import addresses

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Text that is beyond the screen, beyond its own cell or behind a scroll bar, and figures that break across lines.
CLIPPED = r"""() => {
  const found = [], width = document.documentElement.clientWidth, range = document.createRange();
  document.querySelectorAll("details").forEach((each) => (each.open = true));
  if (document.documentElement.scrollWidth > width) found.push("the page scrolls sideways");
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, cell = node.parentElement.closest("td, th, .card, .wide, main, body");
    if (!node.data.trim() || node.parentElement.closest("option, noscript")) continue;
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect(), room = node.parentElement.closest("svg") ? {left: 0, right: width} : cell.getBoundingClientRect();
    const slack = node.parentElement.closest("pre") ? 9 : 1;  // a space hangs at the end of its line
    if (box.width && (box.left < room.left - 1 || box.right > Math.min(width, room.right) + slack)) found.push(node.data);
    for (const figure of node.data.matchAll(/\b\d{1,6}[\/.]\d{1,6}\b%?/g)) {
      range.setStart(node, figure.index);
      range.setEnd(node, figure.index + figure[0].length);
      if (new Set([...range.getClientRects()].map((line) => line.top)).size > 1) found.push(figure[0]);
    }
  }
  return found;
}"""
BOXES = "(selectors) => selectors.map((each) => document.querySelector(each).getBoundingClientRect().toJSON())"


@pytest.fixture(scope="module")
def links(published):
    """For each kind of site, the address of a page."""
    with datasette(published.folder / "served") as port:
        yield {
            "served": lambda *path, **query: addresses.served(f"http://127.0.0.1:{port}/", *path, **query),
            "static": lambda *path, **query: addresses.static(
                (published.folder / "deep/static").as_uri() + "/", *path, **query
            ),
        }


@pytest.fixture(scope="module")
def chromium():
    """Opens a page that shares nothing with the others but the browser's process."""

    @contextmanager
    def new_page(width=360):
        problems, page = [], browser.new_page(viewport={"width": width, "height": 800})
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        with closing(page):
            yield page
        assert problems == []

    nowhere_else = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=[*QUIET, nowhere_else])
        yield new_page
        browser.close()


def settled(page, url=None):
    if url:
        page.goto(url)
    page.wait_for_selector("main[aria-busy=false]")
    return page


@pytest.mark.parametrize(
    "browser", [pytest.param("chromium", marks=needs("chromium")), pytest.param("firefox", marks=needs("firefox-esr"))]
)
def test_nothing_is_clipped_at_360_px_and_marks_lie_on_their_image(published, links, demo, browser, request):
    link, run = links["static"], zooaudit.show("strong", db=published.db)
    demo.ok("publish", "site", "--static")
    sample = (demo.folder / "site").as_uri()
    urls = [
        *(f"{sample}/{page}" for page in ("index.html", "campaign/penguinwatch/index.html", "campaign/synaptic/subject.html?id=synapse-002")),
        *(link("campaign", "labels", page) for page in ("", "timeline", "downloads", "subjects")),
        *(link("campaign", campaign) for campaign in ("hidden", "gone")),
        link("campaign", "labels", "subjects", run="subject", sort="position", order="up"),
        link("campaign", "labels", "subject", id="a-very-long-id-" + "0123456789" * 8),
        link("campaign", ODD, "subject", id="v"),
        link("record", run.id),
        link("lookup", digest=run.record["files"][0]),
        link("lookup", digest="0" * 64),
        link(""),
        links["served"](""),
    ]  # fmt: skip
    with (firefox if browser == "firefox" else request.getfixturevalue("chromium"))(360) as page:
        assert {url: clipped for url in urls if (clipped := settled(page, url).evaluate(CLIPPED))} == {}
        assert page.evaluate("() => innerWidth") == 360
        for each in links.values():
            settled(page, each("campaign", "marks", "subject", id="m"))
            page.wait_for_selector(".answers svg[viewBox='0 0 {} {}']".format(*IMAGE))
            assert page.evaluate(CLIPPED) == []
            image, ring = page.evaluate(BOXES, [".answers img", ".answers .missed"])
            scale = IMAGE[0] / image["width"]
            centre = [(ring[at] + ring[size] / 2 - image[at]) * scale for at, size in (("x", "width"), ("y", "height"))]
            assert centre == pytest.approx([420, 300], abs=1)


@needs("chromium")
def test_a_static_sites_script_lists_and_finds_what_the_server_does(links, chromium):
    queries = [
        {"run": "subject"},
        {"run": "subject", "sort": "difference", "order": "down", "page": 2},
        {"sort": "volunteer_score", "order": "up"},
        {"run": "strong", "sort": "position", "order": "up", "q": " éLEPH"},
        {"sort": "no such", "q": "S01"},
    ]
    with chromium() as page:
        for query in queries:
            served, static = (
                settled(page, link("campaign", "labels", "subjects", **query)).inner_text("main").split()
                for link in links.values()
            )
            assert served == static, query
        for link in links.values():
            settled(page, link("campaign", "labels", "subjects"))
            with page.expect_navigation():
                page.select_option("select", "strong")
            with page.expect_navigation():
                settled(page).click("a[data-sort=position]")
            with page.expect_navigation():
                settled(page).click("a[data-sort=position]")
            settled(page).fill("[name=q]", "S12")
            with page.expect_navigation():
                page.keyboard.press("Enter")
            assert settled(page).locator("tbody a").all_inner_texts() == [f"s12{n}" for n in (4, 3, 2, 1, 0)]
            expect(page.locator("select")).to_have_value("strong")
            page.get_by_role("link", name="s124").click()
            expect(page.locator("h1")).to_have_text("Subject s124")
        expect(
            settled(page, links["static"]("campaign", "labels", "subject", id="none")).get_by_text("no such subject")
        ).to_be_visible()


@needs("chromium")
def test_each_subject_is_found_in_its_pack(published, tmp_path, monkeypatch, chromium):
    monkeypatch.setattr("zooaudit.publishing.site.static._PACK_CHARACTERS", 1)
    zooaudit.publish(tmp_path / "site", static=True, db=published.db)
    with chromium() as page:
        for id in ("=1+1", "s000", "s124", "Éléphant-1", "\uff5e", "\U0001f427"):
            page.goto(f"{tmp_path.as_uri()}/site/campaign/labels/subject.html?id={quote(id)}")
            expect(page.locator("h1")).to_have_text(f"Subject {id}")


@needs("chromium")
def test_a_file_is_hashed_in_the_browser(published, links, chromium):
    drop = """(bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "a file"));
      document.ondrop({ type: "drop", dataTransfer, preventDefault() {} });
    }"""
    with chromium() as page:
        for link in links.values():
            settled(page, link("lookup")).set_input_files("[type=file]", published.folder / "archive.zip")
            expect(page.locator(".match:visible")).to_contain_text("The file of archive archive-2026-10-03")
            settled(page).evaluate(drop, list(b"Only in the archive"))
            expect(page.locator("#miss")).to_be_visible()
            expect(page.locator("[name=digest]")).to_have_value(digest("Only in the archive"))
        content, sizes = (
            random.Random(1).randbytes(9000),
            [0, 1, 64, 65, 1023, 1024, 1025, 2048, 2049, 3072, 4096, 7169, 9000],
        )
        hashes = """([bytes, sizes]) => sizes.map((size) => {
          const hash = new Blake3(), all = Uint8Array.from(bytes).subarray(0, size);
          [all.subarray(0, 700), all.subarray(700)].forEach((part) => hash.update(part));
          return hash.hex();
        })"""
        assert settled(page).evaluate(hashes, [list(content), sizes]) == [digest(content[:size]) for size in sizes]


@needs("chromium")
def test_a_reader_walks_from_the_home_page_to_a_subject_and_a_record(demo, chromium):
    with serving(demo.db) as url, chromium() as page:
        page.goto(url)
        steps = {
            "Synaptic Protein Zoo": "methodology",
            "Timeline": "Timeline",
            "Subjects": "Subjects",
            "synapse-": "Subject synapse-",
            "synaptic-2026-10-01": "Run synaptic-2026-10-01",
        }
        for link, heading in steps.items():
            page.get_by_role("link", name=link).first.click()
            expect(page.locator("h1")).to_contain_text(heading)
        page.get_by_role("link", name="Tables", exact=True).click()
        page.get_by_role("link", name="subjects", exact=True).click()
        expect(page.locator("h1")).to_contain_text("subjects")


@needs("chromium")
def test_a_leaderboard_of_many_campaigns_is_a_table_on_a_wide_screen(links, chromium):
    lefts = "cells => cells.map(cell => Math.round(cell.getBoundingClientRect().left))"
    with chromium(1280) as page:
        assert settled(page, links["static"]("")).evaluate(CLIPPED) == []
        columns = page.locator(".board th.cell").evaluate_all(lefts)
        assert len(set(columns)) > 4
        assert page.locator(".board tbody tr:last-child .cell").evaluate_all(lefts) == columns
