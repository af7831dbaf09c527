"""Strategies for histories of any shape, also those that no turn would leave."""

from dataclasses import replace

from hypothesis import strategies as st

from jupyter_hosted_chat.chat.exchange import Image
from jupyter_hosted_chat.chat.images import image_part
from jupyter_hosted_chat.chat.message import Message

IMAGE = Image("image/png", b"\x89PNG\x00\xff")
ISSUER = "the issuer"

_odd = st.sampled_from(["", " ", "word ", "收入", "🙂", '"\\\n', "\x00", "\ufffd "]) | st.text(max_size=5)
texts = st.builds(lambda text, times: text * times, _odd, st.sampled_from([1, 1, 30, 700, 5000]))
_call_ids = st.sampled_from(["", "a", "b", "call_2"])


def _part(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), **fields})


_text, _image = _part("text", text=texts), st.just(image_part(IMAGE, "plot"))
_call = _part("tool_call", call_id=_call_ids, name=st.just("run"), arguments=st.dictionaries(st.just("x"), texts))
_result = _part("tool_result", call_id=_call_ids, outcome=st.sampled_from(["ok", "error"]), text=texts)
_context = _part("context", label=st.just("Cell"), text=texts)
_replay = st.none() | st.fixed_dictionaries({"issuer": st.sampled_from([ISSUER, "another"]), "data": st.none()})

messages = st.one_of(
    st.builds(Message, st.just("user"), st.lists(_text | _context | _image, max_size=2)),
    st.builds(
        Message,
        st.just("assistant"),
        st.lists(_text | _call | _part("reasoning", text=texts), max_size=5),
        replay=_replay,
    ),
    st.builds(Message, st.just("tool"), st.lists(_result | _image, min_size=1, max_size=2)),
)


@st.composite
def trees(draw):
    """Messages with parents, oldest first."""
    found = []
    for message in draw(st.lists(messages, max_size=12)):
        found.append(replace(message, parent_id=draw(st.sampled_from([None, *(earlier.id for earlier in found)]))))
    return found
