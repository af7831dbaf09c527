"""An image that endpoints would refuse is sent as a smaller copy, and stored as it came."""

import base64
import random
import re
import struct
import zlib
from io import BytesIO

import PIL.Image
import pytest
from support.asking import PROTOCOLS
from support.mcp_scripted import ScriptedMcp
from support.model import Call
from support.model_talk import Talk, picture, warnings

from jupyter_hosted_chat.chat.exchange import Image
from jupyter_hosted_chat.chat.images import attachment_id
from jupyter_hosted_chat.engine.context import pictures


def sizes(request):
    found = re.findall(r'(?:base64,|"data": ")([^"]+)', request.text)
    return [PIL.Image.open(BytesIO(base64.b64decode(data))).size for data in found]


def claiming(width, height):
    """A PNG whose header claims that size."""
    data = picture(mode="RGB").data
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return Image("image/png", data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


async def fitted(image):
    return (await pictures.Pictures().oversize({"it": image}, 1)).get("it")


@pytest.mark.parametrize("protocol", PROTOCOLS)
async def test_a_users_and_a_failed_tools_tall_images_are_scaled_once(start, model, mcp, monkeypatch, protocol):
    scaled, scale = [], pictures._scaled
    monkeypatch.setattr(pictures, "_scaled", lambda *given: scaled.append(1) or scale(*given))
    tall, wide = picture((100, 9000)), picture((16_000, 100), kind="jpeg")
    mcp.answer = ScriptedMcp.answer.__get__(mcp)
    mcp.results["look"] = {
        "isError": True,
        "content": [{"type": "image", "mimeType": "image/jpeg", "data": wide.base64}],
    }
    talk = await Talk.open(start, model, protocol=protocol)
    model.will(Call("look", at="a"))
    assert ["89 × 8,000" in warning for warning in warnings(await talk.ask("Look", tall))] == [True, False]
    assert warnings(await talk.ask()) == []
    assert (sizes(talk.requests[0]), len(scaled)) == ([(89, 8000), (8000, 50)], 2)
    assert await talk.process.parts("image", "attachment_id") == [attachment_id(tall), attachment_id(wide)]


async def test_above_twenty_images_each_is_at_most_2000_pixels(start, model):
    talk = await Talk.open(start, model, context_window=200_000)
    for count in (8, 8, 4):
        await talk.ask("Look", *[picture((3000, 30))] * count)
    assert set(sizes(talk.requests[0])) == {(3000, 30)}
    await talk.ask("One more", picture())
    assert sizes(talk.requests[0]) == [*[(2000, 20)] * 20, (8, 8)]


@pytest.mark.parametrize("size", [(9000, 9000), (60_000, 60_000), (1, 40_000_000)])
async def test_an_image_that_would_fill_the_memory_is_left_out_unopened(start, model, monkeypatch, size):
    talk, bomb, good = await Talk.open(start, model), claiming(*size), picture()
    decoded = []
    monkeypatch.setattr(PIL.Image.Image, "crop", decoded.append)
    assert "cannot be scaled" in warnings(await talk.ask("Look", bomb, good))[0]
    assert (sizes(talk.requests[0]), decoded) == ([(8, 8)], [])


async def test_an_image_of_too_many_bytes_gets_fewer():
    noise = PIL.Image.frombytes("RGB", (1300, 1300), random.Random(0).randbytes(3 * 1300**2))
    noise.save(file := BytesIO(), "png")
    result = await fitted(Image("image/png", file.getvalue()))
    assert (len(result.image.base64) <= 5_000_000 < file.tell(), result.size) == (True, (1300, 1300))


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "seen"),
    [
        ("png", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("png", "RGB", (9, 99, 199), (9, 99, 199)),
        ("png", "1", 1, (255, 255, 255)),
        ("png", "I;16", 0x8000, (128, 128, 128)),
        ("gif", "RGB", (255, 0, 0), (255, 0, 0)),
        ("webp", "RGB", (0, 0, 0), (0, 0, 0)),
        ("jpeg", "CMYK", (0, 0, 0, 0), (255, 255, 255)),
    ],
)
async def test_a_copy_looks_like_its_original(kind, mode, colour, seen):
    result = await fitted(picture((300, 9000), colour, kind, mode))
    assert PIL.Image.open(BytesIO(result.image.data)).convert("RGB").getcolors() == [(267 * 8000, seen)]


async def test_a_photo_is_turned_upright():
    (exif := PIL.Image.Exif())[0x0112] = 6
    PIL.Image.new("RGB", (10_000, 100)).save(file := BytesIO(), "jpeg", exif=exif)
    assert (await fitted(Image("image/jpeg", file.getvalue()))).size == (80, 8000)


async def test_a_damaged_image_is_the_endpoints_to_judge_unless_it_is_too_large():
    assert await fitted(Image("image/png", b"\x89PNG")) is None
    assert (await fitted(claiming(100, 9000))).image is None
