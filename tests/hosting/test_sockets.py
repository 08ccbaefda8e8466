"""The live page's socket on a real server: its guards, and views that arrive in pieces."""

import json
import socket
from itertools import islice
from random import Random

import pytest
from websockets import ConnectionClosed, InvalidStatus

from referee.web.app import create_app
from referee.web.guards import REQUEST_BYTES, STREAMS
from tests.hosting.support import TWO, Page, until
from tests.servers import Server

DEALT = f"{TWO}\nRound 1\nBen: deals 7H"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('sockets') / 'log.db'}") as server:
        yield server


def opens(server, join, **options):
    """The status of a handshake."""
    try:
        with Page(server, join, **options):
            return 101
    except InvalidStatus as refusal:
        return refusal.response.status_code


def test_another_site_cannot_open_a_socket(server):
    join = server.table(TWO)
    origins = [f"http://127.0.0.1:{server.port}", "http://other.test", "http://127.0.0.1:1", "null"]
    assert [opens(server, join, origin=origin) for origin in origins] == [101, 403, 403, 403]


def test_only_a_join_link_opens_a_socket(server):
    join = server.table(TWO)
    watch = next(word for word in server.ask("GET", f"{join}/invite").text.split('"') if "/w/" in word)
    secret = watch.partition("/w/")[2][:32]
    assert [opens(server, path) for path in (f"/w/{secret}", f"/t/{secret}", f"/t/{'0' * 32}")] == [404] * 3
    assert server.ask("GET", f"/w/{secret}").status == 200


def test_replacing_the_links_closes_their_sockets_and_takes_no_more_taps(server):
    join = server.table(DEALT)
    with Page(server, join) as page:
        page.shows(2)
        printed = server.launch("new-links", join).communicate()[0]
        with pytest.raises(ConnectionClosed):
            while True:
                last = page.hear()
        assert last == {"gone": True}
    assert server.log(printed[printed.index("/t/") :].split()[0]) == ["Ben: deals 7H"]
    assert opens(server, join) == 404


def test_a_message_may_be_as_long_as_a_request_and_no_longer(server):
    join = server.table(DEALT)
    with Page(server, join) as page:
        page.shows(2)
        page.socket.send(["[", " " * (REQUEST_BYTES - 2), "]"])  # in three frames
        assert next(filter(None, iter(page.hear, None)))["reply"]["done"] == []
        with pytest.raises(ConnectionClosed, match="message too big"):
            page.socket.send(["[", " " * (REQUEST_BYTES - 1), "]"])
            while True:
                page.hear()


@pytest.mark.parametrize("nonsense", ["", "{}", "[1]", "[" * 5000, b"\xff", json.dumps([{"id": "a"}] * 201)])
def test_nonsense_gets_an_answer_and_the_socket_goes_on(server, nonsense):
    with Page(server, server.table(DEALT)) as page:
        page.shows(2)
        page.socket.send(nonsense)
        assert next(filter(None, iter(page.hear, None)))["reply"]["failed"]
        assert page.say("Ann: 2H", "a")["seq"] == 3


def test_sockets_count_among_a_tables_streams_and_free_their_places(server):
    join = server.table(TWO)
    pages = [Page(server, join) for _ in range(STREAMS["table"])]
    assert opens(server, join) == 429
    for page in pages:
        page.socket.close()
    until(lambda: opens(server, join) == 101, patience=4)  # before a heartbeat could find them closed


def test_a_closed_stream_frees_its_place_at_once(server):
    join, streams = server.table(TWO), []
    for _ in range(STREAMS["table"]):
        streams.append(phone := socket.create_connection(("127.0.0.1", server.port)))
        phone.sendall(f"GET {join}/stream HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        phone.recv(1)
    assert opens(server, join) == 429
    for phone in streams:
        phone.close()
    until(lambda: opens(server, join) == 101, patience=4)


def test_a_page_that_stops_reading_holds_up_no_other(server):
    join = server.table(TWO)
    with socket.socket() as stalled, Page(server, join) as page:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stalled.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stalled.connect(("127.0.0.1", server.port))
        with Page(server, join, sock=stalled, max_queue=1):
            seqs = [page.say(f"Ann: shows {n} points", str(n))["seq"] for n in range(600)]
    assert seqs == list(range(2, 602))


def test_a_page_that_sends_without_waiting_for_answers_holds_up_no_other(server):
    join, no_taps = server.table(DEALT), b"\x81\x82\0\0\0\0[]"
    with Page(server, join) as hasty, Page(server, join) as page:
        page.shows(2)
        hasty.socket.socket.sendall(no_taps * 8_000)
        page.socket.send(json.dumps([{"id": "a", "command": {"do": "say", "text": "Ann: 2H"}}]))
        replies = (message["reply"] for message in iter(hasty.hear, None) if "reply" in message)
        seqs = [reply["seq"] for reply in islice(replies, 8_000)]
    assert seqs[-1] == 3  # the other page's move was made before the last of them was answered


@pytest.mark.parametrize("variant", ["classic", "action", "uno"])
def test_a_view_built_from_changes_is_the_view_that_another_server_renders_afresh(server, variant):
    """This also catches anything that is kept from move to move and should not be."""
    join, rng = server.table(f"Players: Ann, Ben, Cy\nVariant: {variant}\nTarget: 60"), Random(variant)
    suits = ["red", "blue"] if variant == "uno" else ["hearts", "clubs"]
    cards = [f"{suit} {n}" if variant == "uno" else f"{n} of {suit}" for suit in suits for n in (2, 5, 7)]
    moves = [*cards, *(f"deals {card}" for card in cards[:3]), "draws", "passes", "last card", "goes out"]
    moves += ["shows 9 points", "shows 21 points", "collects 15 points"]
    afresh = create_app(server.environment["REFEREE_DATABASE_URL"])
    tables = afresh.extensions["tables"]
    with Page(server, join) as page:
        for n in range(120):
            text = "undo" if n % 9 == 8 else f"{rng.choice(['Ann', 'Ben', 'Cy'])}: {rng.choice(moves)}"
            seq = page.say(text, str(n))["seq"]
            tables._ready.forget(tables.find(join.removeprefix("/t/"), "join").stream)
            assert page.shows(seq) == afresh.test_client().post(f"{join}/tap", json=[]).json["view"]
    tables.close()
    assert seq > 40


def test_names_and_calls_stay_text_in_every_piece(server):
    name = "<i>'&amp;"
    join = server.table(f'Players: "{name}", Ben\nRound 1\nBen: deals 7H')
    with Page(server, join) as page:
        for n, text in enumerate(
            ["2H", "Ben: 9C", "draws", "undo", f'"{name}": goes out', "Ben: shows 5 points"]
        ):
            html = page.shows(page.say(text, str(n))["seq"])
            assert "&lt;i&gt;&#39;&amp;amp;" in html and "<i>'" not in html
        assert 'data-spoken="Ben was left with 5 points. &lt;i&gt;&#x27;&amp;amp; deals"' in html


def test_each_page_keeps_up_in_its_own_language_whichever_way_a_move_came(server):
    join, german = server.table(DEALT), {"additional_headers": {"Accept-Language": "de"}}
    with Page(server, join) as one, Page(server, join, **german) as two, Page(server, join, shown=2) as three:
        one.say("2H", "a")
        two.say("Ben: 9H", "b")
        for text in ("Ann: 9C", "Ben: draws"):
            server.say(join, text)
        seq = three.say("Ben: draws", "c")["seq"]
        with Page(server, join) as english, Page(server, join, **german) as other:
            assert one.shows(seq) == three.shows(seq) == english.shows(seq)
            assert two.shows(seq) == other.shows(seq)
    assert "Ben drew 2 cards" in one.html and "Ben drew" not in two.html
