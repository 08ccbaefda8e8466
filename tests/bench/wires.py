"""Four phones at a table, on bare sockets, so that the load costs little beside the server it measures."""

import asyncio
import json
from time import perf_counter

import msgspec

from referee.core.moves import UNNAMED
from referee.tables.commands import Announce, Request

PHONES = 4
# What a phone's browser sends with every request.
HEADERS = (
    "Host: table.test\r\nOrigin: http://table.test\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Mobile Safari/537.36\r\n"
    "Accept-Encoding: gzip, deflate\r\nAccept-Language: en-GB,en;q=0.9\r\n"
    "Cookie: phone={phone}; me={seat}\r\n"
)
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


class Wire(asyncio.Protocol):
    """`take` gives how many bytes make up the next whole message, if there is one."""

    def __init__(self, table):
        self.table, self.buffer = table, b""

    def connection_lost(self, error):
        self.table.lost = True

    def connection_made(self, transport):
        self.transport = transport

    def data_received(self, data):
        self.buffer += data
        while size := self.take(self.buffer):
            self.buffer = self.buffer[size:]


class Table:
    lost = False

    def __init__(self, port, match):
        self.port, self.match, self.steps, self.wires = port, match, iter(match.steps()), []

    async def connect(self, kind, opening):
        _, wire = await asyncio.get_running_loop().create_connection(
            lambda: kind(self), "127.0.0.1", self.port
        )
        wire.transport.write(opening.encode())
        self.wires.append(wire)
        return wire

    def expect(self, count):
        assert not self.lost, "The server closed a connection."
        self.awaited, self.all_heard = count, asyncio.get_running_loop().create_future()
        return self.all_heard

    def shown(self):
        self.last_shown = perf_counter()
        self.heard()

    async def timed_move(self):
        """Milliseconds until the last of the phones has it."""
        started = perf_counter()
        await self.move()
        return (self.last_shown - started) * 1000

    def heard(self):
        self.awaited -= 1
        if not self.awaited:
            self.all_heard.set_result(None)


class Socket(Wire):
    """A WebSocket. Its frames are masked with zeros, which is no work."""

    def send(self, text):
        size = len(data := text.encode())
        length = bytes([0x80 + size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self.transport.write(b"\x81" + length + b"\0\0\0\0" + data)

    def take(self, buffer):
        if buffer.startswith(b"HTTP"):
            assert buffer.startswith(b"HTTP/1.1 101"), buffer
            return buffer.find(b"\r\n\r\n") + 4 if b"\r\n\r\n" in buffer else 0
        start = 2 + {126: 2, 127: 8}.get(buffer[1], 0) if buffer[1:] else 2
        if len(buffer) < start or len(buffer) < (
            end := start + (int.from_bytes(buffer[2:start]) or buffer[1])
        ):
            return 0
        self.received(buffer[start:end])
        return end


class PageSocket(Socket):
    def received(self, message):
        if b'"reply":' in message and b'"how":"saved"' not in message:
            self.table.all_heard.set_exception(AssertionError(message.decode()))
        elif b'"view":[%d,' % self.table.seq in message:
            self.table.shown()


def as_tapped(match):
    """A key names nobody where the move is plainly the next player's."""
    return [
        unnamed
        if match.game.speaker(before, unnamed := step.move.said_by(UNNAMED)) == step.move.player
        else step.move
        for log in match.rounds
        for step, before, _, _ in log.positions()
    ]


class RefereeTable(Table):
    """Each phone gets what changed in the rendered view, and the one that tapped gets its reply with it."""

    async def sit_down(self, join):
        self.seq, self.moves = 1, iter(as_tapped(self.match))
        all_heard = self.expect(PHONES)
        for seat in range(1, PHONES + 1):
            headers = HEADERS.format(phone=f"{join[-30:]}-{seat}", seat=seat)
            await self.connect(PageSocket, f"GET {join}/socket HTTP/1.1\r\n{headers}{UPGRADE}\r\n")
        await all_heard

    def move(self):
        tap = Request(f"tap-{self.seq}", Announce(next(self.moves)), match=1, seen=self.seq)
        self.seq += 1
        self.wires[0].send(msgspec.json.encode([tap]).decode())
        return self.expect(PHONES)


class PeerSocket(Socket):
    """Socket.IO."""

    def emit(self, *event):
        self.send(f"42/eights,{json.dumps(event)}")

    def received(self, message):
        if message.startswith(b"0{"):
            self.send("40/eights,")
        elif message == b"2":
            self.send("3")
        elif message.startswith((b"40/", b'42/eights,["sync"')):
            self.table.heard()
        elif message.startswith(b'42/eights,["update"'):
            assert b'"_stateID":%d' % self.table.state in message, message
            self.table.shown()


class PeerTable(Table):
    async def sit_down(self, name):
        self.name, self.state = name, 0
        for seat in range(PHONES):
            connected = self.expect(1)
            opening = (
                f"GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\nHost: table.test\r\n{UPGRADE}\r\n"
            )
            wire = await self.connect(PeerSocket, opening)
            await connected
            wire.emit("sync", name, str(seat), None, PHONES)
            await self.expect(1)

    def move(self):
        move = next(self.steps).move
        seat = str(move.player - 1)
        action = {"type": "say", "args": [msgspec.to_builtins(move)], "playerID": seat}
        self.wires[move.player - 1].emit(
            "update", {"type": "MAKE_MOVE", "payload": action}, self.state, self.name, seat
        )
        self.state += 1
        return self.expect(PHONES)


class Echo(Wire):
    def take(self, buffer):
        if buffer:
            self.table.shown()
        return len(buffer)


class BareTable(Table):
    """At `bare_sync`, where a move is one byte."""

    async def sit_down(self):
        for _ in range(PHONES):
            await self.connect(Echo, "")

    def move(self):
        self.wires[0].transport.write(b"m")
        return self.expect(PHONES)
