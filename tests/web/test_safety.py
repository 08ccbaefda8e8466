"""Safe by default: headers, other sites, names, and who may see or do what."""

import logging
import re

import pytest

from referee.tables.transfer import exports
from referee.web.app import create_app
from tests.web.support import DEALT, FILES, Page, Phone, events_in, every_page

EVIL = ["<script>alert(1)</script>", "\"'><img src=x onerror=alert(2)>", "</title><!----><evil>{{7*7}}"]


def writes(app, join):
    rules = [rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods]
    return [re.sub("<int:[^>]+>", "1", re.sub("^/<[^>]*link_kind>/<secret>", join, rule)) for rule in rules]


def all_of(response):
    return f"{response.headers}{response.text}"


def test_there_is_no_debugger_and_no_secret_key(app):
    assert (app.debug, app.secret_key) == (False, None)


def test_every_answer_has_a_strict_policy_that_the_pages_keep(ann):
    responses = every_page(ann.imports(DEALT))
    responses |= {path: ann.client.get(path) for path in ("/", "/join", "/import", "/practise/setup", "/no")}
    for path, response in responses.items():
        policy = response.headers["Content-Security-Policy"]
        assert (
            "default-src 'self'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert response.headers["Referrer-Policy"] == "same-origin"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Cache-Control"] == "no-store"
        for tag, attributes in Page(response).tags if response.mimetype == "text/html" else ():
            assert tag != "style" and (tag != "script" or "src" in attributes), path
            assert not [name for name in attributes if name == "style" or name.startswith("on")], path
            address = attributes.get("src") or attributes.get("href") or ""
            assert "//" not in address or address.startswith("data:image/"), path


@pytest.mark.parametrize(
    "origin", ["http://other.test", "null", "http://localhost:81", "http://localhost.test"]
)
def test_no_write_is_taken_from_another_site(app, ann, tables, origin):
    ann.imports(DEALT)
    fields = {"id": "a", "match": 1, "text": "7S", "confirm": "delete", "name": ["A", "B"]}
    for path in writes(app, ann.join):
        response = ann.client.post(path, data=fields, headers={"Origin": origin})
        assert (response.status_code, "another site" in response.text) == (403, True), path
    assert (len(list(tables.all())), ann.report()["seq"]) == (1, 2)
    assert ann.tap("7S", headers={"Origin": "http://localhost"}).status_code == 200


@pytest.mark.parametrize("setting", ["https://cards.test/", "HTTPS://Cards.Test:443"])
def test_the_public_address_is_this_site_and_makes_cookies_secure(sqlite_url, monkeypatch, setting):
    monkeypatch.setenv("REFEREE_PUBLIC_URL", setting)
    client = create_app(sqlite_url).test_client()
    response = client.post("/example", headers={"Origin": "https://cards.test"})
    assert response.status_code == 303
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(response.headers["Set-Cookie"].split("; "))
    assert f"https://cards.test{response.location}" in client.get(f"{response.location}/invite").text


def test_names_and_titles_stay_text_everywhere(ann):
    ann.at(ann.client.post("/", data={"name": EVIL, "variant": "strict"}))
    a, b, c = ('"' + name.replace('"', '""') + '"' for name in EVIL)
    ann.imports(f"Title: {a}\n{ann.get('/log.txt').text}")
    responses = [ann.tap(text) for text in (f"{c}: deals 7H", f"{b}: 9S", "draws", "9H", "9C", "8S spades")]
    responses += every_page(ann, ids=(2, 3)).values()
    responses += [ann.tap(text) for text in (f"{b}: collects 300 points", f"{EVIL[0]}x: 7S")]
    responses += [*every_page(ann).values(), *every_page(ann.watcher()).values(), ann.client.get("/")]
    responses += [ann.client.post("/", data={"name": EVIL * 2}), ann.upload(EVIL[1] + "\n" + EVIL[0])]
    responses += [ann.post("/m/1/fix/3", headers={"HX-Request": "true"}, how="strike")]
    responses += [ann.get("/replay", query_string={"if": f"skip={EVIL[1]}"})]
    for response in responses:
        assert "alert" not in str(response.headers)
        if response.mimetype == "text/html" or "view" in response.request.args:
            assert not re.search("<script>|<img src=x|<evil>|>49\\b", response.text), response.request.path
    assert all(name in Page(ann.get()).words for name in EVIL)


def test_the_home_page_lists_the_tables_that_this_browser_made_or_joined_and_no_others(app, ann):
    joined, stranger = ann.imports(DEALT).another(), Phone(app).imports("Players: Yan, Zed")
    for phone in (ann, joined):
        assert re.findall("/t/[0-9a-f]+", phone.client.get("/?all").text) == [ann.join]
    for client in (stranger.client, ann.watcher().client, app.test_client()):
        assert ann.join not in client.get("/?all").text


def test_the_mark_of_a_phone_in_an_export_is_not_its_cookie(app, ann):
    ann.imports(DEALT).tap("7S")
    thief = Phone(app)
    thief.client.set_cookie("phone", re.findall('"phone":"(\\w+)"', ann.get("/backup.jsonl").text)[-1])
    assert ann.join not in thief.client.get("/").text


def test_the_watch_link_cannot_write_and_never_reveals_the_join_link(app, ann, tables):
    watcher = ann.imports(DEALT).watcher()
    code, secret = tables.code(next(tables.all())), ann.join[3:]
    responses = list(every_page(watcher).values())
    assert {response.status_code for response in responses} == {200}
    for join in (watcher.join, watcher.join.replace("/w/", "/t/")):
        paths = [path for path in writes(app, join) if path.startswith(join)]
        refused = [watcher.client.post(path, data={"id": "a", "match": 1, "text": "7S"}) for path in paths]
        refused += [
            watcher.client.get(join + path) for path in ("/invite", "/qr.svg", "/me", "/manage", "/new")
        ]
        assert {response.status_code for response in refused} == {404}
        responses += refused
    responses.append(watcher.client.post("/join", data={"code": watcher.join[3:]}))
    assert not [it.request.path for it in responses if secret in all_of(it) or code in all_of(it)]
    assert ann.report()["seq"] == 2


def test_only_the_phone_that_made_a_table_deletes_it_or_replaces_its_links(app, ann):
    ben = ann.imports(DEALT).another()
    for client in (ben.client, app.test_client()):
        for path in ("/links", "/delete"):
            assert client.post(ann.join + path, data={"confirm": "delete"}).status_code == 403
    assert ben.moves() == ["Cat: deals 7H"]


@pytest.mark.parametrize("path", ["/links", "/delete"])
def test_old_links_and_their_open_streams_end_and_no_home_page_hands_out_new_ones(ann, tables, path):
    ben, watcher = ann.imports(DEALT).another(), ann.watcher()
    code = tables.code(next(tables.all()))
    with ben.stream() as script, watcher.stream("?view") as screen:
        next(script.response), next(screen.response)
        assert ann.post(path, confirm=" Delete").status_code == 303
        for stream in (script, screen):
            assert [event["event"] for event in events_in(b"".join(stream.response))] == ["gone"]
    assert [it.status_code for it in (ben.get(), watcher.get(), ben.say("Ann: 7S"))] == [404] * 3
    assert ben.client.post("/join", data={"code": code}).status_code == 422
    assert "/t/" not in ben.client.get("/").text
    kept = [Phone(ann.app, join).moves() for join in re.findall("/t/[0-9a-f]+", ann.client.get("/").text)]
    assert kept == ([["Cat: deals 7H"]] if path == "/links" else [])


def test_no_export_holds_a_secret(ann, tables):
    ann.at(ann.client.post("/practise")).tap("draws")
    [found] = tables.all()
    secrets = [
        *tables.links(found),
        tables.code(found),
        found.stream,
        tables.store.note(found.stream, "seed"),
    ]
    for file in FILES:
        text = all_of(ann.get(file))
        assert not [secret for secret in (*secrets, ann.client.get_cookie("phone").value) if secret in text]


def test_a_fault_of_ours_gets_a_friendly_page_and_a_log_line_without_the_link(ann, monkeypatch, caplog):
    monkeypatch.setattr(exports, "export", lambda *_: 1 / 0)
    response = ann.imports(DEALT).get("/m/1/log.txt")
    assert (response.status_code, "fault is ours" in response.text) == (500, True)
    assert "ZeroDivisionError" in caplog.text and "ZeroDivisionError" not in response.text
    assert ann.join[3:] not in caplog.text


@pytest.mark.parametrize("name", ["gunicorn.error", "gunicorn.access"])
def test_links_are_blanked_in_what_gunicorn_logs(ann, caplog, name):
    watcher = ann.imports(DEALT).watcher()
    logging.getLogger(name).error("Error handling request %s from %s", f"{ann.join}/say", watcher.join)
    assert caplog.messages == ["Error handling request /t/-/say from /w/-"]
