"""The five functions, shared by all units: their sizes and settings. grants.py has their rights."""

from pathlib import Path

from aws_cdk import Aws, Duration, RemovalPolicy, Size
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_logs as logs
from aws_cdk import aws_secretsmanager as secretsmanager
from constructs import Construct

from infra.alerts import NAMESPACE, Alerts
from infra.config import Config
from infra.data_stack import DataStack
from infra.database import DATABASE, PORT
from infra.layers import Layers
from infra.nag import acknowledge

TIMEOUT_SECONDS = 900
# A run renders in two processes, and Lambda gives CPU in proportion to memory. 3,008 MB, which
# is 1.7 cores, is the most that a new account may be allowed.
MEMORY_MB = {"router": 256, "loader": 2048, "generator": 3008, "admin": 3008, "monitor": 256}
# A run spools about its own size, 7 GB at a million products. 10 GiB is Lambda's most.
DISK_GB = {"generator": 10, "admin": 10}


class Function(lambda_.Function):
    """A function with a log group of its own, and a role that starts with no other right."""

    def __init__(
        self,
        scope: Construct,
        name: str,
        code: lambda_.Code,
        *,
        handler: str = "handler.handler",
        seconds: int = TIMEOUT_SECONDS,
        memory_mb: int = 256,
        disk_gb: int | None = None,
        data: DataStack | None = None,
    ) -> None:
        log_group = logs.LogGroup(
            scope,
            "Logs",
            log_group_name=f"/aws/lambda/{name}",
            retention=logs.RetentionDays.THREE_MONTHS,
            removal_policy=RemovalPolicy.DESTROY,  # a kept group would block the next deploy
        )
        role = iam.Role(scope, "Role", assumed_by=iam.ServicePrincipal("lambda.amazonaws.com"))
        log_group.grant_write(role)
        super().__init__(
            scope,
            "Function",
            function_name=name,
            code=code,
            handler=handler,
            runtime=lambda_.Runtime.PYTHON_3_13,
            architecture=lambda_.Architecture.ARM_64,
            timeout=Duration.seconds(seconds),
            memory_size=memory_mb,
            ephemeral_storage_size=Size.gibibytes(disk_gb) if disk_gb else None,
            role=role,
            log_group=log_group,
            vpc=data.network.vpc if data else None,
            vpc_subnets=data.network.subnets if data else None,
            security_groups=[data.network.clients] if data else None,
        )
        self.execution_role = role
        acknowledge(self, "L1", "The layer's wheels are built for Python 3.13.")


class Functions(Construct):
    def __init__(
        self,
        scope: Construct,
        config: Config,
        data: DataStack,
        layers: Layers,
        alerts: Alerts,
        source: Path,
    ) -> None:
        super().__init__(scope, "Functions")
        self.by_name: dict[str, Function] = {}
        for name, memory_mb in MEMORY_MB.items():
            uses_database = name in data.database.secrets
            function = self.by_name[name] = Function(
                Construct(self, name),
                f"{config.name}-{name}",
                lambda_.Code.from_asset(str(source / name), exclude=["__pycache__"]),
                seconds=TIMEOUT_SECONDS if uses_database else 60,
                memory_mb=memory_mb,
                disk_gb=DISK_GB.get(name),
                data=data if uses_database else None,
            )
            function.add_layers(layers.code, layers.units, *([layers.ca] if uses_database else []))
            secret = data.database.secrets.get(name)
            for key, value in environment(config, data, alerts, secret).items():
                function.add_environment(key, value)
            # Lambda must never repeat an operator's command by itself.
            alerts.catch_failures(function, retries=0 if name == "admin" else 2)
        self.router, self.loader = self.by_name["router"], self.by_name["loader"]
        self.generator, self.admin = self.by_name["generator"], self.by_name["admin"]
        self.monitor = self.by_name["monitor"]
        arns = [data.database.secrets[user].secret_arn for user in ("loader", "generator")]
        self.admin.add_environment("PIMBRIDGE_ROLE_SECRET_ARNS", ",".join(arns))


def environment(
    config: Config, data: DataStack, alerts: Alerts, secret: secretsmanager.ISecret | None
) -> dict[str, str]:
    """`secret` is the login of a function that uses the database."""
    queues = f"https://sqs.{Aws.REGION}.{Aws.URL_SUFFIX}/{Aws.ACCOUNT_ID}/{config.name}-"
    variables = {
        "PIMBRIDGE_NAME": config.name,
        "PIMBRIDGE_UNITS_FILE": "/opt/units.json",
        "PIMBRIDGE_LANDING": config.landing_folder.uri,
        "PIMBRIDGE_OUTPUT": config.output_folder.uri,
        "PIMBRIDGE_QUEUE_URL_PREFIX": queues,
        "PIMBRIDGE_TOPIC_ARN": alerts.topic.topic_arn,
        "POWERTOOLS_SERVICE_NAME": config.name,
        "POWERTOOLS_METRICS_NAMESPACE": NAMESPACE,
    }
    if secret:
        variables |= {
            "PIMBRIDGE_DB_SECRET_ARN": secret.secret_arn,
            "PGHOST": data.database.instance.db_instance_endpoint_address,
            "PGPORT": str(PORT),
            "PGDATABASE": DATABASE,
            "PGSSLMODE": "verify-full",
            "PGSSLROOTCERT": "/opt/rds-ca.pem",
        }
    return variables
