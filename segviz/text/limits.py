"""How much input segviz accepts. Each limit is checked before the work that it guards."""

from segviz.errors import InputError

MAX_FILE_BYTES = 50 * 2**20
MAX_CHARACTERS = 20_000_000
MAX_SENTENCES = 200_000
MAX_LINES = 1_000_000
MAX_FILLED_LINES = 400_000
"""Lines of plain text or Markdown that are not empty."""
MAX_CUES = 250_000
MAX_MARKS = 1_000_000
"""Punctuation marks at which a sentence could end."""
MAX_EXPANDED_BYTES = 200 * 2**20
"""What a zip or a docx may expand to, in all."""
MAX_ARCHIVE_FILES = 10_000
MAX_NESTING = 200
"""How deep JSON, HTML and a docx's XML may nest."""
MAX_TAGS = 5_000_000
MAX_JSON_CONTAINERS = 2_000_000
MAX_PDF_PAGES = 5_000
MAX_PDF_OBJECTS = 5_000_000


def check(amount: int, limit: int, unit: str) -> None:
    """Refuse input that holds more than `limit` of `unit`."""
    if amount > limit:
        raise InputError(f"The input has more than {limit:,} {unit}. Split it into parts.")


def check_file_size(size: int) -> None:
    """Refuse a file of more than `MAX_FILE_BYTES`."""
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than {MAX_FILE_BYTES // 2**20} MB. Split it into parts."
        )


def check_nesting(nesting: int) -> None:
    """Refuse elements or brackets nested deeper than `MAX_NESTING`."""
    if nesting > MAX_NESTING:
        raise InputError(
            f"The input is nested more than {MAX_NESTING} deep. Copy its text and use that."
        )


def split_lines(text: str) -> list[str]:
    """Return the lines of a text that is within the limits."""
    check(text.count("\n"), MAX_LINES, "lines")
    return text.split("\n")
