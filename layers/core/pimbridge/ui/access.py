"""Let in only the person who started the server.

The link that the command prints holds a secret, which the browser trades for a cookie. A browser
sends a cookie of 127.0.0.1 to every port, other users' included, so this one is limited to a
random path, below which all the pages lie. Only the secret leads to that path.
"""

import secrets

from flask import Flask, Response, redirect, request, session
from werkzeug.wrappers import Response as Answer

_NO_LINK = "Open the link that pimbridge ui printed when it started."
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; frame-ancestors 'none'; base-uri 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def protect(app: Flask, secret: str, root: str) -> None:
    app.config.update(
        SECRET_KEY=secrets.token_bytes(),
        SESSION_COOKIE_NAME="pimbridge",
        SESSION_COOKIE_PATH=f"{root}/",
        SESSION_COOKIE_SAMESITE="Lax",  # Strict would withhold it after a link from elsewhere
    )

    @app.before_request
    def check() -> Answer | None:
        # Another site can point its own name at 127.0.0.1, to make this page look like its own.
        if request.host.partition(":")[0] not in ("127.0.0.1", "localhost"):
            return _refusal("This page answers only at 127.0.0.1.")
        if secrets.compare_digest(request.args.get("secret", "").encode(), secret.encode()):
            session["is_let_in"] = True
            return redirect(f"{root}/")
        if not session.get("is_let_in"):
            return _refusal(_NO_LINK)
        if request.method not in ("GET", "HEAD") and request.origin != f"http://{request.host}":
            return _refusal("Nothing was changed, since the request came from another site.")
        return None

    @app.after_request
    def restrict(response: Response) -> Response:
        if not session.get("is_let_in"):  # whatever went wrong on the way, even an error's page
            response = _refusal(_NO_LINK)
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _refusal(reason: str) -> Response:
    """Plain text, since a page's links would give away the path."""
    return Response(reason, 403, mimetype="text/plain")
