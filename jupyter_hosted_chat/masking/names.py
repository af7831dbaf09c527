"""Whether a value is a secret, going by its name. The vaguer the name, the more the value must look like one."""

from __future__ import annotations

import re
from functools import lru_cache

HIDDEN = "<hidden-secret>"
UNPLACED = (
    f"The new code has {HIDDEN} where it is not clear which of the cell's secrets is meant, so the cell was left as it "
    "is. Keep each line that has one as it was, or use the variable that holds the secret."
)

# How strongly a name speaks of a secret.
ORDINARY = 0
POSSIBLE = 1  # `weather_key`, `headers`: only what looks like a key
LIKELY = 2  # `token`, `auth`: anything but a word
CERTAIN = 3

# Each name that is not ordinary has one of these in it.
STEMS = r"pass|pw|secret|token|key|cred|auth|dsn|cookie|conn|jwt|bearer|_pat|header|webhook"

_WORD = re.compile(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+")
_STRONG = re.compile(
    r"pass(word|wd|wort|phrase|code)|secret(?!ar|ion|ed|ory)|credential(?!ed|ing)"
    r"|(api|access|private|priv|auth|app|account|licen[cs]e)key|(api|access|auth|refresh)token"
)
_LAST = re.compile(
    r"(db|pg|sql|ftp|smtp|mail|user|admin|root|my|ssh|key|store)?(pass|pwd|pw)|dsn|creds|jwt|bearer|authori[sz]ation"
)
_CONNECTION = re.compile(r"conn(ection)?(str|string|info)$")
# A last word that leaves the meaning as it is, and one that makes the name speak about a secret and not of it.
_VARIANT = re.compile(r"prod|production|dev|test|staging|live|local|old|new|value|val|str|string|raw|bytes|b|v|list")
_ABOUT = re.compile(
    r"(file|filename|path|dir|name|url|uri|endpoint|id|arn|env|var|variable|type|kind|method|mode|field|col|column"
    r"|label|prompt|hint|policy|pattern|regex|length|len|size|count|strength|score|date|at|time|expiry|status|error"
    r"|from|source|second|prefix|server|builder|required|enabled|provider|manager|scope|version|user|username|login|email|host|hostname|port|database|db|dbname"
    r"|region|schema|driver|project|account|role|warehouse|catalog|table|bucket|sslmode|agent|accept|encoding|language"
    r"|referr?er|origin|title|reason|changed|updated|attempt)s?"
)
_KEY_OF_A_SERVICE = re.compile(
    r"api|access|private|priv|secret|licen[cs]e|signing|encryption|master|account|subscription|consumer|app|auth|ssh"
    r"|fernet|hmac|aes|openai|anthropic|claude|gemini|openrouter|mistral|groq|cohere|hf|wandb|stripe|aws|azure|github"
)
_KEY_OF_DATA = re.compile(
    r"sort|sorting|primary|foreign|partition|group|join|merge|cache|dict|row|column|col|index|lookup|hash|range|object"
    r"|s|public|pub|unique|composite|surrogate|natural|idempotency|routing|rng|prng|random|record|item|customer|order"
    r"|issue|ticket|patient|product|date|time|file|metric|feature|entity"
)
_TOKEN_OF_A_TEXT = re.compile(
    r"[be]os|pad|unk|sep|cls|mask|special|next|prev|last|first|start|end|stop|current|word|max|min|per|top|page|input"
    r"|output|pred|predicted|target|gold|generated|query|head|root|base|quote"
)
_PASS_OF_A_PROCESS = re.compile(
    r"first|second|third|last|final|next|forward|backward|single|multi|one|two|low|high|band|n|num|is|did|per|boarding"
    r"|season|day|bus|mountain"
)
_STAND_IN = re.compile(
    r"\W*|(bearer |basic |token )?(<[^<>]*>|\$?\{[\w.\[\]'\"() ]*\}|\{\{.*\}\}|\$\(.*|%(\(\w+\))?s|(?-i:\$[A-Z_]+))?"
    r"|bearer|basic|none|null|nil|nan|na|n/a|true|false|yes|no|empty|x+|password|secret|token|api.?key"
    r"|pass(ed)?|fail(ed)?|(in)?complete|pending|approved|denied|required|missing|unknown|(in)?valid|expired|reset"
    r"|str|string|object|chr|bool|category|set|tuple|function|NoneType|(u?int|float|[if])(8|16|32|64)?"
    r"|\d{1,3}%?|\d+\.\d+|\d{4}-\d\d-\d\d([ T][\d:.+Z-]+)?",
    re.I,
)
_VARIABLE = re.compile(r"([A-Z]+_)+(KEY|TOKEN|PASSWORD)")
_FILE = re.compile(
    r"[\w./\\:~ -]*\.(json|ya?ml|toml|txt|pem|key|env|ini|cfg|csv|parquet|sock)|(~|\.\.?|/[a-z]+|/Users)/[\w./ -]*"
    r"|/[a-z]+|[A-Z]:\\[\w.\\ -]*"
)
_WORD_OF_A_TEXT = re.compile(r"\W*(?:[^\W\d_]|['’.]){0,11}\W*|[A-Z]?[a-z]{12,20}|\d{0,6}")
_KEY_LIKE = re.compile(r"(?=.*[A-Za-z])(?:(?=.*\d)\S{8,}|\S{15,})")
_CODE_NAME = re.compile(r"[a-z]+\d{0,2}([_-][a-z]+\d{0,2}|[_-]\d{1,2}){1,2}|[a-z]+/[\w.+/-]+(;.*)?|[A-Z]{1,4}-?\d+")
_SAYS_SO = re.compile(r"(?=.{10})\S*(secret(?!ar)|token(?!i[sz])|passw|(?<![a-z])key(?![a-z]))\S*", re.I)


def secrecy(name: object, around: int = ORDINARY) -> int:
    """`around` is that of the container, which a member shares: `credentials["prod"]`, but not its `"host"`."""
    if isinstance(name, bytes):
        name = name.decode("latin-1")
    if not isinstance(name, str) or len(name) > 100:
        return around
    own, about = _read(name)
    return own if about else max(own, around)


def is_secret(level: int, value: str) -> bool:
    value = value[:300].strip()
    if not level or is_stand_in(value) or _VARIABLE.fullmatch(value) or _FILE.fullmatch(value):
        return False
    if level == CERTAIN or _SAYS_SO.fullmatch(value):
        return True
    if level == POSSIBLE:
        return bool(_KEY_LIKE.fullmatch(value)) and not _CODE_NAME.fullmatch(value)
    return not _WORD_OF_A_TEXT.fullmatch(value)


def is_stand_in(value: str) -> bool:
    """Such as `${DB_PASSWORD}`, `***`, `None`, or what is hidden already."""
    return bool(_STAND_IN.fullmatch(value[:300]))


@lru_cache(4096)
def _read(name: str) -> tuple[int, bool]:
    """Its level, and whether it ends in a word such as `file` or `user`."""
    words = [word.lower() for word in _WORD.findall(name)]
    if _CONNECTION.search("".join(words)):
        return LIKELY, False
    while len(words) > 1 and _VARIANT.fullmatch(words[-1]):
        words.pop()
    if not words:
        return ORDINARY, False
    if "webhook" in words and words[-1] in ("webhook", "url"):
        return POSSIBLE, False
    if _ABOUT.fullmatch(words[-1]):
        return ORDINARY, True
    last, before = words[-1], words[-2] if len(words) > 1 else ""
    if any(map(_STRONG.search, words)) or "api key" in " ".join(words):
        return CERTAIN, False
    if _LAST.fullmatch(last):
        return ORDINARY if _PASS_OF_A_PROCESS.fullmatch(before) else CERTAIN, False
    if last in ("key", "keys") and before:
        if _KEY_OF_A_SERVICE.fullmatch(before):
            return CERTAIN, False
        return ORDINARY if _KEY_OF_DATA.fullmatch(before) else POSSIBLE, False
    if last.endswith("token"):
        if _TOKEN_OF_A_TEXT.fullmatch(before):
            return ORDINARY, False
        return CERTAIN if before or name.isupper() else LIKELY, False
    if last == "auth" or (last == "tokens" and _KEY_OF_A_SERVICE.fullmatch(before)):
        return LIKELY, False
    if last in ("headers", "cookie", "cookies") or (before and last == "pat"):
        return POSSIBLE, False
    return CERTAIN if before in ("key", "token", "pass") and _KEY_OF_A_SERVICE.fullmatch(last) else ORDINARY, False
