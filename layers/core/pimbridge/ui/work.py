"""Calling operations for a page: at once, or as a job whose progress the page shows."""

import secrets
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

from flask import Blueprint, abort, current_app, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue as Page

from pimbridge.batches import Progress, quietly
from pimbridge.operations.context import Context
from pimbridge.targets.target import Target

P = ParamSpec("P")
T = TypeVar("T")
Connect = Callable[[Progress], AbstractContextManager[Target]]  # gives a target for one thread

_JOBS_KEPT = 50
_PATIENCE = 0.5  # seconds: quicker work shows no progress page

pages = Blueprint("work", __name__)


def target() -> Target:
    if "target" not in g:
        g.connection = ExitStack()
        g.target = g.connection.enter_context(current_app.config["CONNECT"](quietly))
    found: Target = g.target
    return found


@pages.teardown_app_request
def disconnect(error: BaseException | None) -> None:
    g.pop("connection", ExitStack()).close()


def run(command: Callable[Concatenate[Context, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Run an operation on the unit that the page is about."""
    return target().run(command, g.unit, *args, **kwargs)


@dataclass
class Job:
    title: str
    unit: str
    screen: str | None
    progress: tuple[str, int, int] = ("", 0, 0)
    show: Callable[[], Page] | None = None  # set when it has succeeded
    error: Exception | None = None
    ended: threading.Event = field(default_factory=threading.Event)


def jobs() -> dict[str, Job]:
    found: dict[str, Job] = current_app.config["JOBS"]
    return found


def start(title: str, work: Callable[[Target, str], T], show: Callable[[T], Page]) -> Page:
    """Do `work` on the page's unit in a thread. The job's page ends as what `show` gives."""
    job, connect = Job(title, g.unit, request.blueprint), current_app.config["CONNECT"]

    def note_progress(task: str, done: int, total: int) -> None:
        job.progress = task, done, total

    def do_work() -> None:
        try:
            with connect(note_progress) as place:
                result = work(place, job.unit)
            job.show = lambda: show(result)
        except Exception as error:
            job.error = error
        job.ended.set()

    for old_id, old in list(jobs().items())[:-_JOBS_KEPT]:
        if old.ended.is_set():
            jobs().pop(old_id, None)
    jobs()[job_id := secrets.token_hex(8)] = job
    threading.Thread(target=do_work, daemon=True).start()
    return redirect(url_for("work.job_page", job_id=job_id), 303)


def _wait_for(job_id: str) -> Job:
    job = jobs().get(job_id) or abort(404)
    job.ended.wait(_PATIENCE)
    return job


@pages.get("/<unit>/jobs/<job_id>")
def job_page(job_id: str) -> Page:
    job = _wait_for(job_id)
    g.screen = job.screen
    if job.error:
        raise job.error
    return job.show() if job.show else render_template("job.html", job=job, job_id=job_id)


@pages.get("/<unit>/jobs/<job_id>/progress")
def job_progress(job_id: str) -> Page:
    job = _wait_for(job_id)
    task, done, total = job.progress
    return {"has_ended": job.ended.is_set(), "task": task, "done": done, "total": total}
