"""The one place where a user's file becomes text."""


def decoded(data: bytes) -> str | None:
    """In whatever encoding it was saved; None if it is not text. It blocks."""
    import chardet

    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.ALL & ~chardet.EncodingEra.MAINFRAME,
        exclude_encodings=["utf-7", "hz"],  # plain ASCII, such as a key with a plus in it, can pass for these
        max_bytes=len(data) + 1,  # a table's first accent may be in its last row
        compat_names=False,
    )["encoding"]
    return data.decode(encoding, "replace") if encoding else None
