"""Run commands in a deployment's admin function, since only it can reach the database."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from pimbridge import jsonb, operators, storage, units
from pimbridge.aws import admin_api
from pimbridge.aws.admin_api import Description, Migrated, Request
from pimbridge.errors import ConfigError, PimbridgeError, UsageError
from pimbridge.operations import warehouse
from pimbridge.targets.target import Target

_CLIENT = Config(
    # By default a call of over a minute is sent again, and would run twice.
    read_timeout=910,
    retries={"total_max_attempts": 1},
    # A NAT gateway drops a connection that is silent for 350 seconds.
    tcp_keepalive=True,
    tcp_keepalive_idle=60,
    tcp_keepalive_interval=30,
)
# How Lambda refuses a call, without running it, while it reactivates an idle function.
_WAKING = (
    "ResourceNotReadyException",
    "ResourceConflictException",
    "CodeArtifactUserPendingException",
)
_SECONDS_TO_WAKE = 600
_ERRORS = {kind.__name__: kind for kind in (UsageError, ConfigError)}


class Deployed(Target):
    """Threads can share one."""

    def __init__(self, name: str, note: Callable[[str], None]) -> None:
        self.name, self._note = name, note
        self._lambda = boto3.client("lambda", config=_CLIENT)
        note(f"Deployment: {name}")
        try:
            answer = self._invoke(jsonb.encode(Request("describe")))
        except self._lambda.exceptions.ResourceNotFoundException:
            raise UsageError(
                f"This account has no deployment {name} in {self._lambda.meta.region_name}. "
                "--stack takes the name in cdk.json."
            ) from None
        self._description = jsonb.decode_as(answer, Description)

    def units(self) -> list[str]:
        return list(self._description.units)

    def migrate(self, bu: str | None) -> list[str]:
        """A deployment's functions share their code, so its units are migrated together."""
        return jsonb.decode_as(self._call("migrate", "", b"{}"), Migrated).migrated

    @contextmanager
    def reachable(self, folder: str) -> Iterator[str]:
        staged = admin_api.new_staging_folder(self._description.output)
        try:
            for name in storage.names(folder):
                storage.copy(f"{folder}/{name}", f"{staged}/{name}")
            yield staged
        finally:
            storage.delete_folder(staged)

    def _named(self, bu: str) -> str:
        return units.named(bu, self._description.units)

    def _call(self, command: str, unit: str, arguments: bytes) -> bytes:
        request = jsonb.encode(
            Request(command, unit, jsonb.decode(arguments), operators.local_name())
        )
        output = self._description.output
        function = "warehouse" if command in warehouse.COMMANDS else "admin"
        if function == "warehouse" and not self._description.has_warehouse:
            raise UsageError(
                f'{self.name} has no warehouse. Set "warehouse": true in cdk.json, and deploy.'
            )
        return admin_api.unpack(self._invoke(admin_api.pack(request, output), function), output)

    def _invoke(self, payload: bytes, function: str = "admin") -> bytes:
        response = self._invoke_when_active(payload, function)
        answer: bytes = response["Payload"].read()
        if "FunctionError" in response:
            error = jsonb.decode(answer)
            kind = _ERRORS.get(error.get("errorType"), PimbridgeError)
            raise kind(error.get("errorMessage", f"The {function} function failed. See its log."))
        return answer

    def _invoke_when_active(self, payload: bytes, function: str) -> Any:
        deadline = None
        while True:
            try:
                return self._lambda.invoke(FunctionName=f"{self.name}-{function}", Payload=payload)
            except ClientError as error:
                if error.response["Error"]["Code"] not in _WAKING:
                    raise
                if deadline is None:
                    self._note(
                        f"The {function} function was idle. Waiting for Lambda to restart it."
                    )
                    deadline = time.monotonic() + _SECONDS_TO_WAKE
                if time.monotonic() > deadline:
                    raise
            time.sleep(5)
