"""Files named by a local path or an s3:// URI."""

import fcntl
import hashlib
import mimetypes
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from pathlib import Path
from typing import IO, Any, cast

_PART_SIZE = 8 << 20  # each of a run's files buffers one part
_CHUNK = 1 << 20
_THREADS = 4

Range = tuple[int, int]  # a first byte, and the one after the last


@cache
def client(service: str) -> Any:
    import boto3  # slow to import, and local work never needs it

    return boto3.client(service)


def is_s3(uri: str) -> bool:
    return uri.startswith("s3://")


def split(uri: str) -> tuple[str, str]:
    bucket, _, key = uri.removeprefix("s3://").partition("/")
    return bucket, key


def _open_s3(uri: str, mode: str, **options: Any) -> IO[bytes]:
    from smart_open import s3

    return cast(IO[bytes], s3.open(*split(uri), mode, client=client("s3"), **options))


def reader(uri: str, version: str | None = None) -> IO[bytes]:
    """An S3 read that breaks resumes where it was."""
    if is_s3(uri):
        return _open_s3(uri, "rb", version_id=version, buffer_size=1 << 20)
    return Path(uri).open("rb")


def read_ranges(uri: str, ranges: Iterable[Range]) -> Iterator[bytes]:
    """The bytes of ascending ranges, in chunks."""
    with reader(uri) as file:
        for start, end in ranges:
            # On S3 a seek is a new request, which takes longer than reading a short gap.
            if is_s3(uri) and 0 <= (gap := start - file.tell()) < 4 * _CHUNK:
                file.read(gap)
            else:
                file.seek(start)
            for at in range(start, end, _CHUNK):
                yield file.read(min(_CHUNK, end - at))


def hashes(folder: str, wanted: Sequence[str]) -> dict[str, str]:
    """Each named file's SHA-256."""

    def sha256(name: str) -> str:
        digest = hashlib.sha256()
        with reader(f"{folder}/{name}") as file:
            while chunk := file.read(_CHUNK):
                digest.update(chunk)
        return digest.hexdigest()

    with ThreadPoolExecutor(1 if is_s3(folder) else _THREADS) as threads:
        return dict(zip(wanted, threads.map(sha256, wanted), strict=True))


def writer(uri: str) -> AbstractContextManager[IO[bytes]]:
    if is_s3(uri):
        return _open_s3(uri, "wb", min_part_size=_PART_SIZE)
    Path(uri).parent.mkdir(parents=True, exist_ok=True)
    return Path(uri).open("wb")


def write(uri: str, content: bytes) -> None:
    if is_s3(uri):  # with its type, so that a browser shows a report instead of saving it
        bucket, key = split(uri)
        kind = mimetypes.guess_type(key)[0] or "application/octet-stream"
        client("s3").put_object(Bucket=bucket, Key=key, Body=content, ContentType=kind)
    else:
        with writer(uri) as file:
            file.write(content)


def copy(source: str, target: str) -> None:
    if is_s3(source) and is_s3(target):
        bucket, key = split(source)
        client("s3").copy({"Bucket": bucket, "Key": key}, *split(target))
    elif is_s3(target):
        client("s3").upload_file(source, *split(target))
    else:
        Path(target).parent.mkdir(parents=True, exist_ok=True)
        if is_s3(source):
            client("s3").download_file(*split(source), target)
        else:
            shutil.copyfile(source, target)


def replace_files(
    source: str, target: str, wanted: Sequence[str], check: Callable[[], None]
) -> None:
    """Copy files between folders. They appear whole and in order, each after a call of `check`.

    A local folder changes only once every copy is made, so a full disk leaves it as it was.
    """
    if is_s3(target):
        for name in wanted:
            check()
            copy(f"{source}/{name}", f"{target}/{name}")
        return
    staged = {name: Path(target, f".{name}.partial") for name in wanted}
    try:
        with ThreadPoolExecutor(_THREADS) as threads:
            list(threads.map(lambda name: copy(f"{source}/{name}", str(staged[name])), wanted))
        check()
        for name, path in staged.items():
            path.replace(path.with_name(name))
    finally:
        for path in Path(target).glob(".*partial"):
            path.unlink()


@contextmanager
def locked(folder: str) -> Iterator[None]:
    """Be the only process to publish in a local folder. S3 has no such lock."""
    if is_s3(folder):
        yield
        return
    Path(folder).mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def versions(folder: str) -> dict[str, str]:
    """The files directly in a folder, each with a text that changes whenever it is written."""
    if not is_s3(folder):
        found = {path.name: path.stat() for path in Path(folder).glob("*") if path.is_file()}
        return {n: f"{s.st_size} {s.st_ino} {s.st_ctime_ns}" for n, s in sorted(found.items())}
    bucket, prefix = split(folder + "/")
    lister = client("s3").get_paginator("list_objects_v2")
    pages = lister.paginate(Bucket=bucket, Prefix=prefix, Delimiter="/")
    entries = (entry for page in pages for entry in page.get("Contents", ()))
    return {e["Key"][len(prefix) :]: e["ETag"] for e in entries if e["Key"] != prefix}


def names(folder: str) -> list[str]:
    """The files directly in a folder."""
    return list(versions(folder))


def delete(uri: str) -> None:
    if is_s3(uri):
        bucket, key = split(uri)
        client("s3").delete_object(Bucket=bucket, Key=key)
    else:
        Path(uri).unlink(missing_ok=True)


def delete_folder(folder: str) -> None:
    if is_s3(folder):
        for name in names(folder):
            delete(f"{folder}/{name}")
    else:
        shutil.rmtree(folder, ignore_errors=True)
