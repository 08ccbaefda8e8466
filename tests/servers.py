"""Real Referee servers on loopback, started as a user would start them."""

import http.client
import json
import os
import re
import subprocess
import sys
import uuid
from pathlib import Path
from urllib.parse import urlencode

ROOT = Path(__file__).parents[1]


class Server:
    def __init__(self, database_url, port=0, **settings):
        self.environment = os.environ | {"REFEREE_DATABASE_URL": database_url, **settings}
        self.port = port
        self.start()

    def start(self):
        """Again after `kill`, it takes the same port."""
        self.process = self.launch("serve", "--host", "127.0.0.1", "--port", str(self.port))
        for line in self.process.stdout:
            if "Referee is running" in line:
                self.port = self.port or int(re.search(r":(\d+)$", line.strip())[1])
                return
        raise AssertionError("The server did not start.")

    def launch(self, *arguments):
        """Any command, with this server's settings."""
        command = [sys.executable, "-m", "referee", *arguments]
        return subprocess.Popen(
            command, cwd=ROOT, env=self.environment, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def ask(self, method, path, body=None, headers=None):
        """Gives the response, with its `text` read."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def table(self, log):
        """Import a written log. Gives the join link's path."""
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        response = self.ask("POST", "/import", urlencode({"text": log}), form)
        assert response.status == 303, response.text
        return response.getheader("Location")

    def say(self, join, *texts):
        for text in texts:
            response = self.ask("POST", f"{join}/say", json.dumps({"text": text, "id": uuid.uuid4().hex}))
            assert response.status == 200, response.text
        return json.loads(response.text)

    def report(self, join):
        return json.loads(self.ask("GET", f"{join}/report.json").text)

    def log(self, join):
        """The announcements, without the header or the round lines."""
        _, _, rounds = self.ask("GET", f"{join}/log.txt").text.partition("\n\nRound 1\n")
        return [line for line in rounds.splitlines() if ":" in line]
