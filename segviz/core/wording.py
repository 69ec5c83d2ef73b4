"""Small phrases that every page, export and message must spell alike."""

from collections.abc import Sequence

_LEVEL_NAMES = {
    1: ("topic",),
    2: ("subtopic", "topic"),
    3: ("subtopic", "topic", "part"),
    4: ("passage", "subtopic", "topic", "part"),
}


def level_name(level: int, count: int) -> str:
    """Name level `level` (0 is the finest) of `count`. Level `count` is the whole document."""
    return "document" if level == count else _LEVEL_NAMES[count][level]


def depth_label(depth: int | None) -> str:
    """Name a level of a corpus, whose texts differ in how many they have. 1 is the coarsest."""
    names = {None: "All levels", 1: "Coarsest level", 2: "Second level", 3: "Third level"}
    return names.get(depth, f"Level {depth}")


def counted(count: int, thing: str, plural: str | None = None) -> str:
    """Return "1 cue" or "1,200 cues"."""
    return f"{count:,} {thing if count == 1 else plural or thing + 's'}"


def version(package: str) -> str:
    from importlib import metadata  # Slow to import, and reading a file does not need it.

    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "(run from a checkout, not installed)"


def one_line(text: str) -> str:
    return " ".join(text.split())


def clock(seconds: float) -> str:
    """Return a time as players show it: 4:05, or 1:04:05."""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"


def place(times: Sequence[tuple[float, float]] | None, gap: int) -> str:
    """Name where the sentence after a gap starts: "4:05" in a timed text, or "sentence 37"."""
    return clock(times[gap][0]) if times else f"sentence {gap + 1:,}"


def listed(things: Sequence[str]) -> str:
    """Return "a", "a and b" or "a, b and c"."""
    return f"{', '.join(things[:-1])} and {things[-1]}" if len(things) > 1 else "".join(things)


def level_counts(counts: Sequence[int]) -> str:
    """Return "12 subtopics in 4 topics" for the counts of the levels, finest first."""
    names = _LEVEL_NAMES[len(counts)]
    return " in ".join(counted(count, name) for count, name in zip(counts, names, strict=True))
