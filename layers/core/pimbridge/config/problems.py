"""Configuration rows that cannot work. They are collected, so that one look shows them all."""

from collections.abc import Iterator
from contextlib import contextmanager

from pimbridge.errors import BrokenRow, ConfigError
from pimbridge.jsonb import Json


def broken(table: str, row: Json, column: str, message: str) -> ConfigError:
    return ConfigError(BrokenRow(table, row["id"], column, message))


class Problems:
    def __init__(self) -> None:
        self._found: list[BrokenRow] = []

    @property
    def any(self) -> bool:
        return bool(self._found)

    def add(self, error: ConfigError) -> None:
        self._found += error.problems

    @contextmanager
    def collected(self) -> Iterator[None]:
        """Note a ConfigError, and go on after the block."""
        try:
            yield
        except ConfigError as error:
            self.add(error)

    def raise_any(self) -> None:
        if self._found:
            raise ConfigError(*dict.fromkeys(self._found))
