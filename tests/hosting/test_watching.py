"""Watching a table never writes to it."""

from itertools import islice

from referee.tables import policy
from referee.web.app import create_app
from referee.web.live.connection import following


def test_only_a_join_links_stream_makes_the_apps_moves(sqlite_url, monkeypatch):
    monkeypatch.setattr(policy, "PACE", 0)
    monkeypatch.setattr(following, "HEARTBEAT", (0.01, 0.01))
    app = create_app(sqlite_url)
    tables, form = app.extensions["tables"], {"seat": ["person", "person"], "name": ["Ann", "Ben"]}
    app.test_client().post("/practise/setup", data=form | {"variant": "classic"})
    [found] = tables.all()  # the app is about to deal
    links = tables.links(found)

    def head_after_following(link):
        with app.test_client().get(
            f"{link}/stream", environ_overrides={"wsgi.multithread": True}
        ) as response:
            assert len(list(islice(response.response, 2))) == 2
        return tables.store.head(found.stream)

    assert head_after_following(f"/w/{links.watch}") == found.head
    assert head_after_following(f"/t/{links.join}") > found.head
    tables.store.close()
