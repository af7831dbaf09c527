"""Routes that say what this server offers."""

from ...chat.message import Json
from ...engine import prompts
from ..routing import Call, route


@route("GET", "capabilities")
async def get_capabilities(call: Call) -> Json:
    policy = call.services.policy
    return {
        "defaults": {"system_prompt": prompts.SYSTEM, "summary_prompt": prompts.SUMMARY, "web_prompt": prompts.WEB},
        **{name: value for name, value in vars(policy).items() if name.startswith("allow")},
        "sharing": policy.sharing,
        "web_search": bool(policy.searxng_url) and policy.allow_web,
        "can_run_tools": await call.may_execute(),
    }
