"""The route for a user's own usage."""

from pydantic import Field

from ...chat.fields import Fields
from ...library.usage import LedgerJson
from ..routing import Call, route


class UsageQuery(Fields):
    days: int = Field(30, ge=1, le=366)


@route("GET", "usage")
async def get_usage(call: Call, query: UsageQuery) -> LedgerJson:
    return await call.services.ledger.report(call.owner, query.days)
