"""Where a deployed unit's files go, and how Blower is triggered."""

from functools import partial

from pimbridge import jsonb, storage, units
from pimbridge.aws.deployment import setting
from pimbridge.runs.publish import Destination


def destination(unit: str) -> Destination:
    settings, output = units.configured()[unit], setting("OUTPUT")
    function = settings.blower_function
    return Destination(
        output=output,
        blower_folder=units.blower_folder(output, unit, settings.blower_folder),
        is_live_by_default=False,
        trigger=partial(_trigger, function, unit) if function else None,
    )


def _trigger(function: str, unit: str, run_id: str, folder: str) -> None:
    bucket, prefix = storage.split(f"{folder}/")
    payload = {"business_unit": unit, "run_id": run_id, "bucket": bucket, "prefix": prefix}
    storage.client("lambda").invoke(
        FunctionName=function, InvocationType="Event", Payload=jsonb.encode(payload)
    )
