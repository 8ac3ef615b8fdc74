"""Acknowledging a cdk-nag finding, next to the code that causes it."""

from aws_cdk import Acknowledgment, Aws, Validations
from constructs import IConstruct


def acknowledge(scope: IConstruct, rule: str, reason: str) -> None:
    # A finding's id has the names of pseudo parameters, where our strings have CDK tokens.
    rule = rule.replace(Aws.PARTITION, "<AWS::Partition>")
    rule = rule.replace(Aws.ACCOUNT_ID, "<AWS::AccountId>").replace(Aws.REGION, "<AWS::Region>")
    # Without the plugin's name in front, an id with a space in its S3 prefix never matches.
    id = f"AwsSolutions::AwsSolutions-{rule}"
    Validations.of(scope).acknowledge(Acknowledgment(id=id, reason=reason))


def acknowledge_managed_policy(scope: IConstruct, policy: str, reason: str) -> None:
    acknowledge(scope, f"IAM4[Policy::arn:{Aws.PARTITION}:iam::aws:policy/{policy}]", reason)
