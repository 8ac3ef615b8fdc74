"""Every command by name. The local command line and the admin function both come through here."""

import inspect
from collections.abc import Callable

import msgspec

from pimbridge import jsonb
from pimbridge.errors import UsageError, suggest
from pimbridge.jsonb import Json
from pimbridge.operations import (
    config_names,
    config_preview,
    config_rows,
    configuration,
    file_list,
    files,
    history,
    items,
    repairs,
    runs,
    status,
    warehouse,
)
from pimbridge.operations.context import Context

COMMANDS: dict[str, Callable[..., object]] = {
    "status": status.status,
    "runs": status.runs,
    "files": file_list.list_files,
    "events": files.events,
    "quarantine": files.quarantine,
    "history": history.history,
    "replay": repairs.replay,
    "exclude": repairs.exclude,
    "prune": repairs.prune,
    **items.COMMANDS,
    **runs.COMMANDS,
    **configuration.COMMANDS,
    **config_rows.COMMANDS,
    "config_suggest": config_names.suggest,
    "config_preview": config_preview.preview_row,
    **warehouse.COMMANDS,
}


def name_of(command: Callable[..., object]) -> str:
    return next(name for name, listed in COMMANDS.items() if listed is command)


def call(context: Context, command: str, arguments: Json) -> object:
    """Convert decoded JSON to the types that the command's function declares, and call it."""
    if command not in COMMANDS:
        raise UsageError(f"There is no command {command!r}. {suggest(command, COMMANDS)}")
    function = COMMANDS[command]
    signature = inspect.signature(function)
    try:
        signature.bind(context, **arguments)
        typed = {
            name: jsonb.decode_as(jsonb.encode(value), signature.parameters[name].annotation)
            for name, value in arguments.items()
        }
    except (TypeError, msgspec.ValidationError) as error:
        raise UsageError(f"Wrong arguments for {command}: {error}.") from None
    return function(context, **typed)
