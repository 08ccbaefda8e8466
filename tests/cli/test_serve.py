"""Starting and stopping the server, and the addresses that it gives out."""

import io
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import ifaddr
import pytest
import zxingcpp
from click.testing import CliRunner
from PIL import Image

from referee.cli import main
from referee.web.addresses import qr_code
from referee.web.app import create_app
from tests.postgres import free_port
from tests.servers import ROOT

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "utun3": "10.8.0.2",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "eth0": "169.254.3.4",
    "wlan0": "10.0.0.23",
}
# The command, on a made-up laptop. It says where it was asked to listen, and keeps to loopback.
ON_A_LAPTOP = """
from gevent import monkey; monkey.patch_all()
import ifaddr
from referee import cli
from referee.web import server
ifaddr.get_adapters = lambda: [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in %r.items()]
listening = server.listening
server.listening = lambda app, host, port: print("Asked for", host) or listening(app, "127.0.0.1", port)
cli.main()
"""
fetch = build_opener(ProxyHandler({})).open


@contextmanager
def serving(*arguments):
    """The process, and what it printed on starting."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    # A test run in the background would hand down its deafness to Ctrl-C.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([sys.executable, *arguments], cwd=ROOT, **pipes) as process:
        signal.signal(signal.SIGINT, before)
        try:
            printed = ""
            while "Ctrl-C" not in printed and (line := process.stdout.readline()):
                printed += line
            yield process, printed
        finally:
            process.kill()


def scanned(printed):
    """What a camera reads from a terminal with light text."""
    lines = [line for line in printed.splitlines() if "█" in line or "▀" in line]
    rows = [[255 * (mark in lit) for mark in line] for line in lines for lit in ("█▀", "█▄")]
    image = Image.frombytes("L", (len(rows[0]), len(rows)), bytes(dot for row in rows for dot in row))
    return zxingcpp.read_barcode(image.resize((image.width * 6, image.height * 6), Image.NEAREST)).text


@pytest.fixture
def on_a_laptop(monkeypatch):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in LAPTOP.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_plain_referee_serves_the_home_network_and_prints_an_address_that_a_phone_can_reach(monkeypatch):
    monkeypatch.setenv("REFEREE_PORT", str(port := free_port()))
    with serving("-c", ON_A_LAPTOP % LAPTOP) as (_, printed):
        assert b"Start the match" in fetch(f"http://127.0.0.1:{port}").read()
    assert "Asked for 0.0.0.0" in printed
    assert scanned(printed) == re.search(r"http://\S+", printed)[0] == f"http://10.0.0.23:{port}"
    assert "10.8.0.2" in printed and "169.254" not in printed and "127.0.0.1" not in printed


def test_with_no_network_it_says_that_phones_cannot_join():
    with serving("-c", ON_A_LAPTOP % {"lo": "127.0.0.1"}, "serve", "--port", "0") as (_, printed):
        assert "http://localhost:" in printed and "Phones cannot join" in printed


def test_tables_shows_a_code_for_the_laptops_present_address(on_a_laptop):
    link = CliRunner().invoke(main, ["import", "-"], "Players: Ann, Ben").stdout.split()[-1]
    assert link.startswith("http://10.0.0.23:8088/t/")
    assert scanned(CliRunner().invoke(main, ["tables"]).stdout) == link


@pytest.mark.parametrize(
    ("opened", "offered"),
    [
        ("localhost:8088", "10.0.0.23:8088"),
        ("[::1]:8088", "10.0.0.23:8088"),
        ("10.8.0.2:8088", "10.8.0.2:8088"),
        ("cards.test", "cards.test"),
    ],
)
def test_the_invitation_never_sends_a_phone_to_localhost(on_a_laptop, opened, offered):
    client = create_app().test_client()
    join = client.post("/import", data={"file": (io.BytesIO(b"Players: A, B"), "log")}).location
    page = client.get(f"http://{opened}{join}/invite").text
    assert f"http://{offered}{join}" in page
    assert ("10.0.0.23" in page) == (opened != "cards.test"), "a public host keeps its own addresses private"


def test_the_invitation_has_a_code_for_each_of_the_other_addresses(on_a_laptop):
    client = create_app().test_client()
    join = client.post("/example").location
    first = client.get(f"{join}/invite").text
    other = client.get(f"{join}/invite" + re.search(r'href="(\?address=\d)">192.168.56.1<', first)[1]).text
    code = client.get(re.search(r'class="qr" src="([^"]+)"', other)[1])
    assert code.data == qr_code(f"http://192.168.56.1{join}").make_image().to_string()


def test_the_invitation_says_so_when_no_phone_could_join():
    with serving("-m", "referee", "serve", "--host", "127.0.0.1", "--port", "0") as (_, printed):
        join = fetch(re.search(r"http://\S+", printed)[0] + "/example", b"").url
        assert b"Phones cannot join" in fetch(f"{join}/invite").read()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_it_at_once_and_in_silence_with_a_stream_open():
    with serving("-m", "referee", "serve", "--host", "127.0.0.1", "--port", "0") as (process, printed):
        join = fetch(re.search(r"http://\S+", printed)[0] + "/example", b"").url
        with fetch(f"{join}/stream") as stream:
            assert stream.readline().startswith(b"id: ")
            with socket.create_connection(("127.0.0.1", int(re.search(r":(\d+)/", join)[1]))) as muddled:
                muddled.sendall(f"GET {join} what HTTP/1.1\r\n\r\n".encode())
                assert b" 400 " in muddled.recv(100)
            process.send_signal(signal.SIGINT)
            # Had it waited for the stream, that would be for ten seconds or for ever.
            assert (*process.communicate(timeout=5), process.returncode) == ("", "", 0)


def test_a_port_in_use_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        with serving("-m", "referee", "serve", "--host", "127.0.0.1", "--port", port) as (process, _):
            [message] = process.communicate(timeout=20)[1].splitlines()
    assert (process.returncode, f"Port {port} is in use" in message, "--port" in message) == (2, True, True)


def test_a_host_that_is_no_name_gets_a_clear_message():
    with serving("-m", "referee", "serve", "--host", "a..b") as (process, _):
        [message] = process.communicate(timeout=20)[1].splitlines()
    assert (process.returncode, "Cannot listen on a..b" in message) == (2, True)


def test_a_pipe_gets_utf_8_whatever_the_system_prefers():
    command = [sys.executable, "-m", "referee", "replay", "-"]
    settings = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output(command, input="Players: 李雷, Zoë".encode(), cwd=ROOT, env=settings)
    assert "李雷" in printed.decode()
