"""A run's report: one HTML file that needs nothing else."""

from pathlib import Path

import jinja2

from pimbridge.jsonb import Json
from pimbridge.runs.findings import Findings

RUNS_CHARTED = 14
_LISTED = 1000  # of the added, the removed and the changed


def render(
    manifest: Json,
    earlier: list[Json],
    changes: dict[str, list[str]],
    findings: Findings,
    baseline: dict[str, Json],
) -> bytes:
    """`earlier` has earlier manifests, oldest first, and `baseline` the last published files."""
    counts = [_rows(run["files"]) for run in earlier]
    published = _rows(baseline)
    files = [
        {
            "name": name,
            "rows": file["rows"],
            "before": published.get(file["csv_name"]),
            "bars": [
                (run["run_id"], run["outcome"], rows.get(file["csv_name"], 0))
                for run, rows in zip(
                    [*earlier, manifest], [*counts, _rows(manifest["files"])], strict=True
                )
            ],
        }
        for name, file in manifest["files"].items()
    ]
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["number"] = "{:,}".format
    template = environment.from_string(Path(__file__).with_suffix(".html").read_text("utf-8"))
    examples = {kind: numbers[:_LISTED] for kind, numbers in changes.items()}
    return template.render(
        run=manifest, files=files, changes=examples, findings=findings.examples
    ).encode()


def _rows(files: dict[str, Json]) -> dict[str, int]:
    return {file["csv_name"]: file["rows"] for file in files.values()}
