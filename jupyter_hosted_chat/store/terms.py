"""The words by which a passage is found: in any script, and inside the names of code."""

import re
import unicodedata
from collections.abc import Iterator

MOST_ASKED = 48  # terms of one question
QUESTION_ENDS = 1000  # characters at each end of a long message, where its question is likely to be

# Thai, Lao, Burmese, Khmer, Japanese, Chinese and Korean, where spaces do not mark off the words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
_RUN = re.compile(rf"([{_UNSPACED}]+)|((?:(?![{_UNSPACED}])[\w\u0900-\u0963\u0966-\u0dff])+)")
_SEAM = re.compile(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
# A hyphen at a line's end may break one word or join two, and a soft one is no part of its word.
_BREAK = re.compile(r"(?<=[^\W\d])(?: ?[-\u00ad\u2010] ?\n[ \t]*|\u00ad)(?=[^\W\d])")
_ACCENT = re.compile("[\u0300-\u036f]")
_FILLER_TEXT = """
    a about all also am an and any are as at be been but by can could did do does for from had has have how i if in into
    is it its me much my no not of on or our please s say says should so some t tell than that the their them then there
    these they this to us was we were what when where which who why will with would you your
    的 了 是 在 有 和 与 吗 呢 吧 我 你 他 她 它 们 这 那 个 请 什 么 怎 哪 一 不 多 少
    什么 怎么 如何 多少 我们 这个 请问
"""
_FILLERS = frozenset(_FILLER_TEXT.split())


def terms_of(text: str) -> Iterator[str]:
    for unspaced, word in _RUN.findall(_BREAK.sub("_", unicodedata.normalize("NFKC", text))):
        if unspaced:
            yield from (unspaced[start : start + 2] for start in range(len(unspaced) - 1))
            yield from unspaced
        elif pieces := [_plain(piece) for piece in _SEAM.split(word) if piece]:
            yield "".join(pieces)  # `loadSales` and `load_sales` are one name
            if len(pieces) > 1:
                yield from pieces


def asked_for(question: str) -> list[str]:
    """The terms that may tell one passage from another."""
    if len(question) > 2 * QUESTION_ENDS:
        question = f"{question[:QUESTION_ENDS]} {question[-QUESTION_ENDS:]}"
    terms = [term for term in dict.fromkeys(terms_of(question)) if term not in _FILLERS]
    return terms if len(terms) <= MOST_ASKED else terms[: MOST_ASKED // 2] + terms[-MOST_ASKED // 2 :]


def _plain(word: str) -> str:
    return word.lower() if word.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", word.casefold()))
