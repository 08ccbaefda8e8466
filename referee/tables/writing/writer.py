"""Writing entries for a sender, and what the table has been told since they last looked."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

from events.entries import LONGEST_REQUEST_ID
from referee.core.entries import Correction, Entry, Said, Start
from referee.core.errors import Nonsense
from referee.core.round_log import Step
from referee.tables.commands import LONGEST_WAIT, Done, Request
from referee.tables.stored import Author, Stamp, StoredMatch
from referee.tables.table import Table, now
from referee.tables.writing.questions import Asker, still_wanted
from referee.wording.narrator import Narrator


def stored_id(id: str) -> str:
    """Any string will do: one that the log could not hold is known by its hash."""
    if not id:
        raise Nonsense("request-needs-id")
    if len(id) <= LONGEST_REQUEST_ID and id.isprintable():
        return id
    return blake2b(id.encode(errors="surrogatepass")).hexdigest()


class Writer:
    """Carries out the first of the waiting requests, in the match that it was made in."""

    def __init__(self, table: Table, author: Author, requests: Sequence[Request]) -> None:
        self.table, self.author, self.request = table, author, requests[0]
        self.number = self.request.match or table.number
        self.seen = table.seq if self.request.seen is None else self.request.seen
        self._requests, self._arrived, self._seq_on_arrival = requests, now(), table.seq
        self._unanswered = tuple(request for request in requests if request.asked)

    @property
    def ask(self) -> Asker:
        return Asker(self._requests, self._seq_on_arrival)

    @property
    def stored(self) -> StoredMatch:
        return self.table.stored_match(self.number)

    def made_at(self, request: Request) -> int:
        return self._arrived - min(request.age, LONGEST_WAIT)

    def add(self, entry: Start | Entry, request: Request, part: str = "", number: int = 0) -> Done:
        """`part` tells apart the entries of a request that makes several. The last one has none."""
        if self._unanswered:
            raise still_wanted(self._unanswered)
        id = stored_id(f"{request.id}/{part}" if part else request.id)
        seq = self.table.write(id, self.author, number or self.number, entry, self.made_at(request))
        return Done(request.id, "saved", seq)

    def already(self, seq: int = 0) -> Done:
        return Done(self.request.id, "already", seq)

    def dropped(self) -> Done:
        return Done(self.request.id, "dropped", 0)

    def is_own(self, stamp: Stamp) -> bool:
        return stamp.author.phone == self.author.phone

    def unseen_entries(self) -> Iterator[tuple[int, Stamp, Said | Correction]]:
        """The moves and corrections since the sender last looked, with their ids."""
        stored = self.stored
        log = stored.match.timeline.log
        return ((id, stored.stamp(id), log[id]) for id in stored.ids_since(self.seen) if id in log)

    def unseen_steps(self) -> list[Step]:
        """The moves that other phones have added since then, and that still stand."""
        ids = {id for id, stamp, _ in self.unseen_entries() if not self.is_own(stamp)}
        return [step for step in self.stored.match.steps() if step.id in ids] if ids else []

    def in_words(self, steps: Sequence[Step]) -> list[str]:
        return list(map(Narrator(self.stored.match).step, steps))
