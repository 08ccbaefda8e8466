"""Run by Alembic, on the connection that `events.schema` has locked."""

from alembic import context

from events.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
