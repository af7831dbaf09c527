"""The route for a user's own usage."""

import sqlalchemy as sa
from pydantic import Field

from ...chat.fields import Fields
from ...chat.message import Json
from ...store import usage
from ..routing import Call, route


class UsageQuery(Fields):
    days: int = Field(30, ge=1, le=366)


@route("GET", "usage")
async def get_usage(call: Call, query: UsageQuery) -> Json:
    def read(db: sa.Connection) -> Json:
        return {"items": usage.by_day(db, call.owner, query.days), "today": usage.spent_today(db, call.owner)}

    policy = call.services.policy
    limits = {"daily_token_quota": policy.daily_token_quota, "turns_per_minute": policy.turns_per_minute}
    return {**await call.database.read(read), **limits}
