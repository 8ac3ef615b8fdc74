"""What the measurements run on: a PostgreSQL, a moto server, and a process for each thing timed."""

import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import boto3
from psycopg2.extensions import make_dsn, parse_dsn

from pimbridge import database, schema
from pimbridge.targets import postgres

ENVIRONMENT = {
    "PATH": os.environ["PATH"],
    "AWS_ACCESS_KEY_ID": "benchmark",
    "AWS_SECRET_ACCESS_KEY": "benchmark",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
}
PIMBRIDGE = Path(sys.executable).with_name("pimbridge")
WATCH = (sys.executable, "-m", "tests.benchmarks.watch")


class Cost(NamedTuple):
    seconds: float
    megabytes: float | None = None  # the peak, with the process's children but not PostgreSQL
    moto_seconds: float | None = None  # of processor time, which real S3 would not take from us


def _cost(output):
    return Cost(*map(float, output.split()[-2:]))


def timed(*command, codes=(0,)):
    done = subprocess.run(
        [*WATCH, *map(str, command)], env=ENVIRONMENT, input="", capture_output=True, text=True
    )
    if done.returncode not in codes or "Traceback" in done.stderr:
        raise RuntimeError(f"{command} failed:\n{done.stderr}")
    return _cost(done.stdout)


class Function:
    def __init__(self, name, environment):
        command = [*WATCH, sys.executable, "-m", "tests.benchmarks.invoke", name]
        self.process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self.import_seconds = float(self.process.stdout.readline())

    def __call__(self, event, may_refuse=False):
        print(json.dumps(event), file=self.process.stdin)
        seconds, refusal = json.loads(self.process.stdout.readline())
        if refusal and not may_refuse:
            raise RuntimeError(refusal)
        return seconds

    def close(self):
        """The peak memory."""
        return _cost(self.process.communicate()[0]).megabytes


class Bench:
    """One database, which both the command and the handlers use."""

    def __init__(self, dsn, folder, endpoint, moto_pid):
        self.moto_pid = moto_pid
        self.dsn, self.folder, self.export, self.out = (
            dsn,
            folder,
            folder / "export",
            folder / "out",
        )
        with database.connect(dsn) as db:
            schema.migrate(db, "gm").script("UPDATE unit_state SET is_live = true")
        login = parse_dsn(dsn)
        name = login["dbname"]
        session = boto3.Session("benchmark", "benchmark", region_name="us-east-1")
        self.s3, secrets, sns = (
            session.client(s, endpoint_url=endpoint) for s in ("s3", "secretsmanager", "sns")
        )
        self.bucket = self.s3.create_bucket(Bucket=name) and name
        self.s3.put_bucket_versioning(Bucket=name, VersioningConfiguration={"Status": "Enabled"})
        self.s3.create_bucket(Bucket=f"{name}-out")
        secret = json.dumps({"username": login["user"], "password": ""})
        folder.mkdir()
        (folder / "units.json").write_text('{"gm": {"aliases": ["GEM"]}}')
        self.environment = ENVIRONMENT | {
            "AWS_ENDPOINT_URL": endpoint,
            "PGHOST": login["host"],
            "PGDATABASE": name,
            "PIMBRIDGE_NAME": name,
            "PIMBRIDGE_UNITS_FILE": str(folder / "units.json"),
            "PIMBRIDGE_LANDING": f"s3://{name}/in",
            "PIMBRIDGE_OUTPUT": f"s3://{name}-out/out",
            "PIMBRIDGE_TOPIC_ARN": sns.create_topic(Name=name)["TopicArn"],
            "PIMBRIDGE_DB_SECRET_ARN": secrets.create_secret(Name=name, SecretString=secret)["ARN"],
            "POWERTOOLS_METRICS_NAMESPACE": name,
        }

    def sql(self, statement):
        with database.connect(self.dsn) as db:
            cursor = db.use("gm").script(statement)
            return cursor.fetchall() if cursor.description else None

    def settle(self):
        """What a quiet hour does, so that no measurement pays for the one before."""
        self.sql("VACUUM ANALYZE")
        self.sql("CHECKPOINT")
        os.sync()

    def moto_seconds(self):
        """The processor time that moto has used. Without /proc, none is known."""
        with suppress(OSError):
            fields = Path(f"/proc/{self.moto_pid}/stat").read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return 0

    def megabytes(self):
        tables = "pg_class WHERE relkind = 'r' AND relnamespace = 'inriver_gm'::regnamespace"
        return self.sql(f"SELECT sum(pg_total_relation_size(oid))::float FROM {tables}")[0][0] / 1e6

    def command(self, *arguments, **options):
        return timed(PIMBRIDGE, *arguments, "--dsn", self.dsn, **options)

    def peer(self, words, source, check):
        """`words` are the peer's module and its first arguments."""
        self.settle()
        scratch = self.folder / "peer"
        scratch.mkdir()
        module = ("-m", f"tests.benchmarks.{words[0]}")
        cost = timed(sys.executable, *module, *words[1:], self.dsn, source, scratch)
        if check:
            check(scratch)
        self.sql(
            "DROP TABLE IF EXISTS public.peer;"
            "DROP SCHEMA IF EXISTS peer, dlt_peer, dlt_peer_staging CASCADE"
        )
        shutil.rmtree(scratch)
        return cost

    def function(self, name):
        return Function(name, self.environment)

    def warm_loader(self):
        loader = self.function("loader")
        loader(self.upload(os.devnull, f"GEM/PRODUCT/empty_{time.time_ns()}.jsonl"))
        return loader

    def upload(self, path, key):
        """The loader's event for a file, once that is in the bucket."""
        self.s3.upload_file(str(path), self.bucket, f"in/{key}")
        version = self.s3.head_object(Bucket=self.bucket, Key=f"in/{key}")["VersionId"]
        body = {"unit": "gm", "key": key, "version": version, "time": datetime.now(UTC).isoformat()}
        return {"Records": [{"body": json.dumps(body), "receiptHandle": ""}]}

    def delete_upload(self, event):
        """moto copies every object in a bucket for each listing, which soon fills the disk."""
        body = json.loads(event["Records"][0]["body"])
        self.s3.delete_object(
            Bucket=self.bucket, Key=f"in/{body['key']}", VersionId=body["version"]
        )


@contextmanager
def benches(folder):
    """Gives a function that makes a Bench on an empty database."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        dsn = stack.enter_context(postgres.running(folder / "postgres"))
        command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", str(port)]
        moto = stack.enter_context(
            subprocess.Popen(
                command, env=ENVIRONMENT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
        )
        stack.callback(moto.terminate)
        numbers = itertools.count()

        def make():
            name = f"bench{next(numbers)}"
            with database.connect(dsn) as db:
                db.script(f"CREATE DATABASE {name}")
            return Bench(
                make_dsn(dsn, dbname=name), folder / name, f"http://127.0.0.1:{port}", moto.pid
            )

        time.sleep(2)  # boto3 retries if moto needs longer
        yield make
