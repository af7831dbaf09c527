"""A conversation with the scripted model, through the engine in the test's own process."""

from dataclasses import dataclass, replace
from io import BytesIO

import PIL.Image

from jupyter_hosted_chat.chat.exchange import Image
from jupyter_hosted_chat.chat.images import image_part
from jupyter_hosted_chat.chat.policy import Policy
from jupyter_hosted_chat.engine.turn.accept import Question
from jupyter_hosted_chat.profiles.editor import ProfileChange

OWNER = "owner"
POLICY = Policy(allow_private_endpoints=True, turns_per_minute=10_000)


def picture(size=(8, 8), colour=0, kind="png", mode="L"):
    PIL.Image.new(mode, size, colour).save(file := BytesIO(), kind)
    return Image(f"image/{kind}", file.getvalue())


def warnings(turn):
    return [notice["message"] for notice in turn["notices"] if notice["type"] == "warning"]


@dataclass
class Talk:
    process: object
    model: object
    profile_id: str

    @classmethod
    async def open(cls, start, model, *, process=None, model_name="scripted", **profile):
        """`start` is the fixture. The profile is the user's own, and takes images."""
        process = process or await start(policy=POLICY, backoff=(0, 0))
        fields = {"name": "Own", "base_url": model.url, "model": model_name, "takes_images": True, **profile}
        saved = await process.services.profile_editor.save(OWNER, None, ProfileChange(**fields))
        return await cls(process, model, saved["id"]).another()

    async def another(self):
        """A new conversation on the same profile."""
        settings = {"profile_id": self.profile_id, "tool_approval": "auto"}
        page = await self.process.services.conversations.create(OWNER, {"titled": True}, settings)
        return replace(self, process=replace(self.process, conversation_id=page.conversation.id))

    async def ask(self, text="Go", *images, parts=(), ends="completed"):
        """Returns the turn. `requests` are then those that it made."""
        pictures = [image_part(image, f"picture {number}") for number, image in enumerate(images, 1)]
        question = Question([*parts, {"type": "text", "text": text}, *pictures], list(images))
        return await self._run(question, ends)

    async def resume(self, ends="completed"):
        return await self._run(Question(resume=True), ends)

    async def learned(self):
        profile = await self.process.services.profile_editor.get(OWNER, self.profile_id)
        return [lesson["name"] for lesson in profile["learned"]]

    async def _run(self, question, ends):
        before = len(self.model.requests)
        started = await self.process.services.chat.send(OWNER, self.process.conversation_id, question)
        self.events = await self.process.events(started.id)
        turn, self.requests = self.events[-1].data, self.model.requests[before:]
        assert ends in (None, turn["status"]), turn
        return turn
