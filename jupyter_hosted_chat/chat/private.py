"""Paths that a model reads only with the user's word: hidden ones, and those named as keys are.

`store/guard.py` applies this to the disk, for tools and knowledge alike.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from typing_extensions import TypedDict

from .text import printable


class PrivatePath(TypedDict):
    path: str  # as the call spells it
    target: str  # where it leads: from Jupyter's root, or absolute
    kind: Literal["hidden", "key"]


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_FOLDERS = re.compile(r"_?(secrets|credentials|creds|private[-_]keys)")
_FOLDERS_OF_KEYS = re.compile(r"(api[-_]?)?(keys|tokens)|secret|passwords")  # which may hold code or data too
# What a browser, Jupyter or an editor adds to the name of a copy.
_COPY = re.compile(r"^#|( ?\(\d+\)|-Copy\d+| copy( \d+)?)(?=\.|$)|(\.(bak|backup|old|orig|save|swp|\d+)|[~#])+$")
_NAMES = re.compile(
    r".*\."
    + _any_of("env pem p8 p12 pkcs12 pfx jks keystore keytab ppk kdbx gpg ovpn tfstate token secrets? credentials")
    + r"|.*\.tfvars(\.json)?|(id_(rsa|dsa|ecdsa|ed25519)[\w-]*|[\w-]+_(rsa|ecdsa|ed25519))(\.txt)?"
    + r"|priv(ate)?[-_]?key\.(der|asc)|cwallet\.sso|gurobi\.lic|config\.share"
    + r"|env\.(local|dev|development|prod|production)"
    + r"|_?(netrc|pgpass|pypirc|npmrc|s3cfg|htpasswd|kubeconfig|renviron)(\.(conf|txt|ya?ml))?|shadow"
    + r"|(kaggle|auth|local\.settings)\.json|(rclone|pg_service)\.conf|my\.cnf|odbc\.ini|cookies\.txt|wp-config\.php"
    + r"|jupyter\w*_config\.(py|json)|token\.(pickle|pkl)"
)

# The rest goes by whole words, so that `tokenizer`, `keywords`, `secretary` and `monkey` mean nothing.
_SETTINGS = re.compile(_any_of("txt text json ya?ml toml ini cfg conf config properties xml dat") + "?")
_OTHER_TEXT = re.compile(_any_of("csv tsv xlsx? db md rtf docx py r jl js ts php rb sh ps1 bat pickle pkl"))
_ISSUER = _any_of(
    """api access auth oauth bearer refresh private secret client license licence ssh gpg signing encryption master
    root deploy bot openai anthropic claude gemini openrouter hf huggingface github gh gitlab aws azure gcp google
    slack discord telegram wandb kaggle mapbox stripe pypi npm groq mistral cohere deepseek twitter"""
)
_STAGE = re.compile(rf"( (\d+|{_any_of('prod production dev staging local old new backup copy')}))+$")
_IN_ANY_TEXT = re.compile(rf"(?!tests? )(.* )?(secrets|credentials|creds|passwords|{_ISSUER} ?(keys?|token|secret))")
_IN_SETTINGS = re.compile(
    rf"\b(secrets|credentials|creds|service ?account|adminsdk|(api|client|private|secret|access) ?(keys?|secret))\b"
    rf"|\b(keys?|tokens?|secret) {_ISSUER}$|\b{_ISSUER} ?tokens$|^(keys|tokens)$|^((db|vault|my) ?)?pass$"
    r"|\b(my)?(key|token|secret|creds|credential|password|passwd|pwd|passphrase|kubeconfig|(recovery|backup) codes)$"
)
_OTHER_SENSE = re.compile(
    rf"\b{_any_of('answer primary foreign sort join colou?r legend map data variable column eos bos pad')} (key|token)$"
)
_HINT_IN_ANY_TEXT = re.compile(r"(?!tests? )(.* )?(keys?|secret|password)( config| settings)?")
_HINT_IN_SETTINGS = re.compile(
    rf"(({_ISSUER}|{_any_of('(dot)?env db database connections? profiles login oai pip')}) ?)+"
    r"(config( list)?|settings|string)?"
)


def is_hidden(names: Iterable[str]) -> bool:
    return any(name.startswith(".") and name not in (".", "..") for name in names)


def is_key_like(names: Sequence[str], *, folder: bool = False, large: bool = False) -> bool:
    """By the names along a path. A `.key` may be a Keynote file, which only its content tells.

    A large file needs the plainer words, since its `tokens` or `keys` are data.
    """
    folders = [name.casefold() for name in (names if folder else names[:-1])]
    if any(map(_FOLDERS.fullmatch, folders)):
        return True
    if folder or not names:
        return False
    name, words, suffix = _parts(names[-1])
    if _NAMES.fullmatch(name):
        return True
    if not (is_settings := _SETTINGS.fullmatch(suffix)) and not _OTHER_TEXT.fullmatch(suffix):
        return False
    if large or not is_settings:
        return bool(_IN_ANY_TEXT.fullmatch(words))
    if folders and _FOLDERS_OF_KEYS.fullmatch(folders[-1]):
        return True
    return bool((_IN_SETTINGS.search(words) or _IN_ANY_TEXT.fullmatch(words)) and not _OTHER_SENSE.search(words))


def hints_at_a_key(name: str) -> bool:
    """As `env.txt`, `database.ini` and `keys.py` do. Only its content tells whether such a file holds one."""
    _, words, suffix = _parts(name)
    if _SETTINGS.fullmatch(suffix) or suffix == "sh":
        return bool(_HINT_IN_SETTINGS.fullmatch(words) or _HINT_IN_ANY_TEXT.fullmatch(words))
    return bool(_OTHER_TEXT.fullmatch(suffix) and _HINT_IN_ANY_TEXT.fullmatch(words))


def is_private_name(path: str) -> bool:
    """For what is known only by its name, so that a hint is enough."""
    names = path.split("/")
    return is_hidden(names) or is_key_like(names) or hints_at_a_key(names[-1])


def allowance_for(tool_key: str, private: PrivatePath) -> str:
    """How `allowed_paths` names it. It is the target that is allowed, so a link that is turned elsewhere asks anew."""
    return f"{tool_key.partition('/')[0]}:{private['target']}"


def reason_for(private: PrivatePath) -> str:
    path, target = printable(private["path"]), printable(private["target"])
    subject = f"“{path}”" if path == target else f"“{path}” leads to “{target}”, and"
    return f"{subject} {'is hidden' if private['kind'] == 'hidden' else 'looks like a key or a password'}."


def _parts(name: str) -> tuple[str, str, str]:
    """The original's name, the words of its stem, and its suffix; all in lower case."""
    name = _COPY.sub("", name[:255].rstrip(". "))
    stem, suffix = name.rsplit(".", 1) if "." in name else (name, "")
    words = " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", stem).casefold()))
    return name.casefold(), _STAGE.sub("", words), suffix.casefold()
