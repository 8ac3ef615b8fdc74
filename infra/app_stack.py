"""The stack that can be deleted and deployed again: functions, queues, schedules and alarms."""

from urllib.parse import quote_plus

from aws_cdk import App, FileSystem, Stack
from aws_cdk import aws_s3 as s3
from aws_cdk import aws_s3_notifications as notifications
from constructs import Construct

from infra import alarms
from infra.alerts import Alerts
from infra.artifacts import Artifacts
from infra.config import Config
from infra.dashboard import Dashboard
from infra.data_stack import DataStack
from infra.folders import Folder
from infra.functions import Function, Functions
from infra.grants import grant
from infra.layers import Layers
from infra.migration import Migration
from infra.nag import acknowledge_managed_policy
from infra.network import FUNCTION_APIS, TUNNEL_APIS, Endpoints
from infra.schedules import Schedules
from infra.tunnel import Tunnel
from infra.units import Intake, NightlyRun
from infra.warehouse import Warehouse


class AppStack(Stack):
    def __init__(self, app: App, config: Config, data: DataStack, files: Artifacts) -> None:
        super().__init__(app, f"{config.name}-app")
        alerts = Alerts(self, config)
        alarms.watch_deployment(alerts, data.database.instance)
        layers = Layers(self, config, files)
        functions = Functions(self, config, data, layers, alerts, files.functions)
        schedules = Schedules(self, config.name, alerts.failures)
        schedules.add(self, "monitor", functions.monitor, {}, "0 13 * * ? *")
        # Lambda deactivates a function in a VPC after 14 idle days, and its next call fails.
        describe = {"command": "describe"}
        schedules.add(self, "keep-admin-active", functions.admin, describe, "0 13 * * ? *")

        intakes: dict[str, Intake] = {}
        triggers: list[Construct] = []
        for code, target in config.targets.items():
            scope = Construct(self, f"Unit-{code}")
            nightly = NightlyRun(scope, code, target, functions.generator, schedules, alerts)
            triggers.append(nightly.trigger)
            if code in config.units:
                intake = Intake(scope, config.name, code, functions.loader, schedules, alerts)
                intakes[code] = intake
                triggers += intake.triggers
        queues = [intake.queue for intake in intakes.values()]
        grant(functions, config, data.database, alerts.topic, queues)
        self._notify(config.landing_folder, functions.router)
        Dashboard(self, config, alerts, functions, intakes, data.database.instance)

        inputs = [
            layers.code.layer_version_arn,
            layers.units.layer_version_arn,
            FileSystem.fingerprint(str(files.functions / "admin"), exclude=["__pycache__"]),
            data.database.instance.db_instance_endpoint_address,
            config.landing_folder.uri,
        ]
        if config.warehouse:
            warehouse = Warehouse(self, config, data, files, layers, functions, schedules, alerts)
            inputs += warehouse.secret_arns
            triggers += warehouse.triggers
        migrated = Migration(self, config.name, functions.admin, inputs).done
        # Neither new code nor a new unit's first event may meet a schema that is not ready.
        for construct in (functions.loader, functions.generator, *triggers):
            construct.node.add_dependency(migrated)

        if not config.vpc:
            apis = FUNCTION_APIS + (TUNNEL_APIS if config.tunnel else [])
            migrated.node.add_dependency(Endpoints(self, data.network, apis))
        if config.tunnel:
            Tunnel(self, data.network)

    def _notify(self, landing: Folder, router: Function) -> None:
        # By name even when it is ours: the real bucket would make the stacks depend on each
        # other. CDK leaves the other notifications of a bucket named this way in place.
        bucket = s3.Bucket.from_bucket_name(self, "Landing", landing.bucket)
        prefix = quote_plus(landing.prefix, safe="/")  # S3 matches the key in its URL-encoded form
        bucket.add_event_notification(
            s3.EventType.OBJECT_CREATED,
            notifications.LambdaDestination(router),
            *([s3.NotificationKeyFilter(prefix=prefix)] if prefix else []),
        )
        helper = next(c for c in self.node.children if c.node.id.startswith("BucketNotifications"))
        acknowledge_managed_policy(
            helper, "service-role/AWSLambdaBasicExecutionRole", "CDK's own helper, for its logs."
        )
