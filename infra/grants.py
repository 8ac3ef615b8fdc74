"""Every AWS call that the handlers may make.

Each action is named, because CDK's grant methods give whole families such as s3:GetObject*.
Besides these, each function may write its logs and send to the queue of failed invocations.
"""

from collections.abc import Mapping, Sequence

from aws_cdk import Aws
from aws_cdk import aws_iam as iam
from aws_cdk import aws_secretsmanager as secretsmanager
from aws_cdk import aws_sns as sns
from aws_cdk import aws_sqs as sqs

from infra.config import Config
from infra.database import Database
from infra.functions import Function, Functions
from infra.nag import acknowledge

WRITE = ["s3:PutObject", "s3:AbortMultipartUpload", "s3:DeleteObject"]
CONSUME = [
    "sqs:ReceiveMessage",
    "sqs:DeleteMessage",
    "sqs:GetQueueAttributes",
    "sqs:ChangeMessageVisibility",
]
NETWORK_INTERFACES = [
    "ec2:CreateNetworkInterface",
    "ec2:DeleteNetworkInterface",
    "ec2:DescribeNetworkInterfaces",
    "ec2:DescribeSubnets",
    "ec2:AssignPrivateIpAddresses",
    "ec2:UnassignPrivateIpAddresses",
]


def grant(
    functions: Functions,
    config: Config,
    database: Database,
    topic: sns.ITopic,
    queues: Sequence[sqs.IQueue],
) -> None:
    loader, generator, admin = functions.loader, functions.generator, functions.admin
    queue_arns = [queue.queue_arn for queue in queues]

    _allow(functions.router, ["sqs:SendMessage"], queue_arns)

    _allow(loader, CONSUME, queue_arns)
    _read_landing(loader, config)

    _publish(generator, config)

    _read_landing(admin, config)
    _publish(admin, config)
    _allow(admin, ["s3:GetBucketVersioning"], [config.landing_folder.bucket_arn])
    _allow(
        admin,
        ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"],
        [config.staging_folder.objects_arn],
    )
    role_secrets = [database.secrets[user].secret_arn for user in ("loader", "generator")]
    _allow(admin, ["secretsmanager:GetSecretValue"], role_secrets)

    _list_landing(functions.monitor, config)
    # A search by prefix is authorized against all alarms, not against those that it finds.
    alarms = f"arn:{Aws.PARTITION}:cloudwatch:{Aws.REGION}:{Aws.ACCOUNT_ID}:alarm:*"
    _allow(functions.monitor, ["cloudwatch:DescribeAlarms"], [alarms])

    for function in (loader, generator, admin, functions.monitor):
        _allow(function, ["sns:Publish"], [topic.topic_arn])
    for name, secret in database.secrets.items():
        _work_in_the_vpc(functions.by_name[name], config, secret)


def grant_warehouse(
    function: Function,
    functions: Functions,
    config: Config,
    topic: sns.ITopic,
    secret: secretsmanager.ISecret,
    analyst_secret: secretsmanager.ISecret,
) -> None:
    _work_in_the_vpc(function, config, secret)
    _allow(function, ["sns:Publish"], [topic.topic_arn])
    _allow(function, ["s3:PutObject"], [config.staging_folder.objects_arn])  # for a large answer
    for caller in (functions.generator, functions.admin):
        _allow(caller, ["lambda:InvokeFunction"], [function.function_arn])
    logins = [secret.secret_arn, analyst_secret.secret_arn]
    _allow(functions.admin, ["secretsmanager:GetSecretValue"], logins)


def _work_in_the_vpc(function: Function, config: Config, secret: secretsmanager.ISecret) -> None:
    _allow(function, ["secretsmanager:GetSecretValue"], [secret.secret_arn])
    _allow(function, NETWORK_INTERFACES, ["*"])  # Lambda's own calls, to join the VPC
    through_s3 = {"StringEquals": {"kms:ViaService": f"s3.{Aws.REGION}.amazonaws.com"}}
    _allow(function, ["kms:Decrypt", "kms:GenerateDataKey"], config.kms_keys, through_s3)


def _list_landing(function: Function, config: Config) -> None:
    landing = config.landing_folder
    inside = {"StringLike": {"s3:prefix": f"{landing.prefix}*"}} if landing.prefix else None
    _allow(function, ["s3:ListBucketVersions"], [landing.bucket_arn], inside)


def _read_landing(function: Function, config: Config) -> None:
    _list_landing(function, config)
    _allow(function, ["s3:GetObjectVersion"], [config.landing_folder.objects_arn])


def _publish(function: Function, config: Config) -> None:
    runs = config.runs_folder
    # The whole bucket, or S3 may answer 403 rather than 404 for a key that is not there.
    _allow(function, ["s3:ListBucket"], [runs.bucket_arn])
    # A run is checked against what Blower's folder holds, so that is read as well as written.
    folders = [config.blower_folder(code) for code in config.targets]
    _allow(function, ["s3:GetObject", *WRITE], [f.objects_arn for f in (runs, *folders)])
    for folder in folders:
        if folder.bucket_arn != runs.bucket_arn:
            inside = {"StringLike": {"s3:prefix": f"{folder.prefix}*"}}
            _allow(function, ["s3:ListBucket"], [folder.bucket_arn], inside)
    blowers = {t.blower_function for t in config.targets.values() if t.blower_function}
    _allow(function, ["lambda:InvokeFunction"], sorted(blowers))


def _allow(
    function: Function,
    actions: Sequence[str],
    resources: Sequence[str],
    conditions: Mapping[str, object] | None = None,
) -> None:
    if not resources:
        return
    statement = iam.PolicyStatement(actions=actions, resources=resources, conditions=conditions)
    function.add_to_role_policy(statement)
    for resource in resources:
        if resource.endswith("*"):
            reason = "Object keys, network interfaces and alarm searches cannot be named ahead."
            acknowledge(function.execution_role, f"IAM5[Resource::{resource}]", reason)
