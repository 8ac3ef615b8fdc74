"""The catalog that the parts share, and the steps in its life that several of them need."""

from datetime import timedelta
from functools import cached_property
from pathlib import Path

from tests.benchmarks import catalog
from tests.benchmarks.catalog import FIRST_SNAPSHOT, key, write
from tests.benchmarks.interfaces import ThroughCommand, ThroughHandlers
from tests.benchmarks.lines import show

LISTINGS = ("SHARED/AttributeFile.json", "GEM/CHANNEL/ChannelStructure_001.jsonl")
SNAPSHOT = key(FIRST_SNAPSHOT, is_full=True)


def day(number, minutes=0):
    return FIRST_SNAPSHOT + timedelta(days=number, minutes=minutes)


class Session:
    def __init__(self, options, source, new_bench):
        self.options, self.source, self.new_bench = options, source, new_bench
        self.catalog = catalog.write_export(source, options.products, options.seed, options.shape)
        self.ways = [
            way for way in (ThroughCommand, ThroughHandlers) if options.through in (None, way.name)
        ]
        self.newest_snapshot = SNAPSHOT  # the one that is loaded
        size = (source / SNAPSHOT).stat().st_size / 1e6
        print(
            f"{options.products:,} products, {options.shape}, seed {options.seed}: {size:,.0f} MB"
        )

    @cached_property
    def loaded(self):
        """Each interface, on a database of its own, with what its first load cost."""
        costs = {}
        for kind in self.ways:
            way = kind(self.new_bench())
            way.load(self.source, *LISTINGS)
            costs[way] = self.load(way, SNAPSHOT)
            if self.options.customised:
                way.bench.sql(Path(__file__).with_name("customised.sql").read_text())
        return costs

    @cached_property
    def first_run(self):
        """What each interface's first run cost. The command's is last, next to the peers'."""
        return {way: self.generate(way) for way in reversed(self.loaded)}

    @cached_property
    def changed_products(self):
        """The next day's line for one product in a hundred, by its number."""
        return {n: self.catalog.product(n, 1) for n in range(0, self.catalog.products, 100)}

    def write_next_snapshot(self):
        with (self.source / SNAPSHOT).open(encoding="utf-8") as file:
            lines = (self.changed_products.get(n) or line[:-1] for n, line in enumerate(file))
            return self.write(key(day(1), is_full=True), lines)

    def load(self, way, name):
        way.bench.settle()
        return way.load(self.source, name)

    def generate(self, way):
        way.bench.settle()
        published = "SELECT count(*) FROM runs WHERE status = 'published'"
        before, cost = way.bench.sql(published), way.generate()
        if way.bench.sql(published) == before:
            raise RuntimeError(f"The run through the {way.name} was not published.")
        return cost

    def write(self, name, lines):
        write(self.source / name, lines)
        return name

    def peers(self, labels, name=SNAPSHOT, check=None):
        """Run and show each peer. `check` is given the folder that one wrote."""
        costs = {}
        for peer, label in {} if self.options.no_peers else labels.items():
            bench = next(iter(self.loaded)).bench
            show(label, cost := bench.peer(peer.split(), self.source / name, check))
            costs[label.partition(",")[0]] = cost
        return costs
