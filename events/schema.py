"""Bringing a database up to date. Alembic is slow to import, so it is loaded only when there is work."""

import threading
from pathlib import Path

from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from events.database import Database
from events.errors import TooNew

MIGRATIONS = Path(__file__).with_name("migrations")
VERSION_TABLE = "events_version"

_alembic = threading.Lock()  # it keeps the running migration in module globals


def revisions() -> list[str]:
    """Oldest first. A migration's file name starts with its revision."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def migrate(database: Database) -> None:
    known = revisions()
    found = database.revision(VERSION_TABLE)
    if found is not None and found not in known:
        raise TooNew
    if found != known[-1]:
        with _alembic:
            _upgrade(database)


def _upgrade(database: Database) -> None:
    from alembic import command, config, util

    url = f"{database.dialect.name}+{database.dialect.driver}://"
    engine = create_engine(url, creator=database.connect, poolclass=NullPool)
    try:
        # All in one transaction, and Alembic reads the revision again inside it:
        # of several processes that start at once, the later ones find nothing to do.
        with engine.begin() as connection:
            database.begin_migration(connection.connection.driver_connection)
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
    except DBAPIError as error:
        raise database.explain(error.orig if isinstance(error.orig, Exception) else error) from error
    except util.CommandError as error:  # a newer version migrated while we waited
        raise TooNew from error
