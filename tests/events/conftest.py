from contextlib import ExitStack, closing

import pytest

from events import database
from events.store import Store
from tests.events.support import entry


@pytest.fixture
def open_store():
    """Opens stores, and closes them after the test."""
    with ExitStack() as stack:
        yield lambda url: stack.enter_context(closing(Store(url)))


@pytest.fixture
def seeded(open_store):
    """Opens a store whose stream "a" has one entry, a key and a note."""

    def seed(url):
        store = open_store(url)
        store.create("a", [entry(1)], {"play": "key-a"}, {"owner": "Ann"})
        return store

    return seed


@pytest.fixture
def store(database_url, seeded):
    return seeded(database_url)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.3)
