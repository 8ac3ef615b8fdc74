"""What lets a run hold a large catalog in little memory, and share its work out."""

from itertools import combinations
from random import Random

import pytest

from pimbridge import processes
from pimbridge.excerpts import Excerpt
from pimbridge.runs.index import Packed


@pytest.mark.parametrize("seed", range(20))
def test_a_packed_list_acts_like_a_list(seed):
    random = Random(seed)
    members = [random.randbytes(random.randrange(4)) for _ in range(30)]
    source, packed, expected = Packed(), Packed(), []
    for member in members:
        source.append(member)
    for _ in range(10):
        start, end = sorted(random.choices(range(len(members) + 1), k=2))
        packed.extend(source, start, end)
        expected += members[start:end]
    assert list(packed) == [packed[at] for at in range(len(packed))] == expected


@pytest.mark.parametrize("seed", range(20))
def test_an_excerpt_gives_the_files_bytes_or_nothing(seed):
    random = Random(seed)
    content, excerpt, kept = random.randbytes(60), Excerpt(max_bytes=40), set()
    for start in range(0, 60, 3):
        if random.random() < 0.6:
            chunks = [content[start : start + 1], content[start + 1 : start + 3]]
            assert list(excerpt.keep(start, chunks)) == chunks
            kept.update(range(start, start + 3))
    for start, end in combinations(range(61), 2):
        is_kept = len(kept) <= 40 and kept.issuperset(range(start, end))
        assert excerpt.read([(start, end)]) == ([content[start:end]] if is_kept else None)


@pytest.mark.parametrize(("length", "count"), [(0, 0), (1, 5), (10, 3), (100_000, 1000)])
def test_shared_ranges_give_each_number_to_one_process(length, count):
    with processes.shared_ranges(length, count) as shares:

        def take():
            return [number for share in shares for number in share]

        taken = processes.in_parallel(take, [take, take])
    assert sorted(number for own in taken for number in own) == list(range(length))
