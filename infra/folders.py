"""A place in S3, in the forms that settings and policies need."""

from dataclasses import dataclass

from aws_cdk import Aws


@dataclass(frozen=True)
class Folder:
    bucket: str
    prefix: str = ""  # empty, or ending in a slash, so that gm/ never matches gm2/

    @staticmethod
    def parse(uri: str) -> "Folder":
        bucket, _, path = uri.removeprefix("s3://").partition("/")
        return Folder(bucket) / path if path else Folder(bucket)

    @staticmethod
    def own(name: str, role: str) -> "Folder":
        """The root of a bucket that the data stack creates."""
        return Folder(f"{name}-{role}-{Aws.ACCOUNT_ID}-{Aws.REGION}")

    def __truediv__(self, path: str) -> "Folder":
        return Folder(self.bucket, f"{self.prefix}{path.rstrip('/')}/")

    def __str__(self) -> str:
        return self.uri.replace(Aws.ACCOUNT_ID, "<account>").replace(Aws.REGION, "<region>")

    @property
    def uri(self) -> str:
        return f"s3://{self.bucket}/{self.prefix}".rstrip("/")

    @property
    def bucket_arn(self) -> str:
        return f"arn:{Aws.PARTITION}:s3:::{self.bucket}"

    @property
    def objects_arn(self) -> str:
        return f"{self.bucket_arn}/{self.prefix}*"

    def overlaps(self, other: "Folder") -> bool:
        nested = self.prefix.startswith(other.prefix) or other.prefix.startswith(self.prefix)
        return self.bucket == other.bucket and nested
