"""Referee's own server, made quick to test: it starts again at once if killed, and gives up on locks sooner.

Each life is a fork that opens the database afresh, and prints its process id.
"""

from gevent import monkey

monkey.patch_all()

import gc  # noqa: E402
import os  # noqa: E402
import sys  # noqa: E402

from events import database  # noqa: E402
from referee.web.app import create_app  # noqa: E402
from referee.web.server import listening  # noqa: E402

database.PATIENCE = 0.5
app = create_app()
with app.test_client() as client:  # whatever is loaded on first use is then loaded only once
    client.post(client.post("/example").location + "/say", json={"text": "Ann: passes", "id": "a"})
gc.freeze()  # or each life would copy all of it to collect garbage
while True:
    if life := os.fork():
        os.waitpid(life, 0)
    else:
        try:
            server = listening(app, "127.0.0.1", int(sys.argv[1]))
            print(os.getpid(), flush=True)
            server.serve_forever()
        finally:
            os._exit(1)
