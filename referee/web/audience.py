"""One greenlet for all the phones that share a view. One for each would cost twice the memory, and time too.

WSGI cannot express this, so only our own server does it. Under any other, each phone follows its own stream.
"""

from collections.abc import Generator, Hashable
from socket import socket

from gevent import spawn

Events = Generator[bytes, None, None]


class Audiences:
    def __init__(self) -> None:
        self._phones: dict[Hashable, dict[socket, Events]] = {}

    def add(self, view: Hashable, phone: socket, events: Events) -> None:
        """Take over a chunked response whose headers have been sent."""
        phone.setblocking(False)
        # Nothing else runs between this first event and joining, so no news can fall in between.
        if not _sent(phone, _chunk(next(events, b""))):
            _close(phone, events)
            return
        if view not in self._phones:
            self._phones[view] = {}
            spawn(self._relay, view)
        self._phones[view][phone] = events

    def _relay(self, view: Hashable) -> None:
        """Follow any one phone's stream. The others' lie still, ready to take over when it leaves."""
        phones = self._phones[view]
        try:
            while phones:
                chunk = _chunk(next(next(iter(phones.values())), b""))
                for phone in [phone for phone in phones if not _sent(phone, chunk)]:
                    _close(phone, phones.pop(phone))
        finally:
            del self._phones[view]
            for phone, events in phones.items():
                _close(phone, events)


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%b\r\n" % (len(data), data)


_END = _chunk(b"")


def _sent(phone: socket, chunk: bytes) -> bool:
    """Whether the stream goes on. A phone too slow to take it all is dropped, and connects again."""
    try:
        return phone.send(chunk) == len(chunk) and chunk != _END
    except OSError:
        return False


def _close(phone: socket, events: Events) -> None:
    phone.close()
    events.close()
