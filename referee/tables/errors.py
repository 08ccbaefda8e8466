"""Why a table did not do as asked. Each message is a sentence for people."""

from events.errors import StoreError as StoreError


class NotFound(Exception):
    pass


class Forbidden(Exception):
    pass


class Collision(Exception):
    """The table moved on before this arrived. Nothing was added."""

    def __init__(self, why: str, seq: int = 0) -> None:
        super().__init__(why)
        self.seq = seq  # the entry that it clashed with, if there was one


class Damaged(Exception):
    """One stored match cannot be read. The table's others are unharmed."""

    def __init__(self, number: int, newer: bool = False) -> None:
        cause = "was saved by a newer version of Referee" if newer else "cannot be read"
        super().__init__(f"Match {number} at this table {cause}. It has been left as it is.")
        self.number = number
