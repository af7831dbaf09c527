"""How much of the web a turn may use, whether its endpoint searches and fetches or this server does."""

from itertools import takewhile
from typing import Literal

from .conversation import ConversationSettings
from .message import Message
from .profile import ProfileSettings


def allowance(settings: ConversationSettings, profile: ProfileSettings, search_configured: bool) -> tuple[int, int]:
    """The searches and the fetches that one turn may make."""
    if not profile.takes_tools:
        return 0, 0
    can_search = search_configured or profile.search_tool is not None
    searching = can_search and settings.web_search is not False
    fetching = can_search if settings.web_fetch is None else settings.web_fetch
    return settings.max_searches if searching else 0, settings.max_fetches if fetching else 0


def used(history: list[Message], action: Literal["search", "fetch"]) -> int:
    """In the last turn."""
    replies = takewhile(lambda message: message.role != "user", reversed(history))
    return sum(part["type"] == "web" and part["action"] == action for reply in replies for part in reply.parts)
