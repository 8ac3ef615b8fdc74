"""The failures that a person must fix. Any other exception is transient, and worth a retry."""

from collections.abc import Iterable
from difflib import get_close_matches


class PimbridgeError(Exception):
    """Trying again will not help. The message names the cause and, where it can, the fix."""


class UsageError(PimbridgeError):
    """The command was called wrongly."""


class ConfigError(PimbridgeError):
    """A configuration row cannot work."""


class FileError(PimbridgeError):
    """A whole file cannot be read."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a word that is not among the choices."""
    by_lowercase = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower(), by_lowercase, n=1, cutoff=0.75):
        return f"Did you mean {by_lowercase[close[0]]}?"
    return f"Use one of: {', '.join(by_lowercase.values())}."
