"""Small PDF files with real text."""

import io

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

SCAN = b"BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"


def pdf(*pages, password=None):
    """The bytes of a PDF with these lines on its pages. `\\256` is the ligature fi, and None a scanned page."""
    writer = PdfWriter()
    font = _names(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    for text in pages:
        page, drawing = writer.add_blank_page(600, 800), DecodedStreamObject()
        lines = " T* ".join(f"({line}) Tj" for line in (text or "").split("\n"))
        drawing.set_data(SCAN if text is None else f"BT /F1 12 Tf 14 TL 50 700 Td {lines} ET".encode())
        page.update(_names(Resources=_names(Font=_names(F1=font))))
        page.replace_contents(drawing)
    if password is not None:
        writer.encrypt(password, "the owner's")
    writer.write(data := io.BytesIO())
    return data.getvalue()


def _names(**entries):
    return DictionaryObject({NameObject(f"/{name}"): value for name, value in entries.items()})
