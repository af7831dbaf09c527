"""Parses HTML that anyone may have written, without holding up the server."""

import time

import turbohtml

PIECE = 4096  # characters. The parser keeps the GIL until it returns.
GRACE, PACE = 0.1, 2e-6  # seconds of this thread's work: for any page, and for each character. Most need a twentieth.


def parsed(html: str) -> turbohtml.Document:
    """Raises ValueError if the parser falls behind, as it does by the square of what is nested over 512 deep."""
    parser, start = turbohtml.IncrementalParser(), time.thread_time()
    for at in range(0, len(html), PIECE):
        if time.thread_time() - start > GRACE + PACE * at:
            raise ValueError("nested too deeply")
        parser.feed(html[at : at + PIECE])
    return parser.close()
