"""Logs and metrics, in CloudWatch's forms."""

import logging
from typing import TYPE_CHECKING

import msgspec
from aws_lambda_powertools import Logger
from aws_lambda_powertools.logging.utils import copy_config_to_registered_loggers
from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

if TYPE_CHECKING:  # the router and the loader must start without it
    from pimbridge.runs.run import Summary

logger = Logger()
copy_config_to_registered_loggers(logger, include={logging.getLogger("pimbridge").name})


def count(unit: str | None, **counts: int) -> None:
    metrics = EphemeralMetrics()
    if unit:
        metrics.add_dimension("unit", unit)
    for name, value in counts.items():
        metrics.add_metric(name, MetricUnit.Count, value)
    metrics.flush_metrics()


def report_run(summary: "Summary") -> None:
    """RunFinished is what keeps the no-run alarm quiet, whichever function made the run."""
    logger.info(f"Run {summary.status}", run=summary.run_id, summary=msgspec.to_builtins(summary))
    count(
        summary.business_unit,
        RunFinished=1,
        RunHeld=int(summary.status == "held"),
        ItemsWritten=summary.items["total"],
    )
