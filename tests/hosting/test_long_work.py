"""Long work runs on threads of a real server. It gives the same answers, and other tables play on."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

from referee.tables.table import LONG_MATCH
from referee.web.app import create_app
from referee.web.guards import IMPORT_BYTES
from tests.hosting.support import TWO, Page, Writers
from tests.servers import ROOT, Server

LONG = f"{TWO}\nRound 1\nBen: deals 7H\n" + "Ann: 9C\n" * (LONG_MATCH + 1)

ON_GEVENT = """
from gevent import monkey; monkey.patch_all()
import gevent
from events.loop import off_loop, on_loop

ident, gate = monkey.get_original("_thread", "get_ident"), monkey.get_original("queue", "SimpleQueue")()
loop = ident()
job = gevent.spawn(off_loop, lambda: (gate.get(), ident() == loop, on_loop(ident)() == loop))
gevent.sleep(0.01)
gate.put("the loop ran")
print(*job.get())
try:
    off_loop(on_loop(lambda: 1 / 0))
except ZeroDivisionError:
    print("raised")
"""


@pytest.fixture
def server(database_url):
    with Server(database_url) as server:
        yield server


def test_long_work_leaves_the_loop_free_and_can_send_work_back_to_it():
    run = subprocess.run([sys.executable, "-c", ON_GEVENT], cwd=ROOT, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("the loop ran False True\nraised\n", "")


def test_a_long_match_is_played_corrected_and_read_while_another_table_writes(server, database_url):
    with Writers([(server, server.table(TWO))] * 2, "socket") as others:
        join = server.table(LONG)
        with Page(server, join) as page:
            assert "Ben&#x27;s turn" in page.shows(page.say("Ann: 2H", "a")["seq"])
            undo = [{"id": "b", "command": {"do": "undo-request", "id": "a"}}]
            assert "Ann&#x27;s turn" in page.shows(
                json.loads(server.ask("POST", f"{join}/tap", json.dumps(undo)).text)["seq"]
            )
        paths = ("/report.json", "/log.txt", "/m/1/history", "/m/1/history.jsonl", "/m/1/scores.csv")
        served = [server.ask("GET", join + path).text for path in paths]
    others.assert_all_kept_once(server)
    plain = create_app(database_url)
    assert served == [plain.test_client().get(join + path).data.decode() for path in paths]
    plain.extensions["tables"].close()


def test_a_long_import_sent_twice_at_once_makes_one_whole_table(server):
    form = urlencode({"text": LONG, "form-id": "a"})
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": "phone=a"}
    with ThreadPoolExecutor() as pool:
        answers = [pool.submit(server.ask, "POST", "/import", form, headers) for _ in range(2)]
    [join] = {answer.result().getheader("Location").removesuffix("/imported") for answer in answers}
    assert len(server.log(join)) == LONG_MATCH + 2


@pytest.mark.parametrize(("padding", "status"), [(0, 303), (IMPORT_BYTES, 413)])
def test_an_upload_that_gives_no_length_is_imported_whole_or_refused(tmp_path, padding, status):
    head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n'
    chunks = iter([head + TWO.encode(), b"\n" * padding + b"\r\n--b--\r\n"])
    with Server(f"sqlite:///{tmp_path / 'log.db'}") as server:
        form = {"Content-Type": "multipart/form-data; boundary=b"}
        assert server.ask("POST", "/import", chunks, form).status == status
