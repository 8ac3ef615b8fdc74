"""The failures that a person must fix. Any other exception is transient, and worth a retry."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class PimbridgeError(Exception):
    """Trying again will not help. The message names the cause and, where it can, the fix."""


class UsageError(PimbridgeError):
    """The command was called wrongly."""


class BrokenRow(NamedTuple):
    table: str
    row_id: int | None  # None if the trouble is a row that the table lacks, or several rows
    column: str
    message: str
    unit: str = ""  # given only if it is not the unit that the command is about

    def __str__(self) -> str:
        place = self.table if self.row_id is None else f"{self.table} row id {self.row_id}:"
        return (
            f"In unit {self.unit}, {place} {self.message}"
            if self.unit
            else f"{place} {self.message}"
        )


class ConfigError(PimbridgeError):
    """Configuration rows cannot work. The message has a line for each."""

    @property
    def problems(self) -> list[BrokenRow]:
        return [problem for problem in self.args if isinstance(problem, BrokenRow)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class FileError(PimbridgeError):
    """A whole file cannot be read."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about a word that is not among the choices."""
    by_lowercase = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(word.lower(), by_lowercase, n=1, cutoff=0.75):
        return f"Did you mean {by_lowercase[close[0]]}?"
    return f"Use one of: {', '.join(by_lowercase.values())}."
