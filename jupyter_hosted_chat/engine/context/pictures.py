"""Fit images into what every endpoint takes. The stored ones stay as they are."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING

from ...chat.exchange import Image
from ...chat.lanes import Lanes, in_thread

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

# Anthropic's limits, which are the strictest, and which gateways pass on in any protocol.
LONGEST_SIDE = 8000
LONGEST_SIDE_OF_MANY = 2000
MANY = 20
MOST_BYTES = 5_000_000 * 3 // 4  # 5 MB as base64

MOST_DECODED = 200 * 2**20  # bytes; a small file can hold billions of pixels
MOST_PIXELS = 16_000_000  # of one that is scaled anyway
CACHE_BYTES = 64 * 2**20
_ENTRY_BYTES = 1000


@dataclass(frozen=True)
class Fitted:
    image: Image | None  # None if it is too large even to be scaled
    size: tuple[int, int] = (0, 0)


class Pictures:
    """It remembers its work, since each request of a conversation carries the same images again."""

    def __init__(self) -> None:
        self._known: OrderedDict[tuple[str, int], Fitted | None] = OrderedDict()
        self._bytes = 0
        self._scaler = Lanes(1, "hosted-chat-images")  # one at a time bounds the memory

    async def oversize(self, images: Mapping[str, Image], count: int) -> dict[str, Fitted]:
        """Those that cannot go as they are, by attachment id, in a request with `count` images."""
        side, found = LONGEST_SIDE_OF_MANY if count > MANY else LONGEST_SIDE, {}
        for name, image in images.items():
            if (name, side) in self._known:
                fitted = self._known[name, side]
            else:
                fitted = None if await in_thread(_fits, image, side) else await self._scaler.run(_scaled, image, side)
            self._remember((name, side), fitted)
            if fitted:
                found[name] = fitted
        return found

    def _remember(self, key: tuple[str, int], fitted: Fitted | None) -> None:
        if key not in self._known:
            self._known[key] = fitted
            self._bytes += _weight(fitted)
        self._known.move_to_end(key)
        while self._bytes > CACHE_BYTES:
            self._bytes -= _weight(self._known.popitem(last=False)[1])


def _weight(fitted: Fitted | None) -> int:
    return _ENTRY_BYTES + (len(fitted.image.data) if fitted and fitted.image else 0)


def _opened(image: Image) -> "Bitmap":
    """Only its header is read."""
    import PIL.Image  # slow to import

    return PIL.Image.open(BytesIO(image.data), formats=["PNG", "JPEG", "GIF", "WEBP"])


def _fits(image: Image, side: int) -> bool:
    from PIL.Image import DecompressionBombError

    try:
        return len(image.data) <= MOST_BYTES and max(_opened(image).size) <= side
    except DecompressionBombError:
        return False
    except Exception:  # Pillow has no one error for a damaged file. The endpoint may still read it.
        return True


def _scaled(image: Image, side: int) -> Fitted:
    try:
        bitmap = _smaller(_opened(image), side)
        if bitmap is None:
            return Fitted(None)
        media_type = "image/jpeg" if image.media_type == "image/jpeg" else "image/png"
        while len(data := _encoded(bitmap, media_type)) > MOST_BYTES:
            if media_type == "image/jpeg":
                bitmap = bitmap.reduce(2)
            media_type = "image/jpeg"
    except Exception:  # as above
        return Fitted(None)
    return Fitted(Image(media_type, data), bitmap.size)


def _smaller(bitmap: "Bitmap", side: int) -> "Bitmap | None":
    """Upright, and grey or RGB on white. None if decoding it would take too much memory."""
    import PIL.Image
    from PIL.ImageOps import exif_transpose

    ratio = min(1, side / max(bitmap.size), (MOST_PIXELS / (bitmap.width * bitmap.height)) ** 0.5)
    width, height = (max(1, round(length * ratio)) for length in bitmap.size)
    bitmap.draft(None, (width, height))  # a JPEG can be decoded at a fraction of its size
    depth = 16 if bitmap.format == "WEBP" else 1 if bitmap.mode in ("1", "L", "P") else 4  # its decoder makes copies
    if bitmap.width * bitmap.height * depth > MOST_DECODED or max(bitmap.size) > 100_000:
        return None
    grey = bitmap.mode in ("1", "L", "I;16")
    small, rows = PIL.Image.new("L" if grey else "RGB", (width, height), "white"), bitmap.height / height
    band = max(1, int(2**21 / bitmap.width / rows))
    for top in range(0, height, band):  # in bands, or each step would be another copy of the whole
        bottom = min(height, top + band)
        strip = bitmap.crop((0, round(top * rows), bitmap.width, round(bottom * rows)))
        if strip.mode == "I;16":  # or converting would clip it to white
            strip = strip.point(lambda level: level / 256)
        strip = strip.convert("L" if grey else "RGBA").resize((width, bottom - top), PIL.Image.Resampling.BICUBIC)
        small.paste(strip, (0, top), None if grey else strip)
    small.info["exif"] = bitmap.info.get("exif", b"")
    bitmap.close()
    exif_transpose(small, in_place=True)
    return small


def _encoded(bitmap: "Bitmap", media_type: str) -> bytes:
    bitmap.save(file := BytesIO(), media_type.removeprefix("image/"), quality=85, compress_level=3)
    return file.getvalue()
