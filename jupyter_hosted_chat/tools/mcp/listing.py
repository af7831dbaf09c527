"""A tool as its MCP server lists it."""

from dataclasses import dataclass

from ...chat.message import AppLink, Json
from ..schema import slim


@dataclass(frozen=True)
class ListedTool:
    name: str
    description: str
    schema: Json  # flat, so that its `properties` are all of its parameters
    read_only: bool
    for_model: bool
    for_app: bool
    resource_uri: str | None  # of the app that shows its results

    def app(self, server: str) -> AppLink | None:
        return AppLink(server=server, tool=self.name, resource_uri=self.resource_uri) if self.resource_uri else None

    @classmethod
    def parse(cls, tool: Json) -> "ListedTool":
        meta = tool.get("_meta", {})
        ui = meta["ui"] if isinstance(meta.get("ui"), dict) else {}
        visibility = ui["visibility"] if isinstance(ui.get("visibility"), list) else ["model", "app"]
        uri = ui.get("resourceUri") or meta.get("ui/resourceUri")
        return cls(
            name=tool["name"],
            description=tool.get("description") or tool.get("title") or "",
            schema=slim(tool["inputSchema"]),
            read_only=tool.get("annotations", {}).get("readOnlyHint") is True,
            for_model="model" in visibility,
            for_app="app" in visibility,
            resource_uri=uri if isinstance(uri, str) and uri.startswith("ui://") else None,
        )
