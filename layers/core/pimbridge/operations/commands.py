"""Every command by name. The local command line and the admin function both come through here."""

import inspect
from collections.abc import Callable
from typing import Any

import msgspec

from pimbridge.errors import UsageError, suggest
from pimbridge.jsonb import Json
from pimbridge.operations import actions, configuration, items, questions, runs, status
from pimbridge.operations.context import Context

COMMANDS: dict[str, Callable[..., object]] = {
    "status": status.status,
    "runs": status.runs,
    "events": questions.events,
    "quarantine": questions.quarantine,
    "history": questions.history,
    "replay": actions.replay,
    "exclude": actions.exclude,
    "prune": actions.prune,
    **items.COMMANDS,
    **runs.COMMANDS,
    **configuration.COMMANDS,
}


def call(context: Context, command: str, arguments: Json) -> Any:
    """The result as plain JSON values, so that it is the same whether or not it has travelled."""
    if command not in COMMANDS:
        raise UsageError(f"There is no command {command!r}. {suggest(command, COMMANDS)}")
    function = COMMANDS[command]
    try:
        bound = inspect.signature(function).bind(context, **arguments)
        # A payload typed in the console may say "false", which must not read as true.
        typed = {
            name: msgspec.convert(value, bound.signature.parameters[name].annotation)
            for name, value in arguments.items()
        }
    except (TypeError, msgspec.ValidationError) as error:
        raise UsageError(f"Wrong arguments for {command}: {error}.") from None
    return msgspec.to_builtins(function(context, **typed))
