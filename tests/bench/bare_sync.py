"""The least that a server can do if it syncs each move before showing it.

`python bare_sync.py FILE` prints its port. Every four connections in a row are one table.
"""

import os
import selectors
import socket
import sys

PHONES = 4


def serve(path):
    file = os.open(path, os.O_WRONLY | os.O_CREAT)
    os.write(file, bytes(4096))  # each move overwrites this, so the file system has no new size to record
    os.fsync(file)
    listener, selector, phones = socket.create_server(("127.0.0.1", 0)), selectors.DefaultSelector(), []
    selector.register(listener, selectors.EVENT_READ)
    print(listener.getsockname()[1], flush=True)
    while True:
        for ready, _ in selector.select():
            if ready.fileobj is listener:
                phone, _ = listener.accept()
                phone.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                selector.register(phone, selectors.EVENT_READ, len(phones) // PHONES * PHONES)
                phones.append(phone)
            else:
                os.pwrite(file, move := ready.fileobj.recv(4096), 0)
                os.fdatasync(file)
                for phone in phones[ready.data : ready.data + PHONES]:
                    phone.send(move)


if __name__ == "__main__":
    serve(sys.argv[1])
