"""Finds the secrets that a text names: in code, settings, connection strings, commands and printed tables."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .names import CERTAIN, LIKELY, POSSIBLE, STEMS, is_secret, secrecy

_GLANCE = 300  # characters by which a value is judged, so that the time stays linear
_STRIDE = 50_000  # characters in one search, during which no other thread runs

_STEM = re.compile(STEMS.encode())
_NAME_PART = re.compile(r"[A-Za-z\d_-]{0,100}")
_FIRST_WORD = re.compile(r"(?:api|secret|access|private|account)[ .]\Z", re.I)
_CLOSE = r"""(?P<closed>\\?['"`]\]?)?"""
_SIGN = re.compile(_CLOSE + r"(?:: ?[\w.\[\]| ]{1,40}? (?==))?(?P<sign>[ \t]{0,40}(?:<-|=>|[:=!]=|=|:)[ \t]{0,40})")
_ITS_VALUE = re.compile(_CLOSE + r"""[,\s]{1,40}['"]?[Vv]alue['"]?(?P<sign> ?[:=] ?)""")  # {name: …, value: …}
_NEXT_ARGUMENT = re.compile(r"""['"], ?(?:default ?= ?)?(?=b?(['"])[^'"\n]{1,300}\1[)\]])""")
_AFTER_A_FLAG = re.compile(r"""['"],\s{0,40}(?!['"]-)""")  # in a command that is a list
_ELEMENT = re.compile(r">([^<>\n]{1,300})</")
_NEXT_WORD = re.compile(r"[ \t]{1,40}(?!-)")
_FURTHER_ON = re.compile(
    r""" (?:is|was):? |\n\[1\] | ?[:=] ?\r?\n +(?!['"]{3})(?=\S+\r?$)""", re.M
)  # a sentence, R, or YAML
_NEXT_CELL = re.compile(r"(?:[,;\t]| {0,80}[|┆] {1,80}| {2,80})([^\s,;|]{1,300})[ |│]{0,80}\r?$", re.M)
_TAKES_A_WORD = re.compile(r"(?:%(?:set_)?env|\bENV|\blogin \S+|setenv) $")

_QUOTE = re.compile(r"""(?:\(\s{0,40}|Secret\w{3,5}\()?[rRbBuUfF]{0,2}(\"{3}|'{3}|\\?["'])""")
_INSIDE = {
    '"': re.compile(r'[^"\\\n]*(?:\\.[^"\\\n]*)*'),
    "'": re.compile(r"[^'\\\n]*(?:\\.[^'\\\n]*)*"),
    '\\"': re.compile(r'[^"\\\n]*(?:\\[^"\n][^"\\\n]*)*'),
    "\\'": re.compile(r"[^'\\\n]*(?:\\[^'\n][^'\\\n]*)*"),
    '"""': re.compile(r'[^"]*(?:"(?!"")[^"]*)*'),
    "'''": re.compile(r"[^']*(?:'(?!'')[^']*)*"),
}
_OPENING = re.compile(r"(?:\[|c?\()\s{0,40}")
_COMMA = re.compile(r"\\?['\"](?:,\s{0,40}|\s{1,40})")
_BLOCK = re.compile(r"[|>][+-]?\r?\n([ \t]+)(\S.*(?:\n\1.*)*)")
_BRACED = re.compile(r"\{([^{}\n]{1,300})\};")  # as ODBC quotes
_TO_THE_END = re.compile(r"(?:[^\s\\]|\\(?![nr])| (?![ #]|\w+=|$))*", re.M)
_TO_THE_QUOTE = re.compile(r"""(?:[^\s\\'"]|\\(?![nr])|['"](?=\w)| (?![ #]|\w+=|$))*""", re.M)
_TO_A_SEMICOLON = re.compile(r"[^;'\"\n]{1,100}(?=;)")
# A password may have a bracket in it; a call ends in one.
_WITH_BRACKETS = re.compile(r"""\w{0,40}[(\[][^\s'".]{0,100}[^\s'"()\[\]{},:.]\r?$""", re.M)
_ONE_WORD = re.compile(r"""(?:[^\s'"`,;&)}\]\\]|[,;&)}\]](?![\s'",;)}\]]|:\s|:\\n|:$|[\w .-]{1,40}=|$))*""")
_RANDOM_WORD = re.compile(r"(?=[^\s.]{0,100}\d)[^\s'\"]*[^\s'\".,;:)]")
_EXPRESSION = re.compile(
    r"(?:await |not |lambda\b|![A-Za-z]+ |[A-Za-z_][\w.:$]*[(\[]|[(\[{|]|<[^<>\n]*>|![rs]\}|\$\{\w+\}|\d+ [*+/-] )"
)
_IDENTIFIER = re.compile(r"[A-Za-z_][\w]*(?:[.$][A-Za-z_]\w*)*")
_TYPE_OR_PROSE = re.compile(
    r"(?:str|bytes|int|bool|dict|list|Any|Secret\w+|return|raise|continue|break|[Tt]he|[Aa]n?|[Yy]our|[Oo]ptional)"
    r"(?![\w!@#$%^&*-])|[A-Z]\w* \w+ .*|.* .*\.$|.* \| |[a-z_]+\.[A-Z][A-Za-z]+\b(?!\S\w)"
)
_HEADS_A_SENTENCE = re.compile(r"(?:\\n|(?<![A-Za-z_-]))[A-Z][a-z]+\Z")
_WORDS = re.compile(r"[^\W\d_]{1,40},? ")
_OPERATOR = re.compile(r" (?:[-+*/%|]|if|or|and) ")
_IN_A_CALL = re.compile(r"\s{0,40}[,)}]")
_LINE_START = re.compile(r"(?:^|\n|\\n)[ \t]*(?:export |set |%env |- |[<>#] )?[\w.]*$")

_CELLS = {sign: re.compile(f'(?:^|(?<=[{sign}]))(?:"(?:[^"]|"")*"|[^{sign}]*)') for sign in (",", ";", "\t", "|│┆")}
_HEADING = re.compile(r"""\s*"?(?:[\w(][\w .()/%-]{0,60})?"?\s*""")
_ALIGNED_HEADINGS = re.compile(r" [\w .-]+")
_LINE = re.compile(r"[^\n]{0,5000}(?=\n|\Z)")


def labelled(text: str) -> Iterator[tuple[int, int]]:
    reached = tables_reached = 0
    for start, end in _names(text):
        level = secrecy(text[start:end])
        if not level or start < reached:
            continue
        spans = _values(text, start, end, level)
        reached = spans[-1][1] if spans else reached
        yield from spans
        if not spans and start >= tables_reached:
            spans, tables_reached = _columns_below(text, start)
            yield from spans


def _names(text: str) -> Iterator[tuple[int, int]]:
    lowered, end = text.encode("latin-1", "replace").lower(), 0  # `str.lower` may change the length
    for first in range(0, len(text), _STRIDE):
        for stem in _STEM.finditer(lowered, first, first + _STRIDE + 10):
            at = stem.start()
            if at >= end:
                start = at - len(_taken(_NAME_PART, text[max(end, at - 100) : at][::-1], 0))
                end = at + len(_taken(_NAME_PART, text, at))
                start += text[start - 1 : start + 1] in ("\\n", "\\t")
                # `API key` and `fs.s3a.secret.key` are one name each.
                first_word = _FIRST_WORD.search(text, max(0, start - 8), start)
                yield first_word.start() if first_word else start, end


def _values(text: str, start: int, end: int, level: int) -> list[tuple[int, int]]:
    before = text[max(0, start - _GLANCE) : start]
    line = before.rpartition("\n")[2]
    further = _FURTHER_ON.match(text, end, end + _GLANCE)
    if further and _EXPRESSION.match(text, further.end(), further.end() + _GLANCE):
        return []
    if further:
        at = further.end()
        return _quoted(text, at, level) or _judged(_RANDOM_WORD, text, at, min(level, POSSIBLE))
    sign = _SIGN.match(text, end) or _ITS_VALUE.match(text, end)
    if sign:
        at = sign.end()
        quote = text[at : at + 1]
        if quote in ("'", '"') and not sign["closed"] and line.count(quote) % 2 and _ends_a_string(text, at):
            return []  # as in input("Password: ")
        return _listed(text, at, level) or _quoted(text, at, level) or _bare(text, at, level, sign, before)
    argument = _NEXT_ARGUMENT.match(text, end)
    if (
        argument
        and not text.startswith("--", start)
        and line.rstrip("'\"abcdefghijklmnopqrstuvwxyz0123456789.").endswith(("(", "["))
    ):
        is_column = line.endswith(("['", '["')) and text[start:end].islower()
        return _quoted(text, argument.end(), min(level, POSSIBLE) if is_column else level)
    flag = _AFTER_A_FLAG.match(text, end) if text.startswith("--", start) else None
    if flag:
        return _quoted(text, flag.end(), level)
    word = _NEXT_WORD.match(text, end)
    if word and (text.startswith("--", start) or _TAKES_A_WORD.search(line[-60:])):
        return _quoted(text, word.end(), level) or _judged(_ONE_WORD, text, word.end(), level)
    element = _ELEMENT.match(text, end)
    if element and line.endswith("<"):
        return [element.span(1)] if is_secret(level, element[1]) else []
    cell = _NEXT_CELL.match(text, end)  # a row of a name and a value
    if cell:
        return _judged(_ONE_WORD, text, cell.start(1), POSSIBLE)
    return _judged(_RANDOM_WORD, text, word.end(), POSSIBLE) if word and not line.strip() else []


def _ends_a_string(text: str, at: int) -> bool:
    return not text[at + 1 : at + 2].isalnum()


def _quoted(text: str, at: int, level: int) -> list[tuple[int, int]]:
    quote = _QUOTE.match(text, at)
    if not quote or ("f" in quote[0].lower() and "{" in _taken(_INSIDE[quote[1]], text, quote.end(), _GLANCE)):
        return []
    return _judged(_INSIDE[quote[1]], text, quote.end(), level)


def _listed(text: str, at: int, level: int) -> list[tuple[int, int]]:
    """As in `auth=("ann", "…")`. What is only possibly secret, such as a table's `headers`, is left."""
    spans, gap = [], _OPENING.match(text, at) if level > POSSIBLE else None
    last = CERTAIN if text.startswith("(", at) else level
    while gap:
        quote = _QUOTE.match(text, gap.end())
        if not quote:
            break
        value = _taken(_INSIDE[quote[1]], text, quote.end())
        end = quote.end() + len(value)
        gap = _COMMA.match(text, end)
        if is_secret(level if gap else last, value):
            spans.append((quote.end(), end))
    return spans


def _bare(text: str, at: int, level: int, sign: re.Match[str], before: str) -> list[tuple[int, int]]:
    """A value with no quotes is a secret in a file of settings, and the name of a variable in code."""
    block = _BLOCK.match(text, at) if level == CERTAIN else None
    if block:
        return [block.span(2)]
    braced = _BRACED.match(text, at)
    if braced and not secrecy(braced[1]):
        return [braced.span(1)]
    word = _taken(_ONE_WORD, text, at, _GLANCE)
    bracketed = sign["sign"] == "=" and _WITH_BRACKETS.match(text, at)
    if sign["sign"].strip() in ("==", "!=", ":=", "<-") and not word.isdigit():
        return []
    if _QUOTE.match(text, at) or (_EXPRESSION.match(text, at, at + _GLANCE) and not bracketed):
        return []
    if sign["sign"] == "=" and before.endswith(";") and _TO_A_SEMICOLON.match(text, at):
        return _judged(_TO_A_SEMICOLON, text, at, level)
    in_call = bool(_IN_A_CALL.match(text, at + len(word)))
    own_line = bool(_LINE_START.search(before[-80:])) and not in_call and not sign["closed"]
    has_operator = bool(_OPERATOR.match(text, at + len(word)))
    is_colon, is_tight = sign["sign"].strip() == ":", sign["sign"] == "="
    if is_colon and not sign["closed"]:
        if _TYPE_OR_PROSE.match(_taken(_TO_THE_END, text, at, _GLANCE)):
            return []
        if in_call and not (word.isalnum() and word.islower()) and _is_variable(word, True):
            return []  # a type, or a value in a dict
        if word in ("Bearer", "Basic", "Token"):
            return _judged(_ONE_WORD, text, at + len(word) + 1, level)
        in_prose = not own_line or _HEADS_A_SENTENCE.search(text, max(0, sign.start() - 20), sign.start())
        if in_prose and _WORDS.match(text, at):
            return []
    elif (in_call or not is_tight) and _is_variable(word, in_call or not own_line or has_operator):
        return []
    whole_line = own_line and level > LIKELY and not re.search(r"[;&][\w ]+=", text[at : at + len(word) + 40])
    if level == LIKELY and is_tight and not in_call:  # as in a URL, where a `token` is no word of a text
        level = CERTAIN
    rest = _TO_THE_QUOTE if "\\n" in before.rpartition("\n")[2] else _TO_THE_END  # a literal's last line ends in one
    return _judged(rest if whole_line else _ONE_WORD, text, at, level)


def _is_variable(word: str, in_code: bool) -> bool:
    if not _IDENTIFIER.fullmatch(word) or re.search(r"\d\d|\d[A-Za-z]|[A-Za-z]{6}\d", word):
        return False
    return in_code or bool(re.search(r"[._$]|^(?:key|value|\w{1,2})$", word) or secrecy(word))


def _judged(pattern: re.Pattern[str], text: str, at: int, level: int) -> list[tuple[int, int]]:
    if not is_secret(level, _taken(pattern, text, at, _GLANCE)):
        return []
    return [(at, at + len(_taken(pattern, text, at)))]


def _taken(pattern: re.Pattern[str], text: str, at: int, most: int | None = None) -> str:
    found = pattern.match(text, at, at + most if most else len(text))
    return found[0] if found else ""


def _columns_below(text: str, at: int) -> tuple[list[tuple[int, int]], int]:
    """If this line heads a table: the cells below its secret names. Also where the table, or the line, ends."""
    first = text.rfind("\n", max(0, at - 5000), at) + 1
    header = _taken(_LINE, text, first) if first or at < 5000 else ""
    end = first + len(header)
    if end <= at:
        return [], at + len(text[at : at + 5000].partition("\n")[0])
    sign = next((sign for sign in _CELLS if any(each in header for each in sign)), None)
    headings = _cells(header, sign) if sign else [word.span() for word in re.finditer(r"\S+", header)]
    is_code = sign in (",", ";") and (", " in header or header[0] == " " or header.rstrip().endswith(sign))
    if is_code or not all(_HEADING.fullmatch(header, *span) for span in headings):
        return [], end
    if not sign and not _ALIGNED_HEADINGS.fullmatch(header):
        return [], end
    levels = [secrecy(header[start:stop]) for start, stop in headings]
    spans = []
    while end < len(text):
        row = _taken(_LINE, text, end + 1)
        cells = _cells(row, sign) if sign else _aligned(row, header, headings)
        if len(cells) == len(headings):
            secret = [cell for place, cell in enumerate(cells) if is_secret(levels[place], row[cell[0] : cell[1]])]
            spans += [(end + 1 + start, end + 1 + stop) for start, stop in secret]
        elif not row or any(map(str.isalnum, row)):  # a rule between rows is neither
            break
        end += 1 + len(row)
    return spans, end


def _cells(line: str, sign: str) -> list[tuple[int, int]]:
    """Without their padding and quotes."""
    cells = [(cell.start(), cell[0], cell[0].strip(" '\"\r")) for cell in _CELLS[sign].finditer(line)]
    return [(at + whole.find(core), at + whole.find(core) + len(core)) for at, whole, core in cells]


def _aligned(row: str, header: str, headings: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """pandas and R end each cell below the end of its heading, and begin a row with its label."""
    if len(row) != len(header) or not (row[0].isdigit() or (row[0] != " " and "  " in header.strip())):
        return []
    return [(row.rfind(" ", 0, stop) + 1, stop) for _, stop in headings]
