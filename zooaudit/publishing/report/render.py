"""The methodology report. It is written once, as Markdown; the HTML page is that, with charts and a style."""

import re
import shlex
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from zooaudit import files
from zooaudit.audit.figures.secrecy import hides_subjects
from zooaudit.audit.figures.staleness import Review
from zooaudit.errors import AuditError
from zooaudit.files import StrPath
from zooaudit.ledger import open_ledger
from zooaudit.publishing.release import local_paths_in, unscreened_in
from zooaudit.publishing.report.charts import CHARTS
from zooaudit.publishing.report.document import as_html, with_contents
from zooaudit.publishing.report.facts import Facts, gather
from zooaudit.publishing.report.recognition import REPORT, marked
from zooaudit.publishing.report.shapes import Chart
from zooaudit.publishing.report.statements import some_runs
from zooaudit.publishing.report.wrapping import wrapped
from zooaudit.publishing.wheel import wheel_name
from zooaudit.scoring.baselines import label
from zooaudit.spelling import wording
from zooaudit.statistics import intervals
from zooaudit.support import bundled

Link = Callable[..., str]
_NOT_XML = re.compile("[\ufffe\uffff]")


def _as_markdown_text(value: object) -> Markup:
    return value if isinstance(value, Markup) else Markup(wording.markdown_text(str(value)))


def _code_block(text: str) -> Markup:
    return Markup("\n".join(f"    {wording.printable(line)}" for line in text.splitlines()))


class Renderer:
    def __init__(self, overrides: StrPath | None = None) -> None:
        if overrides is not None and not Path(overrides).is_dir():
            raise AuditError(f"--template {overrides} is not a folder. Name one that holds your own templates.")
        self.overrides = overrides
        self.html = jinja2.Environment(
            loader=jinja2.FileSystemLoader([*filter(None, [overrides]), bundled.TEMPLATES]),
            undefined=jinja2.StrictUndefined,
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        names = ("percent", "points", "plural", "series", "short", "long_date", "slip", "fraction")
        self.html.filters |= {name: getattr(wording, name) for name in names}
        self.html.filters |= {"label": label, "code_block": _code_block, "shell": shlex.quote}
        self.html.filters |= {"some_runs": some_runs, "wrapped": wrapped}
        self.html.globals |= {"version": version("zooaudit"), "wheel": wheel_name()}
        self.html.globals |= {"min_subjects": intervals.MIN_SUBJECTS, "min_groups": intervals.MIN_GROUPS}
        self._markdown = self.html.overlay(finalize=_as_markdown_text)

    def _render(self, environment: jinja2.Environment, name: str, context: dict[str, object]) -> str:
        try:
            return environment.get_template(name).render(context)
        except (jinja2.TemplateError, UnicodeError, TypeError, ArithmeticError) as error:
            line = (
                f"{Path(error.filename or name).name}, line {error.lineno}: "
                if isinstance(error, jinja2.TemplateSyntaxError)
                else ""
            )
            raise AuditError(
                f"A template under {name} failed: {line}{error}. Mend it in your --template folder."
            ) from error

    def _drawn(self, name: str, context: dict[str, object]) -> str:
        """On one line, since a blank line would end the block and hand the rest to Markdown."""
        return wording.printable(" ".join(self._render(self.html, f"charts/{name}", context).split()))

    def figure(self, chart: Chart) -> Markup:
        """For a page that has `style()`. `standings.py` makes the charts of a leaderboard."""
        return Markup(self._drawn("figure.html", {"chart": chart}))

    def svg(self, chart: Chart, about: str) -> str:
        """A file goes where its page does not, so `about` says what it is of, and whether that is synthetic."""
        return _NOT_XML.sub("\ufffd", self._drawn("file.svg", {"chart": chart, "about": about})) + "\n"

    def svgs(self, facts: Facts) -> dict[str, str]:
        """Each chart of the report, by a name that needs only `.svg` to be a file's."""
        about = f"{'Synthetic data. ' * facts.campaign.synthetic}{facts.campaign.title}, under {facts.rule.name}."
        return {chart.name: self.svg(chart, about) for charts in CHARTS.values() for chart in charts(facts)}

    def chart(self, name: str, facts: Facts, **more: Any) -> Markup:
        """`more` takes the place of some facts, as to draw one scatter of many. A template of that name comes first."""
        if name not in CHARTS or (self.overrides and Path(self.overrides, "charts", f"{name}.html").exists()):
            return Markup(self._drawn(f"{name}.html", vars(facts) | more))
        return Markup().join(map(self.figure, CHARTS[name](replace(facts, **more))))

    def markdown(self, facts: Facts, with_charts: bool = False, link: Link | None = None) -> str:
        """`with_charts` gives the source of the HTML, which also folds the details away."""

        def chart(name: str, **more: object) -> Markup:
            return self.chart(name, facts, **more) if with_charts else Markup()

        def fold(summary: str, when: object = True, *, caller: Callable[[], Markup]) -> Markup:
            if not (with_charts and when):
                return caller()
            line = wording.printable(" ".join(summary.split()))
            return Markup("\n<details><summary>{}</summary>\n\n{}\n\n</details>\n\n").format(line, caller())

        def linked(text: str, *path: str) -> Markup:
            """To a page or a file of the site, or else to a record's row in this report."""
            if link:
                address = quote(link(*path), safe="/%#?=&:")
            elif path[-1] in facts.evidence:
                address = f"#record-{wording.short(path[-1])}" if with_charts else "#records-cited"
            else:
                return _as_markdown_text(text)
            return Markup(f"[{_as_markdown_text(text)}]({address})")

        helpers = {"chart": chart, "fold": fold, "linked": linked, "is_html": with_charts, "is_site": bool(link)}
        text = self._render(self._markdown, "report/report.md", vars(facts) | helpers)
        return with_contents(re.sub(r"\n{3,}", "\n\n", text).strip() + "\n")

    def body(self, facts: Facts, link: Link | None = None) -> Markup:
        """On a site, `link("record", id)` gives a record's address, and `link(name)` the database's or a handout's."""
        return as_html(self.markdown(facts, with_charts=True, link=link))

    def style(self) -> str:
        return self._render(self.html, "report/style.css", {})

    def page(self, facts: Facts) -> str:
        return self._render(self.html, "report/page.html", vars(facts) | {"body": self.body(facts)})


def report(
    campaign: str,
    output: StrPath | None = None,
    *,
    format: Literal["markdown", "html"] | None = None,
    template: StrPath | None = None,
    summary_only: bool = False,
    widen: bool = False,
    count_all: bool = False,
    run_code: bool = False,
    db: StrPath | None = None,
) -> str:
    """The report's text, also written to `output` if given: HTML for .html, else Markdown."""
    renderer = Renderer(template)
    with open_ledger(db) as ledger:
        view = Review.of(ledger, campaign, None, run_code).current()
        summary_only = summary_only or hides_subjects(view.ledger, view.name)
        refusals = [] if widen else list(local_paths_in(view.history.timeline(view.name)))
        if not (widen or summary_only or ledger.scope):  # whoever has a published copy has its labels
            refusals += unscreened_in(ledger, view.name, with_addresses=False)
        if refusals:
            raise AuditError("\n".join(refusals))
        facts = gather(view, summary_only, count_all)
    is_html = format == "html" if format else Path(output or "").suffix.lower() in (".html", ".htm")
    text = marked(renderer.page(facts) if is_html else renderer.markdown(facts))
    if output is not None:
        files.write(output, text.encode(), REPORT)
    return text
