"""Writes a paragraph, a heading or a cell so that JupyterLab shows what was read, and can find nothing else in it.

JupyterLab takes out what looks like a formula, parses the rest, and puts the formulas back as they were, even into an
attribute. MathJax then looks for formulas once more, in the text of the page. None of them agrees with the others on
where code ends, so all that is written here is harmless even if it is mistaken for something else.
"""

import re
from collections.abc import Sequence
from urllib.parse import quote

from markdown_it.token import Token

from .dialect import PICTURE, is_punctuation
from .maths import drawable, may_hold_commands, only_draws

# A tag, an image, the target of a link with a scheme other than the web's, or an entity, which could spell one.
MARKUP = re.compile(r"<[A-Za-z/!?]|!\[|\][(:][\s>]*+(?!https?://|mailto:)[^\s/#():&\\<]*+[:&\\<]|&#?\w+;")
# What JupyterLab takes for the start of a formula even in code, and its mark for one that it took out.
TAKEN_OUT = re.compile(r"\\begin\{|\\\\[(\[]|@@\d", re.IGNORECASE)

_SPECIAL = re.compile(
    r"[`$|~]|\\(?!(?!begin)[A-Za-z0-9 ])|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|<(?![ =])"
    r"|&(?=#?\w*+(?:;|$))|@(?=@)|!(?=\[|$)|(?<=\])[(:]|^\[(?![^\[\]]*+\])|^[-+=>#:]|#$|^\s|\s$(?<! )|[^\S \xa0\u3000]"
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_AUTOLINK = re.compile(r"(?:(?<=tp)|(?<=tps)):(?=//)|(?<=www)\.", re.IGNORECASE)
_PLAIN_ADDRESS = re.compile(r"https?://[\w./?=&%#+:~-]*[A-Za-z0-9/]", re.ASCII)
_SAFE_TARGET = re.compile(r"https?://|mailto:|[^:]*$", re.IGNORECASE)
_NAMED = {"<": "&lt;", "&": "&amp;"}
_TAGS = {"strong": "strong", "em": "em", "s": "del"}


def escaped(text: str) -> str:
    """A line that Markdown reads as this text. To keep MathJax off it takes more: see `written`."""
    return _NUMBERED.sub(r"\1\\\2", _SPECIAL.sub(_escape, text))


def entities(code: str) -> str:
    """For within `<code>`, where MathJax does not look but Markdown does."""
    return _AUTOLINK.sub(_entity, re.sub(r"""[\\`*_\[\]<|&$~@"]""", _entity, code))


def written(tokens: Sequence[Token], newline: str = "  \n", in_table: bool = False) -> str:
    return _Line(tokens, newline, in_table).written()


def picture(name: str, source: str) -> str:
    """Of a source that loads nothing."""
    return f"![{entities(' '.join(name.split()))}]({source})"


def formula(token: Token, in_table: bool = False, lines: bool = False) -> str:
    """As code, if it could do more than draw."""
    if (tex := drawable(token.content, lines)) is None:
        return _code(" ".join(token.markup.split()), in_table, True)
    if in_table and not re.search(r"\\(?:text|begin)", tex):  # other viewers cut cells before they look for formulas
        tex = re.sub(r"\\\||\|", lambda bar: r"\vert{}" if bar[0] == "|" else r"\Vert{}", tex)
    mark = "$" if token.type == "math_inline" else "$$"
    return f"{mark}\n{tex}\n{mark}" if lines and "\n" in token.markup else f"{mark}{tex}{mark}"


class _Line:
    def __init__(self, tokens: Sequence[Token], newline: str, in_table: bool) -> None:
        self._tokens = [token for token in tokens if token.content or token.type != "text"]
        self._newline, self._in_table = newline, in_table
        self._pieces: list[str] = []
        self._before = ["\n"]  # the last character before each piece
        self._opened: list[int] = []
        self._links = 0
        source = "".join("$$" if token.tag == "math" else token.content for token in tokens)
        self._dollars, self._with_maths = source.count("$"), may_hold_commands(source)
        self._tildes = source.count("~") + sum(token.tag == "s" for token in tokens)

    def written(self) -> str:
        for index, token in enumerate(self._tokens):
            self._pieces.append(piece := self._piece(token, index))
            self._before.append(piece[-1:] or self._before[-1])
        return "".join(self._pieces).removesuffix(self._newline)

    def _piece(self, token: Token, index: int) -> str:
        before = self._before[index]
        if token.nesting:
            self._links += token.nesting * (token.tag == "a")
            if token.nesting > 0:
                self._opened.append(index)
                return "[" if token.tag == "a" else token.markup
            return (self._link if token.tag == "a" else self._stress)(self._opened.pop(), index)
        if token.tag == "br":
            return self._break(index)
        if token.tag == "math":
            return " " * (before == "$") + formula(token, self._in_table)
        if token.tag == "code":
            return " " * (before == "`") + _code(token.content, self._in_table, self._with_maths)
        if token.tag == "img":
            return self._image(str(token.attrs["src"]), " ".join(token.content.split()))
        return self._text(token.content.lstrip(" ") if before == "\n" else token.content, before == "\n")

    def _after(self, index: int) -> str:
        """The start of what follows that token, if it is text."""
        if index + 1 == len(self._tokens) or self._tokens[index + 1].type == "softbreak":
            return " "
        return self._tokens[index + 1].content[:2] if self._tokens[index + 1].type == "text" else "<"

    def _text(self, text: str, begins_line: bool) -> str:
        def escape(found: re.Match[str]) -> str:
            needless = (
                (found[0] in "-+=>#: " and not found.start() and not begins_line and text != "#")
                or (found[0] == "~" and self._tildes == 1)
                or (found[0] == "|" and not self._in_table and len(self._tokens) == 1 and text[0] not in "|:-")
            )
            return found[0] if needless else _escape(found)

        line = _SPECIAL.sub(escape, text)
        line = _NUMBERED.sub(r"\1\\\2", line) if begins_line else line
        line = re.sub(r"[\[\]]", _entity, line) if self._links else _AUTOLINK.sub(r"\\\g<0>", line)
        # MathJax reads no formula across an element.
        if self._with_maths:
            line = re.sub(r"\\(?=[A-Za-z])", "&#92;", line)
        line = line.replace("&#92;", "<span>&#92;</span>")
        return line.replace("\\$", "<span>\\$</span>") if self._dollars > 1 else line

    def _break(self, index: int) -> str:
        """A tag that is alone on its line would begin a block of HTML."""
        if self._before[index] == "\n":
            return ""
        ends = any(token.nesting < 0 or token.tag == "br" for token in self._tokens[index + 1 : index + 2])
        return "<br>" if self._tokens[index - 1].nesting > 0 or ends else self._newline

    def _image(self, source: str, description: str) -> str:
        if PICTURE.fullmatch(source):
            return picture(description, source)
        label = re.sub(r"[\[\]]", _entity, self._text(description or "Image", begins_line=False))
        return label if self._links else f"[{label}]({_target(source)})"

    def _stress(self, start: int, end: int) -> str:
        """Marks where every parser takes them, and tags elsewhere."""
        mark, before = self._pieces[start], self._before[start]
        first = next(filter(None, (self._pieces[at] for at in range(start + 1, end))), " ")[0]
        edges = (before, first), (self._after(end)[0], self._before[end])
        nested = bool(self._opened) and self._opened[-1] == start - 1
        if (nested or before not in "*_~") and all(_holds(mark, *edge) for edge in edges):
            return mark
        tag = _TAGS[self._tokens[start].tag]
        self._pieces[start] = f"<{tag}>"
        return f"</{tag}>"

    def _link(self, start: int, end: int) -> str:
        href, title = str(self._tokens[start].attrs["href"]), self._tokens[start].attrs.get("title")
        alone = self._before[start].isspace() and re.match(r"[.,]?(?: |\Z)", self._after(end))
        bare = end == start + 2 and self._pieces[-1] == href and _PLAIN_ADDRESS.fullmatch(href)
        if bare and alone and (self._after(end)[-1] == " " or self._after(end + 1) == " ") and not self._opened:
            self._pieces[start] = ""
            return ""
        target = _target(href)
        return f']({target} "{entities(" ".join(str(title).split()))}")' if title and target else f"]({target})"


def _holds(mark: str, outside: str, inside: str) -> bool:
    if inside.isspace():
        return False
    return outside.isspace() or is_punctuation(outside) or (inside.isalnum() and mark[0] != "_")


def _target(href: str) -> str:
    return re.sub(r"&(?=#?\w+;)", "&amp;", quote(href, "%/:?#&=+,;@!~")) if _SAFE_TARGET.match(href) else ""


def _code(code: str, in_table: bool, with_maths: bool) -> str:
    if (
        MARKUP.search(code)
        or TAKEN_OUT.search(code)
        or re.search(r"`|\\\||\]:|^ | $", code)
        or (with_maths and not only_draws(code))
    ):
        return f"<code>{entities(code)}</code>"
    return "`" + (code.replace("|", "\\|") if in_table else code) + "`"


def _escape(found: re.Match[str]) -> str:
    """A backslash is easier to read, but an entity holds wherever it stands."""
    by_backslash = found[0] in "$~*_-+=>#" or (found[0] == "`" and 0 < found.start() < len(found.string) - 1)
    return f"\\{found[0]}" if by_backslash else _entity(found)


def _entity(found: re.Match[str]) -> str:
    return _NAMED.get(found[0]) or f"&#{ord(found[0])};"
