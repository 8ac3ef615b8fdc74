"""Is a unit up to date, and what needs a person?"""

from pimbridge.jsonb import Json
from pimbridge.operations import problems
from pimbridge.operations.context import Context
from pimbridge.runs import publish


def status(context: Context) -> Json:
    db = context.db
    with db.snapshot():
        return {
            "business_unit": db.unit,
            "mode": "live" if publish.is_live(db, context.destination) else "shadow",
            **db.dicts("get_overview")[0],
            "last_run": next(iter(runs(context, limit=1)), None),
            "problems": [
                {"kind": p.kind, "message": p.message, "next_step": p.next_step, "report": p.report}
                for p in problems.find(db)
            ],
        }


def runs(context: Context, limit: int = 35) -> list[Json]:
    return [
        {
            "run_id": run["id"],
            "started_at": run["started_at"],
            "status": run["status"],
            "is_current": run["is_current"],
            "items": run["manifest"] and run["manifest"]["items"]["total"],
            "folder": None if run["is_expired"] else run["folder"],
        }
        for run in context.db.dicts("list_runs", most=limit)
    ]
