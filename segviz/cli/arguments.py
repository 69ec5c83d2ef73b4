"""Parsers for the values that several commands take. The library checks their ranges."""

import argparse

from segviz.topics.settings import Alpha


def parse_durations(text: str) -> tuple[float, ...]:
    try:
        return tuple(float(part) for part in text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 12,50") from None


def parse_counts(text: str) -> tuple[int, ...]:
    try:
        return tuple(int(part) for part in text.split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 12,4") from None


def parse_alpha(text: str) -> Alpha:
    try:
        return text if text in ("auto", "learn") else float(text)  # type: ignore[return-value]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not auto, learn or a number") from None
