"""EPUB: the book's chapters in reading order, as one HTML page."""

import posixpath
import re
from urllib.parse import unquote

from segviz.errors import InputError
from segviz.readers.archive import is_zip, unzip
from segviz.readers.decoding import decode, tidy
from segviz.readers.draft import Draft
from segviz.readers.prose import html
from segviz.readers.prose.office import damaged, parse

_MEDIA = re.compile(r"\.(?:jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34])$", re.IGNORECASE)
_OUTSIDE_BODY = re.compile(r"\A.*?<body\b", re.DOTALL)
# XHTML may close any element where it opens. To HTML, such a title or link would never end.
_SELF_CLOSED = re.compile(r"<(?!br|hr|img)(\w++)([^<>]*+)(?<=/)>")


def recognises(data: bytes, hinted: bool) -> bool:
    return is_zip(data) and b"META-INF/container.xml" in data and b"word/document" not in data


def read(data: bytes) -> Draft:
    files = dict(unzip(data, lambda name: not _MEDIA.search(name), kind="EPUB"))
    rootfile = parse(files.get("META-INF/container.xml", b""), "EPUB").find(".//{*}rootfile")
    path = "" if rootfile is None else rootfile.get("full-path", "")
    package = parse(files.get(path, b""), "EPUB")
    addresses = {item.get("id"): item.get("href", "") for item in package.iter("{*}item")}
    locked = unquote(files.get("META-INF/encryption.xml", b"").decode(errors="replace"))
    locked_names = set(re.findall(r'URI="([^"]*)"', locked))
    pages, missing = [], 0
    spine = {item.get("idref"): item.get("linear") != "no" for item in package.iter("{*}itemref")}
    for key in filter(spine.get, spine):
        address = unquote(addresses.get(key, ""))
        name = posixpath.normpath(posixpath.join(posixpath.dirname(path), address))
        if name in locked_names:
            raise InputError("The EPUB is copy-protected (DRM). Use a copy without protection.")
        if name in files:
            pages.append(_OUTSIDE_BODY.sub("<div", tidy(decode(files.pop(name))[0])) + "</div>")
        else:
            missing += 1
    if not pages:
        raise damaged("EPUB")
    sheets = (sheet for name, sheet in files.items() if name.endswith(".css"))
    pages += [f"<style>{sheet.decode(errors='replace')}</style>" for sheet in sheets]
    draft = html.read(_SELF_CLOSED.sub(r"<\1\2></\1>", "".join(pages)), is_book=True)
    draft.note(missing, "chapter", "missing from the file")
    draft.note(list(spine.values()).count(False), "part", "outside the reading order set aside")
    return draft
