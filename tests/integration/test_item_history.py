"""Which product an item belongs to, and since when it has had its number."""

import random
from contextlib import contextmanager

import pytest

from pimbridge import database
from pimbridge.accumulator import items, timeline
from pimbridge.inriver.merge import items_of
from tests.support import deletion, delta, item, product, snapshot


@contextmanager
def loaded(work, files):
    for key, records in files.items():
        work.write(key, *records)
    assert work.load().code == 0
    with database.connect(work.dsn) as db:
        yield db.use("gm")


def life(db, item_id):
    return [
        (state.stamp.day, state.product_id, state.data and state.data["Attributes"])
        for state in items.states(db, [item_id])[item_id]
    ]


def since(db, *item_ids):
    return items.held_since(db, item_ids, lambda data: data["Attributes"]["No"])


@pytest.mark.parametrize(
    ("key", "ending"),
    [
        (delta(3), product(2, deletion(11, "Item"))),
        (delta(3), deletion(2)),
        (snapshot(3), product(2)),
    ],
)
def test_a_moved_item_does_not_fall_back_to_its_old_product(work, key, ending):
    files = {
        delta(1): [product(1, item(11, V=115))],
        delta(2): [product(2, item(11, V=230))],
        key: [ending],
        delta(4): [product(1, item(12))],
    }
    with loaded(work, files) as db:
        assert items.owners(db) == {"11": "2"}
        assert life(db, "11") == [(1, "1", {"V": 115}), (2, "2", {"V": 230}), (3, "2", None)]
        assert items.products_naming(db, ["11", "99"]) == {"11": ["1", "2"]}
        assert items.all_pairs(db) == [("11", "1"), ("11", "2"), ("12", "1")]


def test_a_move_that_is_excluded_or_corrected_never_happened(work):
    files = {delta(day): [product(day, item(11))] for day in (1, 2, 3)}
    with loaded(work, files) as db:
        assert items.owners(db) == {"11": "3"}
        work.deliver(delta(3), product(3, item(31)))
        assert items.owners(db) == {"11": "2"}
        assert work.cli("exclude", delta(2), "--bu", "gm", "--yes").code == 0
        assert items.owners(db) == {"11": "1"}
        assert life(db, "11") == [(1, "1", {})]


def test_a_prune_ends_an_item_until_its_product_returns(work):
    files = {delta(1): [product(1, item(11, No="A"))], snapshot(2): [product(2, item(21, No="A"))]}
    with loaded(work, files) as db:
        assert since(db, "11")["11"] < since(db, "21")["21"]
        assert work.cli("prune", "--bu", "gm", "--yes").code == 0
        assert since(db, "11") == {}
        work.deliver(delta(3), product(1))
        assert life(db, "11") == [(1, "1", {"No": "A"}), (2, "1", None), (3, "1", {"No": "A"})]
        assert since(db, "11")["11"] > since(db, "21")["21"]
        states = timeline.states(db, "products", ["1"])["1"]
        assert [state.data is None for state in states] == [False, True, False]


def test_a_move_is_no_break_and_parts_of_a_snapshot_tie(work):
    files = {
        snapshot(1, 1): [product(1, item(11, No="A"), item(12, No="B"), item(13, No="C"))],
        snapshot(1, 2): [product(2, item(21, No="A"))],
        delta(2): [product(1, item(12, No="A"), deletion(13, "Item"))],
        snapshot(3, 1): [product(1, item(12, No="A"), item(13, No="C"))],
        snapshot(3, 2): [product(2, item(21, No="A"), item(11, No="A"))],
    }
    with loaded(work, files) as db:
        found = since(db, "11", "12", "13", "21")
    assert found["11"] == found["21"] < found["12"] < found["13"]


@pytest.mark.parametrize("seed", range(4))
def test_the_nightly_query_agrees_with_the_whole_history(work, seed):
    rng = random.Random(seed)

    def record():
        named = [
            deletion(n, "Item") if rng.random() < 0.2 else item(n, V=rng.randrange(2))
            for n in rng.sample(range(100, 130), rng.randrange(4))
        ]
        number = rng.randrange(12)
        return deletion(number) if rng.random() < 0.1 else product(number, *named)

    files = {
        rng.choice([delta, delta, snapshot])(day): [record() for _ in range(6)]
        for day in range(1, 13)
    }
    with loaded(work, files) as db:
        owners, lives = items.owners(db), items.states(db, map(str, range(100, 130)))
    live = {
        item_id: (product_id, data)
        for product_id, merged in work.live().items()
        for item_id, data in items_of(merged).items()
        if owners.get(item_id, product_id) == product_id
    }
    last = {item_id: states[-1] for item_id, states in lives.items()}
    assert owners
    assert live == {i: (s.product_id, s.data) for i, s in last.items() if s.data is not None}


def test_repeated_snapshots_change_no_state_but_a_prune_between_them_does(work):
    both = [product(1, item(11, No="A")), product(2, item(21, No="A"))]
    files = {snapshot(day): both[1:] if day == 5 else both for day in range(1, 10)}
    with loaded(work, files) as db:
        assert life(db, "11") == [(1, "1", {"No": "A"})]
        assert work.cli("prune", "20260505020000", "--bu", "gm", "--yes").code == 0
        assert life(db, "11") == [(1, "1", {"No": "A"}), (5, "1", None), (6, "1", {"No": "A"})]
        assert life(db, "21") == [(1, "2", {"No": "A"})]
