"""Streams, their entries, keys and notes, and the guards that keep entries append-only."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

SQLITE_GUARDS = [
    # OR REPLACE deletes without firing delete triggers, so whatever it could collide with is refused here.
    """
    CREATE TRIGGER entries_follow_on BEFORE INSERT ON entries
    WHEN NEW.seq IS NOT 1 + coalesce((SELECT max(seq) FROM entries WHERE stream = NEW.stream), 0)
        OR NOT EXISTS (SELECT 1 FROM streams WHERE name = NEW.stream AND NOT deleted)
        OR EXISTS (SELECT 1 FROM entries WHERE stream = NEW.stream AND request_id = NEW.request_id)
        OR EXISTS (SELECT 1 FROM entries WHERE id = NEW.id)
    BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END
    """,
    """
    CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
    BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END
    """,
    """
    CREATE TRIGGER entries_go_with_their_stream BEFORE DELETE ON entries
    WHEN NOT EXISTS (SELECT 1 FROM streams WHERE name = OLD.stream AND deleted)
    BEGIN SELECT RAISE(ABORT, 'entries are append-only'); END
    """,
]

POSTGRESQL_GUARDS = [
    # A seq that is too low is left to the unique index, which ON CONFLICT can answer without an error.
    """
    CREATE FUNCTION guard_entries() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP = 'INSERT' THEN
            PERFORM FROM streams WHERE name = NEW.stream AND NOT deleted FOR SHARE;
            IF FOUND AND NEW.seq BETWEEN 1
                AND 1 + coalesce(
                    (SELECT seq FROM entries WHERE stream = NEW.stream ORDER BY seq DESC LIMIT 1), 0)
            THEN RETURN NEW; END IF;
        ELSIF TG_OP = 'DELETE' THEN
            PERFORM FROM streams WHERE name = OLD.stream AND deleted;
            IF FOUND THEN RETURN OLD; END IF;
        END IF;
        RAISE integrity_constraint_violation USING MESSAGE = 'entries are append-only';
    END $$
    """,
    """
    CREATE TRIGGER entries_are_append_only BEFORE INSERT OR UPDATE OR DELETE ON entries
    FOR EACH ROW EXECUTE FUNCTION guard_entries()
    """,
    """
    CREATE TRIGGER entries_are_never_emptied BEFORE TRUNCATE ON entries
    EXECUTE FUNCTION guard_entries()
    """,
]


def upgrade() -> None:
    op.create_table(
        "streams",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("deleted", sa.Boolean, nullable=False),
        sa.Column("rekeyed", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "entries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("stream", sa.Text, nullable=False),
        sa.Column("seq", sa.BigInteger, nullable=False),
        sa.Column("part", sa.BigInteger, nullable=False),
        sa.Column("request_id", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("data", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("entries_by_seq", "entries", ["stream", "seq"], unique=True)
    op.create_index("entries_by_request", "entries", ["stream", "request_id"], unique=True)
    op.create_index("entries_by_part", "entries", ["stream", "part", "seq"])
    op.create_table(
        "stream_keys",
        sa.Column("stream", sa.Text, primary_key=True),
        sa.Column("role", sa.Text, primary_key=True),
        sa.Column("token", sa.Text, nullable=False, unique=True, index=True),
        sa.Column("expires", sa.BigInteger, index=True),
    )
    op.create_table(
        "notes",
        sa.Column("stream", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True, index=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    for guard in {"sqlite": SQLITE_GUARDS, "postgresql": POSTGRESQL_GUARDS}[op.get_bind().dialect.name]:
        op.execute(guard)
