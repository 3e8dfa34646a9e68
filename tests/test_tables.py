"""Tables for a paper or a notebook."""

from fractions import Fraction

import polars as pl
import pytest
from support import TOML

import zooaudit

READERS = {"csv": pl.read_csv, "json": pl.read_json, "parquet": pl.read_parquet}


def test_a_figure_is_the_mean_of_its_rows(demo):
    scores, figures = zooaudit.table("scores"), zooaudit.table("figures")
    means = {
        key: str(sum(map(Fraction, rows["exact"])) / rows.height) for key, rows in scores.group_by("campaign", "figure")
    }
    by_subject = figures.filter(pl.col("figure") != "permutation")
    assert means == {
        (campaign, figure): exact for campaign, figure, exact in by_subject["campaign", "figure", "exact"].rows()
    }
    assert by_subject.select((pl.col("low") < pl.col("score")) & (pl.col("score") < pl.col("high"))).to_series().all()


def test_the_tables_agree_with_the_commands(demo):
    board, crowd = zooaudit.leaderboard(), zooaudit.compare("penguinwatch").crowd
    models = zooaudit.table("leaderboard").filter(kind="model")
    assert models["name", "exact"].rows() == [(e.name, e.overall and e.overall.exact) for e in board.entrants]
    assert zooaudit.table("crowd", "penguinwatch")["volunteers"].to_list() == [
        *(point.k for point in crowd.curve),
        *(run.worth for run in crowd.runs.values()),
    ]


@pytest.mark.parametrize("name", ["figures", "leaderboard", "crowd", "scores"])
def test_each_format_replaces_an_earlier_table_and_nothing_else(birds, name):
    for suffix in (*READERS, "md", "tex"):
        for _ in range(2):
            birds.ok("table", name, "-o", f"table.{suffix}")
        if suffix in READERS:
            assert READERS[suffix](f"table.{suffix}")["score"].to_list() == zooaudit.table(name)["score"].to_list()
    assert "left alone" in birds.refused("table", name, "-o", "gold.csv")
    assert ".parquet" in birds.refused("table", name, "-o", "table.xlsx")
    assert "score" in birds.cli("table", name).stdout


def test_names_stay_text(birds):
    birds.record_run("run.jsonl", name="=1+1", options=["--entrant", r"[a]_b|\input{x} & 5%"])
    for suffix in ("csv", "md", "tex"):
        birds.ok("table", "figures", "-o", f"table.{suffix}")
    assert ",'=1+1," in birds.read("table.csv")
    assert r"| \[a\]\_b\|\\input{x} &amp; 5% |" in birds.read("table.md")
    assert r"& {[}a{]}\_b\textbar{}\textbackslash{}input\{x\} \& 5\% & exact & 33.33\% " in birds.read("table.tex")


def test_a_secret_campaign_has_no_rows_of_scores(birds):
    birds.write("campaign.toml", "secret = true\n" + TOML.replace("birds", "hidden"))
    birds.edit("gold.csv", "c,5,7", "c,6,9")  # with the same key, the open campaign would have none either
    birds.ok("record", "campaign", ".")
    assert set(zooaudit.table("scores")["campaign"]) == {"birds"}
    assert set(zooaudit.table("figures")["campaign"]) == {"birds", "hidden"}
    assert "secret" in birds.refused("table", "scores", "hidden")


def test_a_leaderboard_takes_several_campaigns_and_says_who_made_a_reference(demo):
    assert demo.ok("table", "leaderboard", "penguinwatch", "synaptic") == demo.ok("table", "leaderboard")
    assert "Volunteers made the reference of synaptic" in demo.cli("leaderboard").stdout
