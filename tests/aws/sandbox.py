"""A process that runs one real handler and stays warm, as a Lambda execution environment does.

Before each AWS call and each SQL statement it asks its parent, and waits. So the parent, which
holds moto's state, can answer the call, fail it, run something else first, or kill the process.
"""

import gc
import io
import json
import logging
import os
import runpy
import signal
import sys
import threading
import time
import traceback
from collections import defaultdict
from importlib import import_module
from multiprocessing import Pipe
from types import SimpleNamespace
from typing import NamedTuple

from botocore.client import BaseClient
from botocore.response import StreamingBody
from urllib3.exceptions import ProtocolError

from pimbridge import jsonb
from pimbridge.database import Database
from tests.support import ROOT

# Imported once here, and not again after every fork.
for module in ("aws_lambda_powertools.utilities.data_classes", "smart_open.s3"):
    import_module(module)
import_module("pimbridge.operations.commands")


class Step(NamedTuple):
    service: str  # boto3's name for it, or "sql"
    name: str  # the operation, or the query's name
    params: dict


class Reply(NamedTuple):
    response: dict | None = None
    error: dict | None = None  # the response of a ClientError
    breaks_after: int | None = None  # bytes of the response's body
    seconds: float = 0  # by which the function's clock jumps


class End(NamedTuple):
    payload: object  # as Lambda would return it
    is_error: bool
    output: str


class Sandbox:
    def __init__(self, function, environment):
        self.pipe, theirs = Pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                self.pipe.close()
                _Runtime(theirs, environment).serve(function)
            except Exception:
                traceback.print_exc(file=sys.__stderr__)
            finally:
                os._exit(1)
        theirs.close()

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        self.pipe.close()


class Pool(defaultdict):
    """The idle sandboxes of each function."""

    def __init__(self):
        super().__init__(list)

    def close(self):
        while self:
            for sandbox in self.popitem()[1]:
                sandbox.kill()


class _Runtime:
    """The child's side. Nothing that it patches outlives the process."""

    def __init__(self, pipe, environment):
        gc.freeze()  # or a collection would copy all of the parent's memory
        self.pipe, self.lock, self.skipped = pipe, threading.Lock(), 0
        os.environ.update(environment)
        sys.stdout = sys.stderr = self.output = io.StringIO()
        for name in ("", "pimbridge"):
            logging.getLogger(name).handlers = []
        monotonic = time.monotonic
        time.monotonic, time.sleep = lambda: monotonic() + self.skipped, lambda seconds: None
        BaseClient._make_api_call = lambda client, name, params: self._aws(client, name, params)
        for method in ("run", "script", "copy_in", "json_rows"):
            setattr(Database, method, self._announced(getattr(Database, method)))

    def serve(self, function):
        handler = runpy.run_path(str(ROOT / "functions" / function / "handler.py"))["handler"]
        while True:
            try:
                event, seconds = self.pipe.recv()
            except EOFError:
                return
            try:
                answer = handler(event, _context(function, seconds))
                payload = jsonb.decode(answer if isinstance(answer, bytes) else json.dumps(answer))
                is_error = False
            except Exception as error:
                payload = {"errorType": type(error).__name__, "errorMessage": str(error)}
                payload["stackTrace"], is_error = traceback.format_exc(), True
            self.pipe.send(End(payload, is_error, self.output.getvalue()))
            self.output.truncate(self.output.seek(0))

    def _ask(self, *step):
        with self.lock:
            self.pipe.send(Step(*step))
            reply = self.pipe.recv()
        self.skipped += reply.seconds
        return reply

    def _announced(self, method):
        def announced(db, query, /, *arguments, **params):
            login = {"pid": db.connection.info.backend_pid, "user": db.connection.info.user}
            self._ask("sql", str(query)[:40], login)
            return method(db, query, *arguments, **params)

        return announced

    def _aws(self, client, name, params):
        if hasattr(params.get("Body"), "read"):
            params = params | {"Body": params["Body"].read()}
        reply = self._ask(client.meta.service_model.service_name, name, params)
        if reply.error:
            raise client.exceptions.from_code(reply.error["Error"]["Code"])(reply.error, name)
        if name == "GetObject":
            body = reply.response["Body"]
            reply.response["Body"] = StreamingBody(_Body(body, reply.breaks_after), len(body))
        return reply.response


class _Body(io.BytesIO):
    def __init__(self, content, breaks_after):
        super().__init__(content[:breaks_after])
        self.is_broken = breaks_after is not None

    def read(self, size=None):
        chunk = super().read(size)
        if self.is_broken and not chunk:
            raise ProtocolError("Connection broken")
        return chunk


def _context(function, seconds):
    end = time.monotonic() + seconds
    return SimpleNamespace(
        function_name=function,
        memory_limit_in_mb=0,
        invoked_function_arn=function,
        aws_request_id="request",
        get_remaining_time_in_millis=lambda: int((end - time.monotonic()) * 1000),
    )
