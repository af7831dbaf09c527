"""Finds the secrets that a text gives away by their shape, whatever they are called."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .names import is_stand_in

_WINDOW = 50_000  # characters in one search, during which no other thread runs
_OVERLAP = 2000

# Each begins with a literal, which `re` finds quickly, and only then looks at what stands before it. Group 1 is hidden.
_PREFIXES = {
    "sk-": r"(?!learn|estimator|container|toggleable)[\w-]{12,}",
    "sk_": r"(?:live_|test_|(?=[a-z]{0,30}[A-Z\d]))[A-Za-z\d]{16,}",
    "rk_": r"(?:live|test)_\w{16,}",
    "whsec_": r"\w{16,}",
    "gh": r"[pousr]_\w{20,}",
    "github_pat_": r"\w{20,}",
    "glpat-": r"[\w-]{16,}",
    "hf_": r"[A-Za-z\d]{20,}",
    "gsk_": r"[A-Za-z\d]{20,}",
    "xai-": r"[A-Za-z\d]{20,}",
    "pplx-": r"[A-Za-z\d]{20,}",
    "r8_": r"[A-Za-z\d]{20,}",
    "npm_": r"[A-Za-z\d]{30,}",
    "pypi-": r"Ag[\w-]{20,}",
    "nvapi-": r"[\w-]{20,}",
    "tvly-": r"[\w-]{20,}",
    "lsv2_": r"\w{20,}",
    "dapi": r"[a-f\d]{32}",
    "dop_v1_": r"\w{20,}",
    "shpat_": r"\w{20,}",
    "hvs.": r"[\w-]{20,}",
    "xox": r"[a-z]-[\w-]{10,}",
    "xapp-": r"\d[\w-]{10,}",
    "AKIA": r"[A-Z\d]{16}\b",
    "ASIA": r"[A-Z\d]{16}\b",
    "AIza": r"[\w-]{30,}",
    "GOCSPX-": r"[\w-]{20,}",
    "ya29.": r"[\w.-]{20,}[\w-]",
    "SG.": r"[\w-]{16,64}\.[\w-]{16,}",
    "eyJ": r"[\w-]{8,1500}\.[\w-]{2,}(?:\.[\w-]+){0,3}",
}
_EDGE = r"(?:(?<![\w-]{0})|(?<=\\[nt]{0}))"  # of a word, also after a line break that `repr` has spelt out
_SHAPES = [
    *(f"({re.escape(start)}{_EDGE.format(re.escape(start))}{rest})" for start, rest in _PREFIXES.items()),
    # As far as it is there: whoever printed it may have cut it.
    r"-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:\s|\\[nr]){0,20}"
    r"((?<!\\)[\w+/][\w+/=:,\s\\]*(?:-(?!-)[\w+/=:,\s\\]*)*)",
    r"://[^\s:/@'\"]{0,200}:(?!\d{1,5}/)([^\s'\"?,]{1,100}|[^\s/'\"]{1,300}|[^\s@'\"]{1,100})@(?=[\w\[{$/])",
    r"://([\w-]{20,300})@",
    r"\?(?:key|sig|signature|code(?==[\w%=-]{20}))=([^\s&#'\"<>)]{6,})",
    r"&(?:amp;)?(?:key|sig|(?:X-\w{3,4}-)?[Ss]ignature|appid|code(?==[\w%=-]{20}))=([^\s&#'\"<>)]{6,})",
    r"jdbc:oracle:\w{1,10}:\w{1,100}/([^\s@]{1,100})@",
    r":([^\s:@]{1,100})@tcp\(",
    r"ookie['\"]?: ?['\"]?([\w.-]{1,100}=[^\n'\"\\]{6,})",
    r"hooks\.slack\.com/services/([\w/]{20,})",
    r"/api/webhooks/\d{1,30}/([\w-]{20,})",
    r"/bot(\d{6,12}:[\w-]{30,})",
    r"earer(?<=[Bb]earer) {1,3}(?![A-Za-z][a-z]{0,15}(?![\w~+/=-]))([\w.~+/=-]{6,})",
    r"Basic (?=[A-Za-z\d+/]{1,40}[a-z\d][A-Z]|[A-Za-z\d+/]{6,300}=)((?:[A-Za-z\d+/=]{4}){3,})(?![\w=])",
    r"Auth\(\s{0,20}[^,()\n]{1,200},\s{0,20}['\"]([^'\"\n]{1,300})['\"]",
    r"\.login\(\s{0,20}[^,()\n]{1,200},\s{0,20}['\"]([^'\"\n]{1,300})['\"]",
    r"PASSWORD '(?![,)])([^'\n]{1,300})'",  # SQL
    r"SECRET '(?![,)])([^'\n]{1,300})'",
    r"IDENTIFIED BY '([^'\n]{1,300})'",
    # A bare `key` is mostly data, but not beside a user's name, nor when it is set to a long jumble that is no hash.
    r"username['\"]: ?['\"][^'\"\n]{1,100}['\"],\s{0,20}['\"]key['\"]: ?['\"](\w{20,})",
    r"key(?<![\w-]key) ?= ?['\"](?=\w{0,40}[G-Zg-z])(?=(?:[A-Za-z]{1,9}\d+){3})([A-Za-z\d]{20,})['\"]",
    r"curl [^\n]{0,200}?(?:-u|--user) ['\"]?[^\s:]{1,100}:([^\s'\"]+)",
    r"mysql[^\n]{0,200}? -p['\"]?([^\s'\"]+)",
]


def shaped(text: str) -> Iterator[tuple[int, int]]:
    for shape in _SHAPES:
        for found in _matches(re.compile(shape, re.A), text):
            if not is_stand_in(found[1]):
                yield found.span(1)


def _matches(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        end = at + _WINDOW
        found = pattern.search(text, at, end + _OVERLAP)
        if found and found.start() < end:
            found = pattern.match(text, found.start()) or found  # it may go on beyond the window
            yield found
            end = found.end()
        at = end
