"""Synthesizes the stacks offline, once per process and configuration, and reads the templates.

deployment = synthesize()            # cdk.json as shipped; keywords replace its settings
deployment.templates["app"]          # as CloudFormation gets it
deployment.environment("loader")     # with every reference replaced by a plain string
deployment.allows("loader", "s3:GetObjectVersion", "arn:aws:s3:::bucket/gm/a.jsonl")
"""

import atexit
import json
import shutil
import tempfile
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from aws_cdk import App

import infra.app
from infra.artifacts import ROOT, Artifacts
from infra.config import parse_config
from infra.functions import MEMORY_MB

ACCOUNT = "123456789012"  # moto's
REGION = "us-east-1"
CONTEXT = json.loads((ROOT / "cdk.json").read_text())["context"]
FUNCTIONS = list(MEMORY_MB)

Json = dict[str, Any]

_PSEUDO = {
    "AWS::AccountId": ACCOUNT,
    "AWS::Region": REGION,
    "AWS::Partition": "aws",
    "AWS::URLSuffix": "amazonaws.com",
}
# The property that names a resource, and the ARN that follows from it.
_ARNS = {
    "AWS::Lambda::Function": ("FunctionName", "lambda", "function:{}"),
    "AWS::Logs::LogGroup": ("LogGroupName", "logs", "log-group:{}:*"),
    "AWS::SecretsManager::Secret": ("Name", "secretsmanager", "secret:{}-AbCdEf"),
    "AWS::SNS::Topic": ("TopicName", "sns", "{}"),
    "AWS::SQS::Queue": ("QueueName", "sqs", "{}"),
}


@dataclass(frozen=True)
class Deployment:
    name: str
    folder: Path  # the cloud assembly
    templates: dict[str, Json]  # "data" and "app"

    @cached_property
    def resources(self) -> dict[str, Json]:
        """Both stacks' resources by logical id, with references resolved."""
        return {
            id: self._resolve(resource, stack)
            for stack, template in self.templates.items()
            for id, resource in template["Resources"].items()
        }

    def all(self, type: str) -> list[Json]:
        """The properties of every resource of a type, such as AWS::SQS::Queue."""
        return [r.get("Properties", {}) for r in self.resources.values() if r["Type"] == type]

    def one(self, type: str, **properties: object) -> Json:
        (found,) = [p for p in self.all(type) if properties.items() <= p.items()]
        return found

    def function(self, name: str) -> Json:
        return self.one("AWS::Lambda::Function", FunctionName=f"{self.name}-{name}")

    def environment(self, function: str) -> dict[str, str]:
        return dict(self.function(function)["Environment"]["Variables"])

    def statements(self, function: str) -> list[Json]:
        """The function's IAM statements, with Action and Resource always as lists."""
        role = self.function(function)["Role"].removesuffix(".Arn")
        return [
            {**s, "Action": _listed(s["Action"]), "Resource": _listed(s["Resource"])}
            for policy in self.all("AWS::IAM::Policy") + self.all("AWS::IAM::ManagedPolicy")
            if role in policy["Roles"]
            for s in policy["PolicyDocument"]["Statement"]
        ]

    def allows(self, function: str, action: str, resource: str) -> bool:
        """Whether a statement covers the call. Conditions are not evaluated."""
        return any(
            action in s["Action"] and any(fnmatchcase(resource, arn) for arn in s["Resource"])
            for s in self.statements(function)
        )

    def endpoints(self) -> set[str]:
        """The services that a function in the VPC can reach, by boto3's names."""
        return {p["ServiceName"].rpartition(".")[2] for p in self.all("AWS::EC2::VPCEndpoint")}

    def opt_file(self, function: str, name: str) -> Path:
        """The file that the function finds at /opt/<name>."""
        layers = [self.resources[id]["Properties"] for id in self.function(function)["Layers"]]
        assets = [self.folder / f"asset.{Path(p['Content']['S3Key']).stem}" for p in layers]
        (path,) = [asset / name for asset in assets if (asset / name).exists()]
        return path

    def _resolve(self, value: Any, stack: str) -> Any:
        match value:
            case {"Fn::Join": [separator, parts]}:
                return separator.join(self._resolve(parts, stack))
            case {"Fn::ImportValue": export}:
                outputs = self.templates["data"]["Outputs"].values()
                (output,) = [o for o in outputs if o.get("Export") == {"Name": export}]
                return self._resolve(output["Value"], "data")
            case {"Ref": id}:
                return _PSEUDO.get(id) or self._attribute(stack, id, None)
            case {"Fn::GetAtt": [id, attribute]}:
                return self._attribute(stack, id, attribute)
            case dict():
                return {key: self._resolve(item, stack) for key, item in value.items()}
            case list():
                return [self._resolve(item, stack) for item in value]
        return value

    def _attribute(self, stack: str, id: str, attribute: str | None) -> str:
        """A name or ARN where the template fixes it, and otherwise `Id` or `Id.Attribute`."""
        resource = self.templates[stack]["Resources"].get(id, {})
        key, service, path = _ARNS.get(resource.get("Type"), ("", "", ""))
        name = resource.get("Properties", {}).get(key)
        if not name:
            return f"{id}.{attribute}" if attribute else id
        if attribute == "Arn" or (not attribute and service in ("sns", "secretsmanager")):
            return f"arn:aws:{service}:{REGION}:{ACCOUNT}:{path.format(name)}"
        return str(name)


def synthesize(*, code: str = "", **settings: object) -> Deployment:
    """`code` is the content of the stand-in layer, for tests of what a code change does."""
    return _synthesize(json.dumps(CONTEXT["pimbridge"] | settings), code)


@cache
def _synthesize(settings: str, code: str) -> Deployment:
    folder = Path(tempfile.mkdtemp(prefix="pimbridge-synth-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    stand_ins = {"layer/python/stand_in.py": code, "rds-ca.pem": "stand-in"}
    stand_ins |= {f"functions/{name}/handler.py": f"# {name}" for name in (*FUNCTIONS, "warehouse")}
    stand_ins["dbt/python/dbt_stand_in.py"] = ""
    for path, text in stand_ins.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
        (folder / path).chmod(0o600)  # as under a strict umask
    config = parse_config(json.loads(settings))
    out = folder / "cdk.out"
    app = App(context=CONTEXT, outdir=str(out))
    files = Artifacts(*(folder / name for name in ("layer", "rds-ca.pem", "functions", "dbt")))
    infra.app.synthesize(app, config, files)
    templates = {
        stack: json.loads((out / f"{config.name}-{stack}.template.json").read_text())
        for stack in ("data", "app")
    }
    return Deployment(config.name, out, templates)


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value
