"""PDF with a text layer. `reader.read` lists the steps, and each has a module."""

from segviz.readers.draft import Draft


def recognises(data: bytes, hinted: bool) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-") or (hinted and b"%PDF-" in data[:1024])


def read(data: bytes) -> Draft:
    """The import waits, to keep PDFium and the steps out of the launch."""
    from segviz.readers.pdf import reader

    return reader.read(data)
