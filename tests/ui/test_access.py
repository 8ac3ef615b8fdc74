"""Only the person who started the page can read or change anything."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import HTTPCookieProcessor, build_opener

from tests.support import command
from tests.ui.conftest import follow, shows


@contextmanager
def other_site(html):
    """A page on another port of this machine. Gives its address, and the headers that it gets."""
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            seen.append(str(self.headers))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", seen
        server.shutdown()


def test_without_the_link_nothing_is_shown_not_even_the_path(page, browser):
    home, root = page.link.partition("?")[0], urlsplit(page.url).path.split("/")[1]
    with browser.new_context() as stranger:
        for address in (home, f"{home}?secret=é", f"{home}gm", f"{home}static/style.css", page.url):
            answer = stranger.request.get(address, max_redirects=0)
            assert answer.status == 403
            assert root not in answer.text() + str(answer.headers)
    assert "secret" not in page.url


def test_another_host_name_is_refused(page):
    assert page.request.get(page.url).status == 200
    assert page.request.get(page.url, headers={"Host": "shop.example"}).status == 403


def test_another_port_gets_no_cookie_and_cannot_send_a_form(page, published):
    form = f'<form method="post" action="{page.url}mode"><button>Go</button></form>'
    with other_site(form) as (address, seen):
        page.goto(address)
        page.get_by_role("button").click()
        page.get_by_text("the request came from another site").wait_for()
    assert seen
    assert not any("pimbridge" in headers for headers in seen)
    assert published.sql("SELECT is_live FROM unit_state") == [(None,)]


def test_a_wrong_address_gets_a_sentence(page):
    unit = page.url
    for path, text in {
        "runs/nothing": "gm has no run nothing",
        "configuration/columns/99999": "There is no such page",
        "files/file?key=nothing": "There is no such page",
        "items?q=%00": "NUL character",
        "../xx/": "There is no such page",
    }.items():
        assert page.goto(unit + path).status in (400, 404)
        shows(page, text)
    follow(page, "Go back")
    shows(page, "Overview")


def test_the_command_opens_a_browser_without_the_secret_in_its_command_line(published, tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\necho "$@" > {opened}.new && mv {opened}.new {opened}\n')
    opener.chmod(0o700)
    with subprocess.Popen(
        [Path(sys.executable).with_name("pimbridge"), "ui", "--dsn", published.dsn],
        env=os.environ | {"BROWSER": str(opener)},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            link = process.stdout.readline().strip()
            assert b"Overview" in build_opener(HTTPCookieProcessor()).open(link).read()
            for _ in range(300):
                time.sleep(0 if opened.exists() else 0.1)
            file = Path(opened.read_text().strip().removeprefix("file://"))
            assert link in file.read_text()
            assert file.parent.stat().st_mode & 0o077 == 0
            busy = command("ui", "--port", urlsplit(link).port, "--dsn", published.dsn)
            assert (busy.code, "Leave out --port" in busy.err) == (2, True)
        finally:
            process.send_signal(signal.SIGTERM)
    assert (process.returncode, file.exists()) == (0, False)
