"""A simulated deployment for each test. Every AWS call and login in it is checked as it is made."""

import pytest

from tests.aws.cloud import SOUND_SAMPLE, running, standard
from tests.aws.rds import Rds
from tests.aws.sandbox import Pool
from tests.infra.synth import synthesize


@pytest.fixture(scope="session")
def rds(tmp_path_factory):
    instance = Rds(tmp_path_factory.mktemp("rds"))
    yield instance
    instance.stop()


@pytest.fixture
def shipped(rds):
    """As cdk.json describes it."""
    with running(synthesize(), rds) as cloud:
        yield cloud


@pytest.fixture(scope="session")
def warm():
    yield (pool := Pool())
    pool.close()


@pytest.fixture
def cloud(rds, warm):
    with running(standard(), rds, warm) as cloud:
        yield cloud
    if cloud.deployment is not standard():  # the functions have its environment
        warm.close()


@pytest.fixture
def loaded(cloud):
    """gm holds the sample's snapshot, has no problems, and is in shadow."""
    cloud.put_sample(*SOUND_SAMPLE)
    assert cloud.sweep().error is None
    return cloud


@pytest.fixture
def live(loaded):
    loaded.sql("UPDATE unit_state SET is_live = true")
    return loaded
