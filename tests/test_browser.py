import shutil

from playwright.sync_api import expect, sync_playwright
from support import needs, serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@needs("chromium")
def test_a_reader_walks_from_the_home_page_to_a_subject_and_a_record(demo):
    problems = []
    with serving(demo.db) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 390, "height": 800})
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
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
            page.wait_for_load_state()
            assert page.evaluate("document.documentElement.scrollWidth") <= 390, f"{heading} is wider than a phone"
        page.get_by_role("link", name="Tables and SQL").click()
        page.get_by_role("link", name="subjects", exact=True).click()
        expect(page.locator("h1")).to_contain_text("subjects")
        browser.close()
    assert problems == []
