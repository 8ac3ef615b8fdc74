"""A file is known by its name and its bytes, wherever it lies in the unit."""

import shutil

import boto3
import pytest
from moto import mock_aws

from pimbridge import storage
from pimbridge.accumulator import reading
from tests.support import ATTRIBUTE_FILE, attribute, attribute_file, delta, product, snapshot

STAMPLESS = "GEM/PRODUCT/latest.jsonl"


def archived(key):
    return f"GEM/archive/{key.rpartition('/')[2]}"


def renamed(key):
    return key.replace("GEM/", "GM/")


class Folder:
    def __init__(self, work):
        self.work, self.load, self.write = work, work.load, work.write

    def move(self, key, to):
        self.write(to, (self.work.export / key).read_bytes())
        (self.work.export / key).unlink()


class Bucket:
    def __init__(self, work):
        self.work, self.s3 = work, boto3.client("s3")
        self.s3.create_bucket(Bucket="landing")
        versioning = {"Status": "Enabled"}
        self.s3.put_bucket_versioning(Bucket="landing", VersioningConfiguration=versioning)

    def write(self, key, *records):
        body = self.work.write(key, *records).read_bytes()
        self.s3.put_object(Bucket="landing", Key=key, Body=body)

    def move(self, key, to):
        """In parts, which gives the copy another ETag."""
        with storage.writer(f"s3://landing/{to}") as target:
            target.write((self.work.export / key).read_bytes())
        self.s3.delete_object(Bucket="landing", Key=key)

    def load(self):
        return self.work.cli("load", "s3://landing")


@pytest.fixture(params=[Folder, Bucket])
def export(request, work):
    with mock_aws():
        storage.client.cache_clear()
        yield request.param(work)
    storage.client.cache_clear()


def exclude(work, *arguments):
    result = work.cli("exclude", *arguments, "--yes")
    assert result.code == 0, result.err
    return result


@pytest.mark.parametrize(("key", "moved"), [(delta(1), archived), (STAMPLESS, renamed)])
@pytest.mark.parametrize(("only", "left"), [((), set()), (("--entity", 1), {"2"})])
def test_an_exclusion_follows_a_file_that_moves_afterwards(work, export, key, moved, only, left):
    export.write(key, product(1), product(2))
    export.load()
    exclude(work, key, *only)
    export.move(key, moved(key))
    result = export.load()
    assert (result.code, "is a copy" in result.err, work.live().keys()) == (0, True, left)
    exclude(work, moved(key), *only, "--undo")
    assert work.live().keys() == {"1", "2"}
    assert work.sql("SELECT count(*) FROM files WHERE is_excluded") == [(0,)]


def test_an_exclusion_reaches_a_copy_that_loaded_before(work, export):
    export.write(delta(1), product(1))
    export.load()
    export.move(delta(1), archived(delta(1)))
    export.load()
    assert "and its copy" in exclude(work, delta(1).rpartition("/")[2]).out
    assert work.live() == {}


def test_an_excluded_file_that_failed_stays_excluded_when_it_moves(work, export):
    export.write(delta(1), b"junk")
    export.load()
    exclude(work, delta(1))
    export.move(delta(1), archived(delta(1)))
    assert (export.load().code, "file-error" in work.problems()) == (0, False)


def test_an_exclusion_spares_other_bytes_and_other_names(work, export):
    export.write(delta(1), product(1))
    export.load()
    exclude(work, delta(1))
    export.write(archived(delta(1)), product(2))
    export.load()
    assert work.live().keys() == {"2"}
    export.write(delta(2), product(1))
    export.load()
    assert work.live().keys() == {"1", "2"}


def test_a_correction_after_a_move_replaces_the_version_from_before_it(work, export):
    export.write(delta(1), product(1))
    export.load()
    export.move(delta(1), renamed(delta(1)))
    export.load()
    export.write(renamed(delta(1)), product(2))
    export.load()
    assert work.live().keys() == {"2"}


def test_a_damaged_correction_of_the_same_size_is_still_an_error(work, export):
    export.write(delta(1), b'{"EntityId": 1}')
    export.load()
    export.write(delta(1), b"x" * 15)
    assert (export.load().code, "file-error" in work.problems()) == (1, True)


def test_excluding_a_units_own_attribute_file_spares_an_equal_shared_one(work):
    definitions = attribute_file(attribute("ItemA"))
    work.write(ATTRIBUTE_FILE, definitions)
    work.deliver("GEM/AttributeFile.json", definitions)
    exclude(work, "GEM/AttributeFile.json")
    assert work.live("attribute_file").keys() == {"ItemA"}


class Killed(BaseException):
    pass


def kill_a_load(work, monkeypatch):
    def die(*arguments, **options):
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(reading, "read", die)
        work.load()


@pytest.mark.parametrize("inner", ["GEM", "GM"])
def test_a_killed_load_leaves_no_error_after_the_export_moves(work, monkeypatch, inner):
    for number, key in enumerate((snapshot(1), delta(2), STAMPLESS)):
        work.write(key, product(number))
    kill_a_load(work, monkeypatch)
    shutil.copytree(work.export / "GEM", work.folder / "moved" / inner)
    shutil.rmtree(work.export)
    result = work.cli("load", work.folder / "moved")
    assert (result.code, work.live().keys()) == (0, {"0", "1", "2"})
    assert not work.problems().keys() & {"file-error", "waiting-files", "partial-snapshot"}


def test_a_delivery_that_was_overwritten_after_a_killed_load_is_an_error(work, monkeypatch):
    work.write(STAMPLESS, product(1))
    kill_a_load(work, monkeypatch)
    assert work.deliver(STAMPLESS, product(2)).code == 1
    assert "has gone" in work.problems()["file-error"]["message"]
