"""RDS PostgreSQL, and a secret for each of the three users that connect to it."""

import json

from aws_cdk import Duration
from aws_cdk import aws_ec2 as ec2
from aws_cdk import aws_rds as rds
from aws_cdk import aws_secretsmanager as secretsmanager
from constructs import Construct

from infra.nag import acknowledge
from infra.network import Network

DATABASE = "pimbridge"
PORT = 5432


class Database(Construct):
    def __init__(self, scope: Construct, name: str, network: Network) -> None:
        super().__init__(scope, "Database")
        # One for each function. The admin's is the master user. `migrate` creates the other two.
        self.secrets = {
            user: user_secret(self, name, user) for user in ("admin", "loader", "generator")
        }
        group = ec2.SecurityGroup(self, "Group", vpc=network.vpc, allow_all_outbound=False)
        group.connections.allow_from(network.clients, ec2.Port.tcp(PORT), "PostgreSQL")
        self.instance = rds.DatabaseInstance(
            self,
            "Instance",
            # The major version alone, so that RDS's minor upgrades never contradict the template.
            engine=rds.DatabaseInstanceEngine.postgres(version=rds.PostgresEngineVersion.VER_17),
            instance_type=ec2.InstanceType("t3.medium"),
            database_name=DATABASE,
            credentials=rds.Credentials.from_password(
                "pimbridge_admin", self.secrets["admin"].secret_value_from_json("password")
            ),
            parameters={"rds.force_ssl": "1"},
            vpc=network.vpc,
            vpc_subnets=network.subnets,
            security_groups=[group],
            port=PORT,
            publicly_accessible=False,
            storage_type=rds.StorageType.GP3,
            allocated_storage=100,
            max_allocated_storage=500,
            storage_encrypted=True,
            backup_retention=Duration.days(14),
            delete_automated_backups=False,
            deletion_protection=True,
            # UTC. Left to RDS, maintenance may fall on the nightly runs.
            preferred_backup_window="17:00-17:30",
            preferred_maintenance_window="sun:18:00-sun:19:00",
        )
        acknowledge(self, "RDS3", "Files wait in S3 during an outage; a standby doubles the cost.")
        acknowledge(self, "RDS11", "One security group can reach the port, whatever its number.")
        acknowledge(self, "SMG4", "The passwords work only inside the VPC, and rotate by hand.")


def user_secret(scope: Construct, name: str, user: str) -> secretsmanager.Secret:
    return secretsmanager.Secret(
        scope,
        f"{user}Secret",
        secret_name=f"{name}/database/{user}",
        generate_secret_string=secretsmanager.SecretStringGenerator(
            secret_string_template=json.dumps({"username": f"pimbridge_{user}"}),
            generate_string_key="password",
            exclude_punctuation=True,
        ),
    )
