"""The source that describes a kernel's variables."""

from typing_extensions import TypedDict

from ...notebook.inspector import inspector_source
from ..routing import Call, route

INSPECTOR = inspector_source()


class InspectorJson(TypedDict):
    source: str


@route("GET", "notebook/inspector")
async def get_inspector(call: Call) -> InspectorJson:
    return {"source": INSPECTOR}
