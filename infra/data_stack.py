"""The stack that holds state: the buckets, the database and the network that holds it."""

from aws_cdk import App, CfnOutput, CfnResource, Duration, RemovalPolicies, RemovalPolicy, Stack
from aws_cdk import aws_s3 as s3

from infra.config import Config
from infra.database import Database
from infra.folders import Folder
from infra.nag import acknowledge
from infra.network import Network


class DataStack(Stack):
    def __init__(self, app: App, config: Config) -> None:
        # No termination protection: the CDK could not replace the stack after a failed first
        # deploy. The removal policy below is what keeps the data.
        super().__init__(app, f"{config.name}-data")
        self.network = Network(self, config.vpc)
        self.database = Database(self, config.name, self.network)
        if not config.landing:
            self._bucket("Landing", config.landing_folder)
        if not config.output:
            output = self._bucket("Output", config.output_folder)
            # The generator deletes old runs itself, which leaves versions and markers behind.
            output.add_lifecycle_rule(
                noncurrent_version_expiration=Duration.days(7), expired_object_delete_marker=True
            )
            output.add_lifecycle_rule(
                prefix=config.staging_folder.prefix, expiration=Duration.days(3)
            )
        # The database is made last. Its deletion protection would block the rollback of a first
        # deploy in which something else failed.
        instance = self.database.instance.node.default_child
        assert isinstance(instance, CfnResource)
        for resource in self.node.find_all():
            if isinstance(resource, CfnResource) and resource is not instance:
                instance.node.add_dependency(resource)
        # A kept database is of no use without its subnets, groups and secrets, so keep them all.
        RemovalPolicies.of(self).apply(RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE)
        CfnOutput(self, "LandingFolder", value=config.landing_folder.uri)
        CfnOutput(self, "OutputFolder", value=config.output_folder.uri)
        CfnOutput(self, "DatabaseHost", value=self.database.instance.db_instance_endpoint_address)
        CfnOutput(self, "DatabaseInstance", value=self.database.instance.instance_identifier)

    def _bucket(self, id: str, folder: Folder) -> s3.Bucket:
        bucket = s3.Bucket(
            self,
            id,
            bucket_name=folder.bucket,
            versioned=True,
            encryption=s3.BucketEncryption.S3_MANAGED,
            block_public_access=s3.BlockPublicAccess.BLOCK_ALL,
            enforce_ssl=True,
        )
        bucket.add_lifecycle_rule(abort_incomplete_multipart_upload_after=Duration.days(2))
        acknowledge(bucket, "S1", "Versions, the ledger and the manifests record every write.")
        return bucket
