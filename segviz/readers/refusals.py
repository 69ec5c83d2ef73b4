"""Formats that segviz knows by sight and does not read, each with its cure."""

import re

from segviz.errors import InputError
from segviz.text import limits

_RECORDINGS = (
    rb"ID3[\2-\4]",  # MP3
    rb"(?:\xff[\xe2-\xfd]|\x0b\x77).{0,2000}\0",  # Bare MP3, AAC or AC-3. A text has no zero.
    rb"\0...(?:ftyp|moov|mdat|wide)",  # MP4, M4A, MOV, 3GP
    rb"\x1aE\xdf\xa3",  # WebM, Matroska
    rb"OggS\0|fLaC[\0\x80]|wvpk...\0",  # Ogg and Opus, FLAC, WavPack
    rb"(?:RIFF|RF64|BW64)....(?:WAVE|AVI )|riff\x2e\x91",
    rb"FORM....AIF[FC]|caff\0|\.snd\0",  # AIFF, Core Audio, AU
    rb"\x30\x26\xb2\x75",  # WMA, WMV
    rb"#!AMR|[\2\3]ds[s2]",  # Phones and dictation machines
    rb"FLV\x01|\.RMF\0|\x06\x0e\x2b\x34",  # Flash, RealMedia, MXF
    rb"\0\0\x01[\xb3\xba]",  # MPEG
    rb"(?=.{0,200}\0)(?:(?:G.{187}){4}|(?:....G.{187}){4})",  # An MPEG transport stream's packets
)
_NOT_TEXT = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a(?![ -~]{8})|II\*\0|MM\0\*|RIFF....WEBP"
    rb"|\0...ftyp(?:hei|mif1|avif)": (
        "The file is an image. Run it through text recognition (OCR) first."
    ),
    b"|".join(_RECORDINGS): (
        "The file is a recording, and segviz needs its transcript. Make one with Whisper, with an "
        "app such as Buzz or MacWhisper, or in Zoom, Teams or YouTube, and save it as SRT, WebVTT "
        "or Whisper JSON. You can then play the recording beside its transcript in Explore."
    ),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a": "The file is compressed. Unpack it first.",
    rb"\xd0\xcf\x11\xe0": (
        "The file is an old or password-protected Office document. "
        "Save it as .docx without a password."
    ),
    rb"\{\\rtf": "The file is RTF, which segviz does not read. Save it as .docx or plain text.",
}
# The extensions of each, and signs that prose would not show twice. Every sign starts with a fixed
# character, which `re` finds ten times faster than any of a choice.
_MARKUP = {
    "LaTeX": (
        "tex ltx latex",
        r"\n *+\\(?:documentclass|usepackage|chapter|(?:sub)*+section)\*?[\[{]",
        r"\n *+\\(?:begin|end)\{(?:document|abstract|itemize|enumerate|figure|table)\}",
    ),
    "reStructuredText": (
        "rst rest",
        r"\n *+\.\. (?:[\w:|-]{1,40}::|_[^:\n]{1,80}:)",
        r":(?<=\s:)[a-z:]{1,20}:`\S",
        r">`_",
        r"::(?<=\w::)(?=\n\n  )",
    ),
}


def refuse_other_files(data: bytes) -> None:
    for signature, message in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise InputError(message)


def refuse_large_file(data: bytes) -> None:
    """Most recordings are over the limit, and splitting one would not help."""
    if len(data) > limits.MAX_FILE_BYTES:
        refuse_other_files(data)
    limits.check_file_size(len(data))


def refuse_other_markup(text: str, extension: str) -> None:
    """Refuse a source whose commands would be read as words. Markdown may quote one."""
    head = f"\n{text[:100_000]}"
    is_markdown = extension in ("md", "markdown", "mdx") or re.search(r"\n(?:```|#{1,6} \w)", head)
    for name, (extensions, *signs) in _MARKUP.items():
        # A directive's closing colons are not a second sign.
        found = {match.end() for sign in signs for match in re.finditer(sign, head)}
        if extension in extensions.split() or (len(found) > 1 and not is_markdown):
            raise InputError(
                f"The text is {name}, which segviz does not read. Convert it to Markdown first, "
                f"as with: pandoc text.{extensions[:3]} -o text.md"
            )
