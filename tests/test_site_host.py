"""A site says nothing of where it is kept."""

import sys
from pathlib import Path

import httpx
from sites import datasette
from support import Site


def test_no_page_query_or_error_shows_a_path_of_the_server(birds):
    birds.ok("publish", "site")
    site = Site("site")
    pages = {
        "/-/databases": 404,
        "/-/databases.json": 404,
        "/-/threads.json": 404,
        "/zooaudit?sql=select * from pragma_database_list": 200,
        "/zooaudit.json?sql=select file from main.PRAGMA_database_list()": 200,
        "/zooaudit/runs.json?_where=name < (select file from pragma_database_list)": 200,
        "/zooaudit?sql=select * from pragma_table_info('runs')": 200,
        "/_internal/databases.json": 403,
        "/static/" + "x" * 300: 500,
        "/static/none": 404,
    }
    pages |= dict.fromkeys(["/", "/.json", "/zooaudit", "/zooaudit.json", "/zooaudit/runs", "/zooaudit.db"], 200)
    pages |= dict.fromkeys(["/-/plugins?all=1", "/-/settings", "/-/versions", "/-/metadata", "/campaign/birds"], 200)
    for page, status in pages.items():
        text = site.get(page, status).text
        assert str(birds.folder) not in text
        assert sys.prefix not in text
    guess = "select count(*) from pragma_database_list where file like '/%25'"
    assert site.get(f"/zooaudit.json?sql={guess}").json()["rows"] == [[0]]
    Path("site/zooaudit.db").unlink()
    assert str(birds.folder) not in site.get("/zooaudit.db", 503).text


def test_a_running_datasette_stops_serving_what_was_withdrawn(birds):
    birds.record_run(birds.write("gone.jsonl", '{"subject": "c", "text": "WITHDRAWN"}\n'), model="other")
    birds.ok("publish", "site")
    pages = ["/zooaudit/answers.json", "/zooaudit/answers.csv?_stream=on", "/zooaudit.json?sql=select * from answers"]

    def get(port, paths):
        return [httpx.get(f"http://127.0.0.1:{port}{path}", trust_env=False) for path in paths]

    with datasette("site") as port:
        assert all("WITHDRAWN" in page.text for page in get(port, pages))
        birds.ok("retract", "run", "--reason", "Not ours to publish")
        birds.ok("publish", "site")
        for page in get(port, [*pages, "/zooaudit.db", "/", "/campaign/birds"]):
            assert (page.status_code, "restart Datasette" in page.text) == (503, True)
    with datasette("site") as port:
        assert all(page.status_code == 200 and "WITHDRAWN" not in page.text for page in get(port, pages))
