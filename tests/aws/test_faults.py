"""A few of the schedules that tests.aws.faults runs by the thousand."""

import pytest

from pimbridge import storage
from tests.aws import schedule
from tests.aws.invocation import at


def test_schedules_that_between_them_inject_every_fault_all_recover(rds, warm):
    missing = set(schedule.FAULTS)
    for seed in range(40):
        print(f"To repeat a failure: python -m tests.aws.faults --schedules 1 --seed {seed}")
        missing -= schedule.run(rds, warm, seed).keys()
        if not missing:
            break
    assert missing == set()


def test_the_stand_in_for_blower_notices_a_mixed_set(live):
    def mix(invocation):
        storage.write(f"{live.blower_folder()}/items.csv", b"of another run")

    with pytest.raises(AssertionError, match="mixed"):
        live.nightly(fault=at("get_just_triggered_run", mix))
