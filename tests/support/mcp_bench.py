"""MCP servers as a turn sees them, without a Jupyter server around them."""

import asyncio
import logging

from jupyter_hosted_chat.chat.conversation import ConversationSettings
from jupyter_hosted_chat.chat.policy import Site
from jupyter_hosted_chat.chat.profile import ProfileSettings
from jupyter_hosted_chat.chat.tool import Refused, TurnScope
from jupyter_hosted_chat.store.database import Database
from jupyter_hosted_chat.store.vault import Vault
from jupyter_hosted_chat.tools.lsm.managed import ManagedLsms
from jupyter_hosted_chat.tools.lsm.shared import Toolsets
from jupyter_hosted_chat.tools.mcp.servers import McpServers

MANAGED = {"lsm": {"managed": True}}


class Permitted:
    """Holds until it is given a `refusal`."""

    approved, refusal = True, None

    def __init__(self, owner="ada"):
        self.owner = owner

    async def confirm(self):
        self.check()

    def check(self):
        if self.refusal:
            raise Refused(self.refusal)


class Bench:
    def __init__(self, config, folder, lsm_executable=None, hub_user="ada"):
        self.root, self.state = folder / "root", folder / "root" / "chat_state"
        self.state.mkdir(parents=True, exist_ok=True)
        self.warnings, self.progress, self.changes = [], [], []
        self.database, self.vault = Database(self.state), Vault.open(self.state, None)
        site = Site(self.state, self.root, mcp_servers=config, lsm_executable=lsm_executable, hub_user=hub_user)
        self.lsms, log = ManagedLsms(site), logging.getLogger()
        self.servers = McpServers(site, self.lsms, Toolsets(site), self.database, self.vault, self.changes.append, log)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.servers.close()
        await self.lsms.close()
        self.database.close()

    async def tools(self, owner="ada", wait=True, **settings):
        profile = ProfileSettings(name="p", base_url="https://example.org", model="m")
        chosen = ConversationSettings(profile_id="p", **settings)
        scope = TurnScope(
            owner, "c", "t", chosen, profile, None, [], lambda message, topic: self.warnings.append(message), wait
        )
        return {tool.name: tool for tool in await self.servers.tools(scope)}

    async def run(self, tool, owner="ada", /, **arguments):
        return await (await self.tools(owner))[tool].run(arguments, self.progress.append, Permitted(owner))

    async def settled(self, owner="ada"):
        """The servers by name, once none is starting."""
        await eventually(lambda: all(server.status != "starting" for server in self.servers.started(owner)))
        return {server.name: server for server in self.servers.started(owner)}


async def eventually(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)
