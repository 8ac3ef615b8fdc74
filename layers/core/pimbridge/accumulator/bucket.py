"""An export in a versioned S3 bucket."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pimbridge import storage
from pimbridge.errors import UsageError
from pimbridge.inriver import names
from pimbridge.inriver.names import Version


def require_versioning(root: str) -> None:
    bucket, _ = storage.split(root)
    if storage.client("s3").get_bucket_versioning(Bucket=bucket).get("Status") != "Enabled":
        raise UsageError(
            f"The bucket {bucket} is not versioned, so an overwritten delivery would be lost. "
            "Turn versioning on."
        )


def _pages(root: str, prefix: str, **options: str) -> Iterator[tuple[int, Any]]:
    """Each page of a listing, with the length of the root's part of its object keys."""
    bucket, base = storage.split(f"{root}/")
    if "KeyMarker" in options:
        options["KeyMarker"] = base + options["KeyMarker"]
    lister = storage.client("s3").get_paginator("list_object_versions")
    for page in lister.paginate(Bucket=bucket, Prefix=base + prefix, **options):
        yield len(base), page


def folders(root: str) -> list[str]:
    """The folders directly under the root. Hidden ones are left out."""
    found = (
        entry["Prefix"][start:-1]
        for start, page in _pages(root, "", Delimiter="/")
        for entry in page.get("CommonPrefixes", ())
    )
    return sorted(name for name in found if not name.startswith("."))


def versions(root: str, prefix: str, after: str = "") -> Iterator[list[Version]]:
    """The export files under a prefix, in key order. Each key gives its versions, oldest first."""
    listed = (
        Version(key, entry["VersionId"], entry["ETag"], entry["Size"], entry["LastModified"])
        for start, page in _pages(root, prefix, **({"KeyMarker": after} if after else {}))
        for entry in page.get("Versions", ())
        if names.is_export_file(key := entry["Key"][start:])
    )
    for _, newest_first in groupby(listed, key=lambda version: version.key):
        yield list(newest_first)[::-1]


def holds(root: str, key: str, version: str) -> bool:
    """Whether a version still exists. Reading one that has gone may only answer "forbidden"."""
    return any(
        (v.key, v.version) == (key, version) for of_key in versions(root, key) for v in of_key
    )
