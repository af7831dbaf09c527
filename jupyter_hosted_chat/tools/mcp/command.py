"""Runs a stdio server, and ends it with all that it started. This module imports the SDK."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import psutil
from mcp.client.stdio import StdioServerParameters, stdio_client

from ...chat.lanes import in_thread
from .config import Command
from .sending import HeldPipe

MARK = "HOSTED_CHAT_MCP_RUN"  # by which the process is found, since the SDK does not tell its id


@asynccontextmanager
async def run_command(entry: Command, cwd: Path, stderr: TextIO) -> AsyncIterator[tuple[Any, HeldPipe]]:
    """The SDK closes stdin, then signals the process group: but not if the server ends first, and no other group."""
    mark, family = secrets.token_hex(16), list[psutil.Process]()
    command = StdioServerParameters(command=entry.command, args=entry.args, env={**entry.env, MARK: mark}, cwd=cwd)
    try:
        async with stdio_client(command, stderr) as (incoming, outgoing):
            try:
                yield incoming, HeldPipe(outgoing)
            finally:
                family = await in_thread(_family_of, mark)
    finally:
        for process in family:
            with suppress(psutil.Error):
                process.kill()


def _family_of(mark: str) -> list[psutil.Process]:
    for process in psutil.Process().children():
        with suppress(psutil.Error):
            if process.environ().get(MARK) == mark:
                return [process, *process.children(recursive=True)]
    return []
