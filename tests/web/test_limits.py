"""Each limit refuses by name, and one phone's trouble is not everyone's."""

import io
import threading

import pytest
from limits import RateLimitItemPerHour

from events.errors import Unavailable
from referee.web import guards
from referee.web.app import create_app
from tests.web.support import DEALT, Page, Phone


def from_address(address):
    return {"environ_overrides": {"REMOTE_ADDR": address}}


@pytest.mark.parametrize("path", ["/say", "/tap", "/players"])
def test_a_request_is_at_most_64_kb(ann, path):
    response = ann.imports(DEALT).post(path, text="x" * 70_000)
    assert (response.status_code, "64 KB" in response.text) == (413, True)


def test_a_page_imports_at_most_32_mb_and_says_so_before_reading_it(ann):
    too_long = {"CONTENT_LENGTH": str(32 * 2**20 + 1)}
    response = ann.client.post("/import", data={"text": DEALT}, environ_overrides=too_long)
    assert response.status_code == 413
    assert "32 MB" in response.text and "referee import" in response.text


@pytest.mark.parametrize("path", ["/", "/example", "/practise", "/practise/setup", "/import"])
def test_one_address_makes_only_so_many_tables(ann, tables, monkeypatch, path):
    for limit in ("NEW_TABLES", "IMPORTS"):
        monkeypatch.setattr(guards, limit, RateLimitItemPerHour(2))
    form = {"name": ["Ann", "Ben"], "text": DEALT}
    *made, refused = [ann.client.post(path, data=form) for _ in range(3)]
    assert [response.status_code for response in (*made, refused)] == [303, 303, 429]
    assert "may have 2 " in refused.text and refused.headers["Retry-After"] == "3600"
    assert path in ("/example", "/practise") or "Ben" in refused.text, "what was typed is kept"
    assert len(list(tables.all())) == 2
    assert ann.client.post(path, data=form, **from_address("192.0.2.7")).status_code == 303


def test_after_sixty_wrong_codes_even_the_right_one_must_wait(ann, tables):
    ann.imports(DEALT)
    code = tables.code(next(tables.all()))

    def status(code, address):
        return ann.client.post("/join", data={"code": code}, **from_address(address)).status_code

    assert {status(code, "2001:db8::1") for _ in range(70)} == {303}
    assert {status("WRONG", f"2001:db8::{n}") for n in range(60)} == {422}
    assert (status(code, "2001:db8::ffff"), status(code, "2001:db8:0:1::1")) == (429, 303)


@pytest.mark.parametrize(("proxies", "second"), [("", 429), ("1", 303)])
def test_a_forwarded_address_counts_only_behind_a_declared_proxy(sqlite_url, monkeypatch, proxies, second):
    monkeypatch.setenv("REFEREE_PROXIES", proxies)
    monkeypatch.setattr(guards, "NEW_TABLES", RateLimitItemPerHour(1))
    client = create_app(sqlite_url).test_client()
    chains = ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1")
    statuses = [client.post("/example", headers={"X-Forwarded-For": chain}).status_code for chain in chains]
    assert statuses == [303, second, 429]


@pytest.mark.parametrize("kind", guards.STREAMS)
def test_open_streams_are_limited_and_a_closed_one_frees_its_place(ann, monkeypatch, kind):
    monkeypatch.setitem(guards.STREAMS, kind, 2)
    with ann.imports(DEALT).stream(), ann.stream("?view"):
        refused = ann.stream()
        assert (refused.status_code, f"{kind} may have 2 " in refused.json["error"]) == (429, True)
        assert ann.tap("7S").status_code == 200
    with ann.stream() as again:
        assert again.status_code == 200


@pytest.mark.parametrize("meanwhile", ["a move", "new links"])
def test_a_tap_that_is_slow_to_arrive_holds_nobody_up_and_cannot_outlast_its_link(ann, meanwhile):
    ben, waiting, go_on, statuses = ann.imports(DEALT).another(), threading.Event(), threading.Event(), []

    class Slow(io.BytesIO):
        def readinto(self, buffer):
            waiting.set()
            statuses.append("in time" if go_on.wait(5) else "held up")
            return super().readinto(buffer)

    def tap():
        draws = b'[{"id":"a","match":1,"command":{"do":"say","text":"draws"}}]'
        body = {"input_stream": Slow(draws), "mimetype": "application/json"}
        statuses.append(ben.client.post(f"{ben.join}/tap", **body).status_code)

    thread = threading.Thread(target=tap)
    thread.start()
    waiting.wait(5)
    assert (ann.tap("7S") if meanwhile == "a move" else ann.post("/links")).status_code in (200, 303)
    go_on.set()
    thread.join()
    assert statuses == ["in time", 200 if meanwhile == "a move" else 404]


def test_while_nothing_can_be_saved_a_new_phone_still_sees_the_table_and_forms_keep_their_text(
    app, ann, tables, monkeypatch
):
    def full(*_):
        raise Unavailable("Its disk may be full.")

    ann.imports(DEALT)
    monkeypatch.setattr(tables.store._database, "with_writer", full)
    assert Phone(app, ann.join).get().status_code == 200
    response = ann.post("/players", do="join", name="Dev")
    assert (response.status_code, "Dev" in Page(response).typed("name")) == (503, True)
    assert ann.tap("7S").text == "Its disk may be full."
