"""Bytes -> text: the encoding, the line ends, and refusing what is not text at all."""

import codecs
import re
from collections import Counter
from typing import NamedTuple

from segviz.errors import InputError

_MARKS = {  # UTF-32's little-endian mark starts with UTF-16's, so it goes first.
    codecs.BOM_UTF32_LE: ("utf-32", "UTF-32"),
    codecs.BOM_UTF32_BE: ("utf-32", "UTF-32"),
    codecs.BOM_UTF16_LE: ("utf-16", "UTF-16"),
    codecs.BOM_UTF16_BE: ("utf-16", "UTF-16"),
    codecs.BOM_UTF8: ("utf-8-sig", "UTF-8"),
}
_TRANSCRIBE = "Transcribe it first, then use the transcript."
_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP": (
        "The file is an image. Run it through text recognition (OCR) first."
    ),
    rb"ID3[\2-\4]|OggS\0|fLaC\0|RIFF....(?:WAVE|AVI )|\0...ftyp|\x1aE\xdf\xa3": (
        f"The file is a recording. {_TRANSCRIBE}"
    ),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "The file is compressed. Unpack it first.",
    rb"\xd0\xcf\x11\xe0": (
        "The file is an old or password-protected Office document. "
        "Save it as .docx without a password."
    ),
    rb"\{\\rtf": "The file is RTF, which segviz does not read. Save it as .docx or plain text.",
}
_BINARY = "The file holds binary data, not text. Choose a text, Word, PDF or caption file."
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f\ufffd]")
_DECLARED = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=[\"']?([\w-]+)", re.I)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}[mK]")
_SAMPLE_BYTES = 2**16

# Statistical detectors confuse the Latin code pages on short texts. The right one is the one whose
# accented letters all belong to one alphabet. A tie goes to the commoner, listed first.
_LATIN_PAGES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "iso8859-2": "ISO-8859-2",
    "cp1254": "Windows-1254",
    "cp1257": "Windows-1257",
    "iso8859-15": "ISO-8859-15",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
}
_ALPHABETS = (
    "àâæçéèêëîïôœùûü äöüßé áéíóúñü¿¡ºª áàâãçéêíóôõúºª àèéìòùíóúçï· åäöéæø áðéíóúþæö "
    "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű čćđšž ăâîşţ çğıİöşüâî "
    "ąčęėįšųūž āčēģīķļņšūž äöõüšž"
)
_SIGNS = "‘’“”„‚«»–—…•€£§°©®±½\u00a0"
_OTHER_PAGES = "cp1251 koi8_r cp866 cp1253 cp1255 cp1256 cp874 gb18030 big5 cp932 euc_jp cp949"


class Decoded(NamedTuple):
    """A file's text, the encoding's name, and what had to be guessed."""

    text: str
    encoding: str
    notes: tuple[str, ...] = ()


def decode(data: bytes) -> Decoded:
    """Return the text of a file, or refuse one that is not text."""
    for signature, message in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)
    codec, label = _unicode_encoding(data) or _legacy_encoding(data)
    text = data.decode(codec, errors="replace").rstrip("\0\x1a")
    head = text[:_SAMPLE_BYTES]
    if len(_CONTROL.findall(head)) > 1 + len(head) // 25:
        raise InputError(_BINARY)
    notes = [] if label.startswith("UTF") else ["encoding guessed"]
    if "\ufffd" in text:
        notes.append("unreadable bytes shown as \ufffd")
    return Decoded(text, label, tuple(notes))


def tidy(text: str) -> str:
    """Give text one kind of line end, without padding, terminal colours or broken characters."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = _COLOUR_CODE.sub("", text.replace("\0", ""))
    if text.isascii():
        return text
    text = text.replace("\x85", "\n").replace("\u2028", "\n").replace("\u2029", "\n\n")
    return without_surrogates(text.replace("\ufeff", ""))


def without_surrogates(text: str) -> str:
    """Replace halves of UTF-16 pairs, which no file or page can hold, one for one."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    return text


def _unicode_encoding(data: bytes) -> tuple[str, str] | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if wide := _unmarked_wide_encoding(data[:_SAMPLE_BYTES].rstrip(b"\0")):
        return wide, wide[:6].upper()
    if b"\x1b$B" in data[:_SAMPLE_BYTES]:
        return "iso2022_jp", "ISO-2022-JP"
    # Other encodings almost never form valid UTF-8, so a little damage does not rule it out.
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    return ("utf-8", "UTF-8") if 2 * damaged <= intact else None


def _unmarked_wide_encoding(head: bytes) -> str | None:
    """Recognise UTF-16 and UTF-32 by the zero bytes beside spaces and Latin letters."""
    zeros = [head[i::4].count(0) / max(1, len(head[i::4])) for i in range(4)]
    if min(zeros[2], zeros[3]) > 0.9 > zeros[0]:
        return "utf-32-le"
    if min(zeros[0], zeros[1]) > 0.9 > zeros[3]:
        return "utf-32-be"
    even, odd = zeros[0] + zeros[2], zeros[1] + zeros[3]
    if head.count(0) > 1 and max(even, odd) > 0.1 + 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _legacy_encoding(data: bytes) -> tuple[str, str]:
    if declared := _declared_encoding(data):
        return declared, _LATIN_PAGES.get(declared, declared.upper())
    first = re.search(rb"[\x80-\xff]", data)
    start = max(0, first.start() - 100) if first else 0
    head = data[start : start + _SAMPLE_BYTES]
    # Accented letters stand alone or in pairs; in other scripts whole words are high bytes.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", head)]
    if sum(run for run in runs if run > 2) <= 0.3 * sum(runs):
        page = max(_LATIN_PAGES, key=lambda page: _plausibility(head.decode(page, "replace")))
        return page, _LATIN_PAGES[page]
    from charset_normalizer import from_bytes

    # Cut at a space or line end, so as not to cut a two-byte character in half.
    if start + len(head) < len(data):
        head = head[: max(head.rfind(b"\n"), head.rfind(b" ")) + 1] or head
    match = from_bytes(head, cp_isolation=[*_OTHER_PAGES.split(), "cp1252"]).best()
    if match is None:
        raise InputError(
            "The file is binary data, or text in an unknown encoding. If it is text, save it "
            "as UTF-8."
        )
    return match.encoding, match.encoding.upper().replace("_", "-").replace("CP12", "Windows-12")


def _declared_encoding(data: bytes) -> str | None:
    """Return the encoding that an HTML page names, if it is one that we would have tried."""
    declared = _DECLARED.search(data[:2048])
    try:
        codec = codecs.lookup(declared[1].decode()).name if declared else ""
    except LookupError:
        return None
    known = {codecs.lookup(page).name for page in [*_LATIN_PAGES, *_OTHER_PAGES.split()]}
    return codec if codec in known else None


def _plausibility(text: str) -> int:
    counts = Counter(re.findall(r"[^\0-\x7f]", text))
    letters = max(
        sum(counts[letter] for letter in set(alphabet + alphabet.upper()))
        for alphabet in _ALPHABETS.split()
    )
    signs = sum(counts[sign] for sign in _SIGNS)
    signs_inside_words = len(re.findall(r"[a-z][‘“”„‚«»•€£§°©®±½À-ÖØ-Þ](?=[a-z])", text))
    return letters + signs - signs_inside_words
