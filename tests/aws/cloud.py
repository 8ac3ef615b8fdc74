"""A deployment on moto and PostgreSQL, built from the synthesized templates.

moto stores the objects and messages. What it cannot do is done here: S3's events, the polling of
the queues, and Lambda itself.
"""

import hashlib
import io
import json
import re
from collections import defaultdict
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from unittest.mock import patch
from urllib.parse import quote_plus

from botocore.client import BaseClient
from botocore.exceptions import ClientError
from moto import mock_aws
from moto.s3.models import s3_backends

from pimbridge import jsonb, storage
from tests.aws.invocation import Invocation
from tests.aws.rds import password
from tests.aws.rights import Rights, queue_arn
from tests.aws.sandbox import Pool
from tests.infra.synth import ACCOUNT, FUNCTIONS, REGION, synthesize
from tests.support import ROOT, SAMPLE, command, item, product

NIGHT = {"time": "03:00", "time_zone": "America/New_York"}
BLOWER = f"arn:aws:lambda:{REGION}:{ACCOUNT}:function:blower"
UNITS = {
    "gm": NIGHT
    | {"aliases": ["GEM"], "blower_folder": "s3://blower/in", "blower_function": BLOWER},
    "bk": NIGHT | {"aliases": ["BAK"]},
}
SOUND_SAMPLE = ("SHARED", "GEM/CHANNEL", "GEM/PRODUCT/2026/04/ecommerce_629037_full")
UNREADABLE = "not one line of this is JSON\n".encode("utf-16")


def standard(**changes):
    """Two units in a customer's bucket. One of them has Blower's own bucket and function."""
    places = {"landing": "s3://acme/inRiver export", "output": "s3://acme/heiler"}
    return synthesize(**{"name": "pim", "units": UNITS, **places, **changes})


def grown():
    """The standard one, after a unit and the target all were added and gm's folder was moved."""
    moved = UNITS["gm"] | {"blower_folder": "s3://blower/moved"}
    return standard(units=UNITS | {"gm": moved, "ec": NIGHT | {"aliases": ["ECM"]}}, all=NIGHT)


def voltage(value):
    """A record that sets one value of one of the sample's items."""
    return product(1, item(11, ItemVoltage=value))


def payload(name):
    return json.loads((ROOT / "events" / f"{name}.json").read_text())


def lines(*records):
    return b"".join(r if isinstance(r, bytes) else json.dumps(r).encode() + b"\n" for r in records)


@contextmanager
def running(deployment, rds, warm=None):
    """An empty deployment. Its functions start cold, unless they are kept in a `warm` Pool."""
    cloud, send = Cloud(rds, Pool() if warm is None else warm), BaseClient._make_api_call

    def from_a_laptop(client, name, params):
        is_lambda = client.meta.service_model.service_name == "lambda"
        return cloud.call_function(client, params) if is_lambda else send(client, name, params)

    keep_clients = {"core": {"reset_boto3_session": False}}
    with mock_aws(config=keep_clients), patch.object(BaseClient, "_make_api_call", from_a_laptop):
        try:
            cloud.create(deployment)
            if not rds.reset(deployment.folder):
                assert cloud.invoke("admin", payload("admin-migrate")).result
                rds.save(deployment.folder)
                cloud.invocations.clear()
            yield cloud
        finally:
            for invocation in cloud.invocations:
                if not invocation.end:
                    invocation.kill()
            if warm is None:
                cloud.idle.close()


class Cloud:
    def __init__(self, rds, idle):
        self.rds, self.sql = rds, rds.sql
        self.s3, self.sqs, self.sns = map(storage.client, ("s3", "sqs", "sns"))
        self.idle, self.invocations, self.created = idle, [], set()
        self.triggers, self.alerts = [], []  # what Blower and the topic received
        self.waited = defaultdict(int)  # seconds for which each unit's queue would have stood still

    def create(self, deployment):
        """All of a deploy but the migration."""
        self.deployment, self.name = deployment, deployment.name
        has_warehouse = "PIMBRIDGE_WAREHOUSE_FUNCTION" in deployment.environment("admin")
        functions = [*FUNCTIONS, "warehouse"] if has_warehouse else FUNCTIONS
        self.rights = {function: Rights(deployment, function) for function in functions}
        self.units = json.loads(deployment.opt_file("admin", "units.json").read_text())
        settings = deployment.environment("admin")
        self.landing, self.output = settings["PIMBRIDGE_LANDING"], settings["PIMBRIDGE_OUTPUT"]
        folders = (self.landing, self.output, *map(self.blower_folder, self.units))
        for bucket in {storage.split(folder)[0] for folder in folders}:
            self.s3.create_bucket(Bucket=bucket)
            self.set_versioning(bucket, "Enabled")
        for queue in sorted(deployment.all("AWS::SQS::Queue"), key=lambda q: "RedrivePolicy" in q):
            names = queue.keys() & {"FifoQueue", "VisibilityTimeout", "RedrivePolicy"}
            attributes = {name: json.dumps(queue[name]) for name in names}
            self.sqs.create_queue(QueueName=queue["QueueName"], Attributes=attributes)
        self.topic = self.sns.create_topic(Name=deployment.one("AWS::SNS::Topic")["TopicName"])
        for secret in deployment.all("AWS::SecretsManager::Secret"):
            if secret["Name"] not in self.created:
                self.created.add(secret["Name"])
                login = json.loads(secret["GenerateSecretString"]["SecretStringTemplate"])
                text = json.dumps(login | {"password": password(login["username"])})
                storage.client("secretsmanager").create_secret(
                    Name=secret["Name"], SecretString=text
                )

    def deploy(self, deployment):
        self.idle.close()
        self.create(deployment)
        return self.invoke("admin", payload("admin-migrate"))

    def set_versioning(self, bucket, status):
        self.s3.put_bucket_versioning(Bucket=bucket, VersioningConfiguration={"Status": status})

    # Lambda

    def environment(self, function):
        units = {"PIMBRIDGE_UNITS_FILE": str(self.deployment.opt_file(function, "units.json"))}
        given = self.deployment.environment(function) | units
        return given | (self.rds.environment() if "PGHOST" in given else {})

    def start(self, function, event, fault=None):
        return Invocation(self, function, event, fault)

    def invoke(self, function, event, fault=None):
        return self.start(function, event, fault).finish()

    def answer(self, step, reply):
        """Make a function's AWS call for it."""
        service, name, params = step
        if service == "lambda":
            if not params["FunctionName"].endswith(f":{self.name}-warehouse"):
                self._trigger_blower(params)
            return reply._replace(response={"StatusCode": 202})
        if name == "GetSecretValue":  # the end of a secret's ARN is random
            params = {"SecretId": params["SecretId"].rpartition(":")[2].rpartition("-")[0]}
        if name == "SendMessage":  # moto accepts any id
            assert re.fullmatch("[!-~]{1,128}", params["MessageDeduplicationId"])
        try:
            response = storage.client(service)._make_api_call(name, params)
        except ClientError as error:
            return reply._replace(error=error.response)
        if name == "GetObject":
            response["Body"] = response["Body"].read()
        if name == "Publish":
            self.alerts.append(params)
        return reply._replace(response=response)

    def call_function(self, client, params):
        """A synchronous invoke from outside."""
        assert client.meta.config.retries["total_max_attempts"] == 1, "it might run twice"
        function = params["FunctionName"].removeprefix(f"{self.name}-")
        if function not in self.rights:
            error = {"Error": {"Code": "ResourceNotFoundException"}}
            raise client.exceptions.ResourceNotFoundException(error, "Invoke")
        end = self.invoke(function, json.loads(params["Payload"])).end
        failure = {"FunctionError": "Unhandled"} if end.is_error else {}
        answer = jsonb.encode(end.payload)
        assert max(len(params["Payload"]), len(answer)) <= 6 << 20, "Lambda carries 6 MB at most"
        return {"Payload": io.BytesIO(answer), **failure}

    def cli(self, *arguments):
        return command(*arguments, "--stack", self.name)

    def stored_voltage(self):
        path = '$.Items[*] ? (@.EntityId == 11 || @.EntityId == "11").Attributes.ItemVoltage'
        return self.sql(
            f"SELECT jsonb_path_query_first(data, '{path}') FROM products WHERE id = '1'"
        )[0][0]

    def status(self, unit="gm"):
        return self.cli("status", "--bu", unit, "--json").json[0]

    def subjects(self):
        return [alert["Subject"].removeprefix(f"{self.name} ") for alert in self.alerts]

    # The schedules

    def scheduled(self, name, time=""):
        """The function that a schedule invokes, and its payload."""
        target = self.deployment.one("AWS::Scheduler::Schedule", Name=name)["Target"]
        text = target["Input"].replace("<aws.scheduler.scheduled-time>", time)
        return target["Arn"].rpartition("-")[2], json.loads(text)

    def sweep(self, unit="gm", fault=None):
        return self.invoke(*self.scheduled(f"{unit}-sweep"), fault)

    def night(self, day=1, unit="gm"):
        return self.scheduled(f"{unit}-nightly", f"2026-06-{day:02}T07:00:00Z")

    def nightly(self, day=1, unit="gm", fault=None):
        return self.invoke(*self.night(day, unit), fault)

    # S3

    def put(self, key, *records):
        """Write a file under the landing prefix, and give the event that S3 would send."""
        bucket, path = storage.split(f"{self.landing}/{key}")
        answer = self.s3.put_object(Bucket=bucket, Key=path, Body=lines(*records))
        return self.event(key, answer.get("VersionId"))

    def event(self, key, version):
        bucket, path = storage.split(f"{self.landing}/{key}")
        (record,) = (event := payload("router"))["Records"]
        record["eventTime"] = datetime.now(UTC).isoformat()
        record["s3"]["bucket"]["name"] = bucket
        record["s3"]["object"].update(key=quote_plus(path, safe="/"), versionId=version)
        return event

    def put_sample(self, *folders):
        return [self.put(key, content) for key, content in sample(*folders).items()]

    def route(self, *events):
        for event in events:
            assert self.invoke("router", event).result is None

    def arrive(self, key, *records):
        self.route(self.put(key, *records))
        return self.drain()

    def files(self, folder):
        """Read from moto's store, which is many times as fast as through its API."""
        bucket, prefix = storage.split(f"{folder}/")
        store = s3_backends[ACCOUNT]["aws"]
        keys = [key for key in store.get_bucket(bucket).keys if key.startswith(prefix)]
        found = {key.removeprefix(prefix): store.get_object(bucket, key) for key in keys}
        return {name: stored.value for name, stored in found.items() if stored}

    def blower_folder(self, unit="gm"):
        return self.units[unit]["blower_folder"] or f"{self.output}/{unit}"

    def feed(self, unit="gm"):
        files = self.files(self.blower_folder(unit))
        return {name: content for name, content in files.items() if name.endswith(".csv")}

    def _trigger_blower(self, params):
        """Blower must find one run's whole set, whichever of the two folders it reads."""
        event = json.loads(params["Payload"])
        assert params["InvocationType"] == "Event"
        run_folder = f"s3://{event['bucket']}/{event['prefix']}".removesuffix("/")
        for folder in (run_folder, self.blower_folder(event["business_unit"])):
            files = self.files(folder)
            manifest = json.loads(files["manifest.json"])
            assert manifest["run_id"] == event["run_id"], f"another run's manifest in {folder}"
            for name, listed in manifest["files"].items():
                found = hashlib.sha256(files[name]).hexdigest()
                assert found == listed["sha256"], f"Blower was triggered on a mixed {folder}"
        self.triggers.append(event)

    # SQS

    def queue(self, name):
        return self.deployment.environment("router")["PIMBRIDGE_QUEUE_URL_PREFIX"] + f"{name}.fifo"

    def depth(self, name):
        answer = self.sqs.get_queue_attributes(QueueUrl=self.queue(name), AttributeNames=["All"])
        return int(answer["Attributes"]["ApproximateNumberOfMessages"])

    def receive(self, unit):
        """The loader's event for the next message, if there is one."""
        for message in self.sqs.receive_message(QueueUrl=self.queue(unit)).get("Messages", ()):
            (record,) = (event := payload("loader-queue"))["Records"]
            record.update(body=message["Body"], receiptHandle=message["ReceiptHandle"])
            record.update(eventSourceARN=queue_arn(self.queue(unit)))
            return event
        return None

    def settle(self, unit, event, invocation):
        """Delete a handled message. Let a failed one come back, without the wait."""
        message = {
            "QueueUrl": self.queue(unit),
            "ReceiptHandle": event["Records"][0]["receiptHandle"],
        }
        if invocation.error is None:
            self.sqs.delete_message(**message)
            return
        queue = self.deployment.one("AWS::SQS::Queue", QueueName=f"{self.name}-{unit}.fifo")
        self.waited[unit] += [queue, *invocation.calls("ChangeMessageVisibility")][-1][
            "VisibilityTimeout"
        ]
        self.sqs.change_message_visibility(**message, VisibilityTimeout=0)

    def poll(self, unit="gm", fault=None):
        if event := self.receive(unit):
            self.settle(unit, event, invocation := self.invoke("loader", event, fault))
            return invocation
        return None

    def drain(self, fault=None):
        """The loader's invocations, until every queue is empty."""
        done = []
        for unit in (unit for unit in self.units if unit != "all"):
            while invocation := self.poll(unit, fault):
                done.append(invocation)
        return done


@cache
def sample(*folders):
    """The sample export's files by key: all, or those under these folders."""
    found = {path.relative_to(SAMPLE).as_posix(): path for path in sorted(SAMPLE.rglob("*.json*"))}
    return {key: path.read_bytes() for key, path in found.items() if key.startswith(folders or "")}
