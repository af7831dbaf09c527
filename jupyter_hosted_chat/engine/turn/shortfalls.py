"""Where a model gets less than the user gave it, with a sentence for each case, so that none goes unsaid.

Each sentence has a key, which is kept among the conversation's omissions so that it is said once.
"""

from collections.abc import Mapping, Sequence

from ...chat.exchange import Image
from ...chat.message import Message, calls_of, images_of
from ...chat.profile import Endpoint
from ...chat.tokens import fits
from ...providers.lessons import lesson
from ..context.assemble import Frame
from ..context.omissions import messages_without
from ..context.pictures import Pictures
from ..context.repair import split_turns


async def fit_images(
    pictures: Pictures, frame: Frame, history: Sequence[Message]
) -> tuple[Mapping[str, Image], dict[str, str]]:
    """The frame's images as they can be sent, which is the same object if all can be, and the sentences."""
    if not frame.images:
        return frame.images, {}
    parts = (part for message in messages_without(history, frame.omissions) for part in images_of(message))
    sent = [part for part in parts if part["attachment_id"] in frame.images]
    names = {part["attachment_id"]: part["name"][:100] for part in sent}
    oversize = await pictures.oversize({name: frame.images[name] for name in names}, len(sent))
    if not oversize:
        return frame.images, {}
    images, sentences = dict(frame.images), {}
    for name, fitted in oversize.items():
        if fitted.image:
            images[name], (width, height) = fitted.image, fitted.size
            fate = f"the model sees a copy of {width:,} × {height:,} pixels. The original is kept."
        else:
            del images[name]
            fate = "cannot be scaled here, so the model does not see it. Send a smaller one."
        joint = ", so" if fitted.image else " and"
        sentences[f"said {name} {fitted.size}"] = f"The image “{names[name]}” is too large for endpoints{joint} {fate}"
    return images, sentences


def missing_abilities(endpoint: Endpoint, frame: Frame, history: Sequence[Message], *, offered: bool) -> dict[str, str]:
    """Another conversation, or another user, may have been the one in which the endpoint refused them."""
    wanted = {"tools": offered, "web_search": frame.searches, "web_fetch": frame.fetches}
    sentences = {f"said {quirk}": lesson(quirk) for quirk in wanted if wanted[quirk] and quirk in endpoint.quirks}
    if endpoint.real_window < endpoint.settings.context_window and not frame.checkpoint:  # or each fold would repeat it
        sentences[f"said window:{endpoint.real_window}"] = lesson(f"window:{endpoint.real_window}")
    exchange = split_turns(history)[-1]
    if not endpoint.settings.takes_images:
        if images_of(question := exchange[0]):
            problem = f"{frame.profile.name} is not sent images. If it takes them, say so in its profile."
            sentences[f"said {question.id}"] = problem
    elif not endpoint.takes_images:
        sentences |= {f"said {message.id}": lesson("images") for message in exchange if images_of(message)}
    return sentences


def clipped_results(frame: Frame, history: Sequence[Message]) -> list[str]:
    """Those of the running turn. These sentences have no key, since each turn has results of its own."""
    parts = [part for message in split_turns(history)[-1] for part in message.parts]
    names = {call["call_id"]: call["name"] for call in calls_of(parts)}
    return [
        f"A result of {names.get(part['call_id'], 'a tool')} is too long to send at once, so the model got its start "
        "and its end, and may ask for the rest. It is stored whole."
        for part in parts
        if part["type"] == "tool_result" and not fits(part["text"], frame.result_size)
    ]
