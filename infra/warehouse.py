"""All that `"warehouse": true` adds: a function with dbt, its schedules, and two database users."""

import zlib

from aws_cdk import aws_lambda as lambda_
from constructs import Construct

from infra import grants
from infra.alerts import Alerts
from infra.artifacts import Artifacts
from infra.config import Config
from infra.data_stack import DataStack
from infra.database import user_secret
from infra.functions import DISK_GB, MEMORY_MB, Function, Functions, environment
from infra.layers import Layers
from infra.nag import acknowledge
from infra.schedules import Schedules


class Warehouse(Construct):
    def __init__(
        self,
        scope: Construct,
        config: Config,
        data: DataStack,
        files: Artifacts,
        layers: Layers,
        functions: Functions,
        schedules: Schedules,
        alerts: Alerts,
    ) -> None:
        super().__init__(scope, "Warehouse")
        own, analyst = (user_secret(self, config.name, user) for user in ("warehouse", "analyst"))
        acknowledge(self, "SMG4", "The passwords work only inside the VPC, and rotate by hand.")
        self.secret_arns = [own.secret_arn, analyst.secret_arn]

        # It may have to render the catalog as a run does, so it is of the generator's size.
        function = self.function = Function(
            Construct(self, "warehouse"),
            f"{config.name}-warehouse",
            lambda_.Code.from_asset(str(files.functions / "warehouse"), exclude=["__pycache__"]),
            memory_mb=MEMORY_MB["generator"],
            disk_gb=DISK_GB["generator"],
            data=data,
        )
        dbt = lambda_.LayerVersion(
            self,
            "dbt",
            layer_version_name=f"{config.name}-dbt",
            code=lambda_.Code.from_asset(str(files.dbt_layer)),
        )
        function.add_layers(dbt, layers.code, layers.units, layers.ca)
        for key, value in environment(config, data, alerts, own).items():
            function.add_environment(key, value)
        alerts.catch_failures(function, retries=0)  # the next hour's build is the retry
        grants.grant_warehouse(function, functions, config, alerts.topic, own, analyst)

        for caller in (functions.generator, functions.admin):
            caller.add_environment("PIMBRIDGE_WAREHOUSE_FUNCTION", function.function_arn)
        functions.admin.add_environment(
            "PIMBRIDGE_WAREHOUSE_SECRET_ARNS", " ".join(self.secret_arns)
        )

        # Spread over the hour, since all units share two database cores.
        self.triggers = [
            schedules.add(
                Construct(self, f"Unit-{unit}"),
                f"{unit}-warehouse",
                function,
                {"command": "warehouse_build", "business_unit": unit},
                f"{zlib.crc32(unit.encode()) % 60} * * * ? *",
            )
            for unit in config.units
        ]
