"""Asks the inspector in a Python kernel, leaving no trace in its namespace or history."""

from typing import Any

from ....chat.errors import Conflict
from ....chat.message import Json
from ....notebook.inspector import inspector_source

_SHELL = "__import__('IPython').get_ipython()"
_KEPT = f"{_SHELL}._hosted_chat_inspector"
# Compiling the source takes far longer than any question, so the shell keeps the result.
_INSTALL = (
    f"(lambda shell, scope, builtins: builtins.exec({inspector_source()!r}, scope)"
    " or builtins.setattr(shell, '_hosted_chat_inspector', scope['Inspector'](shell)) or shell._hosted_chat_inspector)"
    f"({_SHELL}, {{}}, __import__('builtins'))"
)


class Unanswered(Conflict):
    def __init__(self) -> None:
        super().__init__("The kernel could not describe its variables. Try again when it is idle.")


def asking(question: tuple[object, ...], installed: bool) -> Json:
    """For an execute request. The answer is in its reply, which no other client of the kernel sees."""
    return {
        "code": "",
        "silent": True,
        "user_expressions": {"it": f"{_KEPT if installed else _INSTALL}(*{question!r})"},
    }


def answer_in(reply: Json) -> Any:
    try:
        return reply["user_expressions"]["it"]["data"]["application/json"]["answer"]
    except KeyError:
        raise Unanswered from None
