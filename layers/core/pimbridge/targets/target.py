"""Where commands run: in this process against a database, or in a deployment's admin function."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar, cast

from pimbridge import jsonb
from pimbridge.errors import UsageError
from pimbridge.units import ALL

if TYPE_CHECKING:
    from pimbridge.operations.context import Context

P = ParamSpec("P")
T = TypeVar("T")


class Target(ABC):
    def run(
        self,
        command: Callable[Concatenate["Context", P], T],
        unit: str,
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run one of the functions that operations/commands.py lists, and give its typed result.

        Arguments and results pass through JSON on every target, so they are the same on all.
        """
        from pimbridge.operations import commands  # load starts faster without it

        signature = inspect.signature(command)
        _, *arguments = signature.bind(None, *args, **kwargs).arguments.items()
        answer = self._call(commands.name_of(command), unit, jsonb.encode(dict(arguments)))
        return cast(T, jsonb.decode_as(answer, signature.return_annotation))

    def unit(self, bu: str | None) -> str:
        """The unit that --bu names. It can be left out where there is only one."""
        if bu is not None:
            return self._named(bu)
        known = self.units()
        if len(business_units := [unit for unit in known if unit != ALL]) != 1:
            raise UsageError(
                f"Say which unit with --bu: {', '.join(known) or 'none is loaded yet'}."
            )
        return business_units[0]

    @contextmanager
    def reachable(self, folder: str) -> Iterator[str]:
        """A place where commands can read the files of one of the operator's folders."""
        yield folder

    @abstractmethod
    def units(self) -> list[str]: ...

    @abstractmethod
    def migrate(self, bu: str | None) -> list[str]:
        """Bring this unit's schema up to date, or every unit's, and give the units."""

    @abstractmethod
    def _named(self, bu: str) -> str: ...

    @abstractmethod
    def _call(self, command: str, unit: str, arguments: bytes) -> bytes: ...
