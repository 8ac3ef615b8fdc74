"""Text for a person to read."""

import re

# Control characters (but not the line feed), invisible spaces, and changes of writing direction.
_HIDDEN = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]"
)


def printable(text: str) -> str:
    """Escape the characters that could steer a terminal, or make text read as something else."""
    return _HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text)


def counted(count: int, singular: str, plural: str = "") -> str:
    """Such as "1 line" or "2,000 lines"."""
    return f"{count:,} {singular if count == 1 else plural or f'{singular}s'}"
