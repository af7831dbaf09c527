"""What a user has used, beside the limits that the server sets."""

from dataclasses import dataclass

import sqlalchemy as sa
from typing_extensions import TypedDict

from ..chat.policy import Policy
from ..chat.shapes import shaped
from ..store import usage
from ..store.database import Database


class DayJson(TypedDict):
    day: str
    model: str
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cost: float | None
    estimated: bool
    only_cost_estimated: bool
    requests: int
    unreported: int


class LedgerJson(TypedDict):
    items: list[DayJson]
    today: int
    daily_token_quota: int
    turns_per_minute: int


@dataclass(frozen=True)
class Ledger:
    database: Database
    policy: Policy

    async def report(self, owner: str, days: int) -> LedgerJson:
        def read(db: sa.Connection) -> LedgerJson:
            items, today = usage.by_day(db, owner, days), usage.spent_today(db, owner)
            return shaped(LedgerJson, self.policy, items=items, today=today)

        return await self.database.read(read)
