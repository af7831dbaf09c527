"""The entries of the `mcp_servers` setting."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import parse_qsl, urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from .foreign import Translation, Unfilled, approvals_in, entries_in

Trimmed = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
HeaderValue = Annotated[str, StringConstraints(strip_whitespace=True, pattern=r"^[\x20-\x7e]*\s*$")]


def _is_http(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("it must start with http:// or https:// and name a host")
    return url


class _Strict(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", defer_build=True, hide_input_in_errors=True, coerce_numbers_to_str=True
    )


class _Entry(_Strict):
    timeout: float = Field(600, gt=0)  # seconds that a call may stay silent
    filled_in: list[str] = Field(default_factory=list, repr=False)  # from the environment
    note: str | None = None  # what of the entry has no effect here

    def secrets(self) -> list[str]:
        """Values that must not appear in a message."""
        return self.filled_in


class Managed(_Entry):
    managed: Literal[True]
    idle_timeout: float = Field(600, gt=0)  # seconds after which a user's LSM is ended


class OAuthClient(_Strict):
    """For an authorization server that does not let clients register themselves."""

    issuer: Trimmed
    client_id: Trimmed
    client_secret: Trimmed | None = None


class Remote(_Entry):
    url: Annotated[Trimmed, AfterValidator(_is_http)]
    headers: dict[Trimmed, HeaderValue] = Field(default_factory=dict)
    oauth: OAuthClient | Literal[True] | None = None

    @property
    def personal(self) -> bool:
        """Whether each user signs in, if the server asks."""
        return self.oauth is not None or not (self.headers or urlsplit(self.url).username)

    def secrets(self) -> list[str]:
        parts = urlsplit(self.url)
        words = [word for value in self.headers.values() for word in value.split()[-1:]]
        return [*self.filled_in, *words, parts.password or "", *(value for _, value in parse_qsl(parts.query))]


class Command(_Entry):
    command: Trimmed
    args: list[str] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict)
    cwd: Path | None = None
    shared: bool = False  # one process for all users, who then share what it holds
    idle_timeout: float = Field(3600, gt=0)  # seconds after which a user's process is ended, if many run

    def secrets(self) -> list[str]:
        return [*self.env.values(), *self.filled_in]


class Broken(_Entry):
    """What is wrong with one entry costs no other."""

    problem: str


Entry = Managed | Remote | Command | Broken
_KINDS: dict[str, type[Entry]] = {"managed": Managed, "url": Remote, "command": Command}
# Keys of other programs that cannot be passed over.
_INSTEAD = {
    **dict.fromkeys(("disabledTools", "excludeTools", "includeTools", "tools"), "use HostedChat.blocked_tools instead"),
    "envFile": "write its variables into env instead",
}


def parse_entries(setting: Mapping[str, object], root: Path) -> dict[str, Entry]:
    """Without those that are switched off."""
    entries = {str(name): _parse(str(name), entry, root) for name, entry in entries_in(setting).items()}
    for name in [name for name, entry in entries.items() if isinstance(entry, Managed)][1:]:
        entries[name] = Broken(problem=f"Only one entry of HostedChat.mcp_servers can be managed. Remove {name!r}.")
    return entries


def _parse(name: str, entry: object, root: Path) -> Entry:
    place = f"HostedChat.mcp_servers[{name!r}]"
    if not re.fullmatch(r"[^/\x00]{1,64}", name):
        return Broken(problem=f"Rename {place}: a name has 1 to 64 characters and no slash.")
    written = entry if isinstance(entry, dict) else {}
    try:
        given = Translation(written, root)
    except Unfilled as error:
        return Broken(problem=f"Correct {place}: {error}.")
    kinds = [kind for key, kind in _KINDS.items() if key in given.fields]
    if len(kinds) != 1:
        return Broken(problem=f'{place} must be a dict with exactly one of "url", "command" and "managed".')
    keys = " and ".join(approvals_in(written))
    note = f"{keys} in {place} has no effect: each user allows tools, in their conversation." if keys else None
    try:
        return kinds[0].model_validate({**given.fields, "filled_in": given.secrets, "note": note})
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"]))
        return Broken(problem=f"Correct {key} in {place}: {_INSTEAD.get(key, fault['msg'])}.")
