"""What a script's stream is sent."""

import msgspec

from referee.notation.report import table_report
from referee.tables.memo import Memo
from referee.tables.table import Table
from referee.web.live.connection.stream import event

_latest: Memo[bytes] = Memo()


def script_events(table: Table, sent: int) -> bytes:
    """An event for each entry after `sent`. Only the last one holds the table."""

    def latest() -> bytes:
        news = {"seq": table.seq, "match": table.number, "table": table_report(table.current.match)}
        return event(table.seq, msgspec.json.encode(news))

    overtaken = (event(seq, b'{"seq":%d}' % seq) for seq in range((sent or table.seq) + 1, table.seq))
    return b"".join([*overtaken, _latest.get(table, latest)])
