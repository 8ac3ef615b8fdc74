"""Runs admin's `migrate` during a deploy, and fails the deploy with it.

CDK's Trigger sends no payload, and AwsCustomResource treats a function's error as success.
"""

from pathlib import Path

from aws_cdk import Aws, CustomResource, Duration
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra.functions import TIMEOUT_SECONDS, Function


class Migration(Construct):
    def __init__(
        self, scope: Construct, name: str, admin: lambda_.IFunction, inputs: list[str]
    ) -> None:
        """`migrate` runs again whenever one of `inputs` changes."""
        super().__init__(scope, "Migration")
        code = lambda_.Code.from_inline(Path(__file__).with_name("migration_hook.py").read_text())
        hook = Function(self, f"{name}-migration-hook", code, handler="index.handler")
        for action, arn in [
            ("lambda:InvokeFunction", admin.function_arn),
            ("cloudformation:DescribeStacks", Aws.STACK_ID),
        ]:
            hook.add_to_role_policy(iam.PolicyStatement(actions=[action], resources=[arn]))
        self.done = CustomResource(
            self,
            "Run",
            resource_type="Custom::Migration",
            service_token=hook.function_arn,
            service_timeout=Duration.seconds(TIMEOUT_SECONDS + 60),
            properties={"Function": admin.function_arn, "Inputs": inputs},
        )
