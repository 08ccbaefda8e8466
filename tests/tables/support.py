import uuid

from referee.game.setup import new_start
from referee.tables import book, desk


def opened(tables, secret):
    return tables.open(tables.find(secret, "join"))


def request(match=None):
    return desk.Request(uuid.uuid4().hex, match=match)


def say(table, *texts):
    for text in texts:
        desk.say(table, request(), text)


def next_match(table, *names, variant="classic"):
    start = new_start(names, variant, target="50", people=book.everyone(table))
    desk.start_match(table, request(table.number), lambda: start)
