import pytest

from referee.tables.tables import Tables


@pytest.fixture
def started(sqlite_url):
    """Makes `Tables` on one database, each as another process would have it."""
    made = []

    def start():
        made.append(Tables(sqlite_url))
        return made[-1]

    yield start
    for tables in made:
        tables.store.close()


@pytest.fixture
def tables(started):
    return started()
