"""Write a unit's CSVs and publish them, nightly or when invoked by hand."""

from typing import Any

import msgspec
from aws_lambda_powertools.utilities.typing import LambdaContext

from pimbridge.aws import alerts, blower, deployment, rds, warehouse
from pimbridge.aws.telemetry import logger, report_run
from pimbridge.errors import UsageError
from pimbridge.operations.warehouse import record_run
from pimbridge.runs import run

EXAMPLE = '{"business_unit": "gm"}, with "force", "dry_run" or "rebuild": true if you want them'


class Request(msgspec.Struct, forbid_unknown_fields=True):
    business_unit: str
    force: bool = False
    dry_run: bool = False
    rebuild: bool = False
    run_id: str | None = None  # the schedule sends its time, so that a retry is the same run


@logger.inject_lambda_context(clear_state=True)
def handler(event: Any, context: LambdaContext) -> Any:
    try:
        request = msgspec.convert(event, Request)
        unit = deployment.unit_named(request.business_unit)
    except (msgspec.ValidationError, UsageError) as error:
        raise UsageError(f"{str(error).rstrip('.')}. A right payload is {EXAMPLE}.") from None
    run_id = request.run_id or run.new_id()
    logger.append_keys(unit=unit, run=run_id)
    with rds.connect() as db, alerts.afterwards(db.use(unit)):
        summary = run.generate(
            db,
            blower.destination(unit),
            run_id,
            force=request.force,
            dry_run=request.dry_run,
            rebuild=request.rebuild,
            record=record_run,
        )
    if summary.status != "held":
        warehouse.request_build(unit)
    report_run(summary)
    return msgspec.to_builtins(summary)
