"""A layout that is filled again and again shows what a fresh rendering would."""

import pytest
from jinja2 import Environment
from markupsafe import Markup

from referee.tables.stored import Author
from referee.tables.table import Table
from referee.web.live.layout import Layout, now_from
from referee.web.live.updates import UpdateRenderer, live_view, page_parts
from tests.matches import entries, played

TEMPLATE = Environment(autoescape=True).from_string(
    """{% block one %}<p title="{{ now('words') }}">{{ name }}: {{ now("words") }}{% endblock %}"""
    """{% block two %}{% for n in (0, 1) %}{{ now(("count", n)) }}{% endfor %}"""
    """{{ now("b", bold) }}{% endblock %}"""
)
VALUES = {"words": "<i>&", ("count", 0): 1, ("count", 1): Markup("<br>"), "b": ("x",)}


def bold(text):
    return Markup("<b>{}</b>").format(text)


def test_text_stays_text_and_markup_stays_markup():
    layout = Layout(TEMPLATE, name="{Ann}<", bold=bold)
    layout.fill(1, VALUES)
    html = '<p title="&lt;i&gt;&amp;">{Ann}&lt;: &lt;i&gt;&amp;1<br><b>x</b>'
    assert "".join(layout.pieces) == TEMPLATE.render(name="{Ann}<", bold=bold, now=now_from(VALUES)) == html


def test_only_what_differs_is_rendered_again():
    rendered = []
    layout = Layout(TEMPLATE, name="Ann", bold=lambda text: rendered.append(text) or bold(text))
    layout.fill(4, VALUES)
    layout.fill(5, VALUES | {("count", 0): 2})
    assert (layout.previous, layout.version, layout.changed, rendered) == (4, 5, {5: "2"}, ["x"])
    layout.fill(7, VALUES | {"b": ("y",)})
    assert (layout.previous, layout.changed, rendered) == (5, {5: "1", 9: "<b>y</b>"}, ["x", "y"])


def plain(html):
    """Jinja and the standard library spell two entities differently."""
    return html.replace("&#x27;", "&#39;").replace("&quot;", "&#34;").replace("\n", " ")


@pytest.mark.parametrize("seed", range(8))
def test_every_update_is_what_a_newly_opened_page_shows(app, tables, seed):
    variant = "classic" if seed < 3 else None
    match = played(seed, variant, length=90, fouls=0.04, changes=0.03, gaps=0.2, corrections=0.06)
    secret = tables.create(match.start)
    found = tables.find(secret, "join")
    with app.test_request_context(f"/t/{secret}"), tables.open(found) as table:
        app.preprocess_request()
        renderer = UpdateRenderer()
        for id, entry in entries(match):
            table.write(str(id), Author(), 1, entry)
            afresh = Table(tables.store, found.stream)
            afresh.catch_up(table.seq)
            page = "".join(page_parts(live_view(afresh), f"/t/{secret}").values())
            assert plain(renderer.html(table)) == plain(page)
    assert table.seq > 20
