"""The alert topic, and the alarms and failed invocations that report to it."""

from aws_cdk import Aws, Duration
from aws_cdk import aws_cloudwatch as cloudwatch
from aws_cdk import aws_cloudwatch_actions as actions
from aws_cdk import aws_iam as iam
from aws_cdk import aws_lambda as lambda_
from aws_cdk import aws_sns as sns
from aws_cdk import aws_sns_subscriptions as subscriptions
from aws_cdk import aws_sqs as sqs
from constructs import Construct

from infra.config import Config
from infra.nag import acknowledge

NAMESPACE = "pimbridge"


class Alerts(Construct):
    def __init__(self, scope: Construct, config: Config) -> None:
        super().__init__(scope, "Alerts")
        self._name = config.name
        self.alarms: list[cloudwatch.Alarm] = []
        # Not encrypted: CloudWatch cannot publish to a topic under the AWS-managed key.
        self.topic = sns.Topic(self, "Topic", topic_name=f"{config.name}-alerts", enforce_ssl=True)
        # enforce_ssl replaces the default policy, which is what let alarms publish.
        self.topic.add_to_resource_policy(
            iam.PolicyStatement(
                principals=[iam.ServicePrincipal("cloudwatch.amazonaws.com")],
                actions=["sns:Publish"],
                resources=[self.topic.topic_arn],
                conditions={"StringEquals": {"aws:SourceAccount": Aws.ACCOUNT_ID}},
            )
        )
        for address in sorted(set(config.alert_emails)):
            self.topic.add_subscription(subscriptions.EmailSubscription(address))
        # Failures collect under one alarm. Sent to the topic, each failed sweep would be a mail.
        self.failures = sqs.Queue(
            self,
            "Failures",
            queue_name=f"{config.name}-failed-invocations",
            retention_period=Duration.days(14),
            encryption=sqs.QueueEncryption.SQS_MANAGED,
            enforce_ssl=True,
        )
        acknowledge(self.failures, "SQS3", "This is itself a queue of dead letters.")

    def catch_failures(self, function: lambda_.Function, retries: int) -> None:
        """Keep each asynchronous invocation that Lambda gives up on."""
        function.add_to_role_policy(
            iam.PolicyStatement(actions=["sqs:SendMessage"], resources=[self.failures.queue_arn])
        )
        lambda_.CfnEventInvokeConfig(
            function,
            "OnFailure",
            function_name=function.function_name,
            qualifier="$LATEST",
            maximum_retry_attempts=retries,
            maximum_event_age_in_seconds=2 * 3600,
            destination_config=lambda_.CfnEventInvokeConfig.DestinationConfigProperty(
                on_failure=lambda_.CfnEventInvokeConfig.OnFailureProperty(
                    destination=self.failures.queue_arn
                )
            ),
        )

    def metric(self, name: str, period: Duration, unit: str | None = None) -> cloudwatch.Metric:
        """One of the counts that the handlers log."""
        return cloudwatch.Metric(
            namespace=NAMESPACE,
            metric_name=name,
            dimensions_map={"service": self._name, **({"unit": unit} if unit else {})},
            statistic="Sum",
            period=period,
        )

    def alarm(
        self,
        scope: Construct,
        anchor: str,
        problem: str,
        metric: cloudwatch.IMetric,
        *,
        unit: str | None = None,
        threshold: float = 1,
        below: bool = False,
        periods: int = 1,
    ) -> cloudwatch.Alarm:
        """Mail once, on entering ALARM. The monitor finds it by its name and repeats it daily."""
        compare, missing = cloudwatch.ComparisonOperator, cloudwatch.TreatMissingData
        alarm = cloudwatch.Alarm(
            scope,
            anchor,
            alarm_name="-".join(filter(None, [self._name, unit, anchor])),
            alarm_description=f"{problem} See docs/runbook.md#{anchor}",
            metric=metric,
            threshold=threshold,
            evaluation_periods=periods,
            comparison_operator=(
                compare.LESS_THAN_THRESHOLD if below else compare.GREATER_THAN_OR_EQUAL_TO_THRESHOLD
            ),
            # For an alarm on a value that is too low, missing data is a breach too.
            treat_missing_data=missing.BREACHING if below else missing.NOT_BREACHING,
        )
        alarm.add_alarm_action(actions.SnsAction(self.topic))
        self.alarms.append(alarm)
        return alarm
