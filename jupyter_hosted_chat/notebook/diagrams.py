"""The Mermaid that only draws. It has HTML labels, pictures, style sheets and settings, which can all load files."""

import re

# A group is atomic, never possessive: before 3.11.5, as in Debian 12, Python matches those wrongly.
_PREAMBLE = re.compile(
    r"""\s*+(?:---\ntitle: [\w ,.()"'-]++\n---\n)?"""
    r"""(?>(?:\s*+%%\{ ?init: ?\{ ?['"]theme['"]: ?['"]\w++['"] ?\} ?\}%%\n|\s*+%%[\w ,.:()-]*+\n)*)"""
)
_KIND = re.compile(
    r"\s*+(?:graph|flowchart|sequenceDiagram|classDiagram|stateDiagram(?:-v2)?|erDiagram|gantt|pie|mindmap|timeline"
    r"|journey|gitGraph|quadrantChart|(?:xychart|sankey)(?:-beta)?)(?:\s|$)"
)
_PAINT = (
    r"(?:fill|stroke(?:-width|-dasharray)?|color|opacity|r[xy]|font-(?:weight|size|style)): ?"
    r"[#\w. -]++(?>(?:, ?\d++)*)"
)
# Whole constructs that use a character or a word which is not plain.
_KNOWN = re.compile(
    rf"^[ \t]*+(?:(?:style|classDef|linkStyle) [\w,-]++ {_PAINT}(?>(?:, ?{_PAINT})*);?|rect rgba?\([\d., ]++\))[ \t]*+$"
    r"|^[ \t]*+%%(?!\{)|<br ?/?>|</?(?:b|i|u|em|strong|small|sub|sup|code)>|<<\w++>>|~\w++(?:, ?\w++)?~|\\n"
    r"""|(?<=\w)\["?[\w ,.-]++"?\]|<{1,2}(?=[-=.|\d ])|#(?!\w++;)|&(?= |[A-Z]\b(?!;))|\$(?!\$)|@(?=\w)""",
    re.MULTILINE,
)
# With these characters there is no tag, entity, escape, formula, setting or property of a shape.
_PLAIN = re.compile(r"""[\w\s.,:;!?'"`()\[\]{}|>=+*/%^\-\xa1-\xb5\xb7-\U0010ffff]*""")
# What takes CSS or an address in some kind of diagram, and what an address is written with.
_TAKES_MORE = re.compile(
    r"(?:^|;)[ \t]*+(?:click|links?|details|box|rect)\b|\b(?:style|classDef|linkStyle|properties|todayMarker)\b"
    r"|(?:url|image-set)\s*+\(|(?:image|src|icon)\(|!\[|%%|//",
    re.MULTILINE | re.IGNORECASE,
)


def is_plain_diagram(source: str) -> bool:
    diagram = _PREAMBLE.sub("", source, count=1)
    rest = _KNOWN.sub(" ", diagram)
    return bool(_KIND.match(diagram) and _PLAIN.fullmatch(rest) and not _TAKES_MORE.search(rest))
