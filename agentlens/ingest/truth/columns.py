"""What the columns of an export mean."""

import re
import unicodedata
from functools import lru_cache

from agentlens.ingest.formats import spellings

_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])")
_NAMING = re.compile(r"(?:id|name|sku|order|no|ref|.*_(?:id|no|number)|.*号)")


@lru_cache(maxsize=4096)
def column_name(heading: str) -> str:
    """`Order ID`, `orderId` and `Order #` are all spelled as in a program."""
    plain = unicodedata.normalize("NFKC", heading).replace(" #", " no")
    return "_".join(filter(None, _WORD_BREAK.split(plain))).lower()


def names_record(column: str) -> bool:
    """Whether the mind takes this column for the id of the record that a row is about."""
    return bool(_NAMING.fullmatch(column))


STATE = "true_state"
SESSION = tuple(dict.fromkeys([*map(column_name, spellings.SESSION), "sessionid", "conversation", "会话id", "会话"]))
# Not `created_at`: in an export that is when the record was made, long before it came into this state.
TIME = (
    *("timestamp", "ts", "time", "datetime", "date_time", "as_of", "valid_from", "occurred_at", "observed_at"),
    *("recorded_at", "changed_at", "updated_at", "event_time", "timestamp_utc", "time_utc", "时间", "更新时间"),
)
