"""What can go wrong. Each message is a sentence for users: no SQL, password or stored text."""


class StoreError(Exception):
    """The store did not do what was asked."""


class Unavailable(StoreError):
    """The database cannot be used just now.

    A write cut off during its commit may have been stored. Sending it again with the same
    request id is always safe.
    """


class TooNew(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "This database was written by a newer version and has been left untouched. Upgrade to open it."
        )


class Conflict(StoreError):
    """Somebody else got there first, or the stream is gone."""


class Duplicate(StoreError):
    """The request is already stored, as entry `seq`."""

    def __init__(self, seq: int) -> None:
        super().__init__("That has already been saved.")
        self.seq = seq
