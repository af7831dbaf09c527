"""The server's own secrets, which are hidden in attachments by their value."""

from jupyter_hosted_chat.chat.tool import Rights
from jupyter_hosted_chat.engine.turn.accept import Question
from jupyter_hosted_chat.masking.names import HIDDEN


async def test_they_count_only_for_who_could_read_them_anyway(start, monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", "of-the-server-1")
    process = await start()
    parts = [{"type": "context", "label": "Output", "text": "Got of-the-server-1"}, {"type": "text", "text": "Why?"}]
    for may_execute in (True, False):
        question = Question(parts, rights=Rights(execute=may_execute))
        await process.ended((await process.services.chat.send("owner", process.conversation_id, question)).id)
    assert await process.parts("context", "text") == [f"Got {HIDDEN}", "Got of-the-server-1"]
