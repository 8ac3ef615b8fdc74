"""Serve the page on loopback, and open it in a browser."""

import logging
import secrets
import tempfile
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from waitress.server import create_server

from pimbridge.errors import UsageError
from pimbridge.ui import app
from pimbridge.ui.work import Connect


@contextmanager
def serving(connect: Connect, place: str, port: int, *, can_run: bool) -> Iterator[str]:
    """Gives the link that lets a browser in. `place` names the database or the deployment."""
    secret, root = secrets.token_urlsafe(), f"/{secrets.token_hex(12)}"
    pages = app.create(connect, place, can_run, secret, root)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short wait is no fault
    try:
        server: Any = create_server(pages, host="127.0.0.1", port=port, url_prefix=root, threads=8)
    except OSError as error:
        raise UsageError(f"Cannot use port {port}: {error.strerror}. Leave out --port.") from None
    threading.Thread(target=server.run, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.effective_port}/?secret={secret}"
    finally:
        server.trigger.pull_trigger(server.close)  # in its own thread, which is using the socket
        server.task_dispatcher.shutdown(timeout=1)


@contextmanager
def opened(link: str) -> Iterator[None]:
    """Other users can read a browser's command line, so it gets the link in a private file."""
    with tempfile.TemporaryDirectory(prefix="pimbridge-") as folder:
        page = Path(folder, "open.html")
        page.write_text(f'<meta http-equiv="refresh" content="0; url={link}">')
        threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        yield
