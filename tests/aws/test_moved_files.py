"""A file that is moved in the landing bucket, with the loader's own rights."""

from pimbridge import storage
from tests.aws.cloud import voltage
from tests.aws.invocation import at, refusal
from tests.support import delta


def test_an_exclusion_follows_a_moved_file_even_if_its_first_read_is_refused(loaded):
    before = loaded.stored_voltage()
    loaded.arrive(delta(1), voltage(1))
    assert loaded.cli("exclude", delta(1), "--bu", "gm", "--yes").code == 0
    storage.delete(f"{loaded.landing}/{delta(1)}")
    loaded.put(delta(1).replace("PRODUCT", "archive"), voltage(1))
    assert loaded.sweep(fault=at("GetObject", lambda _: refusal())).logged("File loaded") == []
    assert len(loaded.sweep().logged("File loaded")) == 1
    assert loaded.stored_voltage() == before
