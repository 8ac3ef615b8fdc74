"""The benchmark's catalog, published once, and copies of its database to do things to."""

import json
from datetime import timedelta
from itertools import count

from psycopg2.extensions import make_dsn, parse_dsn

from pimbridge import database
from tests.benchmarks.catalog import FIRST_SNAPSHOT, key
from tests.support import Workspace

_numbers = count()


def day(number, *, is_full=False):
    return key(FIRST_SNAPSHOT + timedelta(days=number), is_full=is_full)


class Shop(Workspace):
    """`source` is the export that is loaded already. Later files go to an export of its own."""

    def __init__(self, dsn, folder, catalog, source, out):
        super().__init__(dsn, folder)
        self.catalog, self.source, self.out = catalog, source, out
        self.size = catalog.products

    def copy(self):
        """Another database like this one, with the same folder for Blower."""
        name = f"shop_{next(_numbers)}"
        self._administer(f"CREATE DATABASE {name} TEMPLATE {parse_dsn(self.dsn)['dbname']}")
        dsn = make_dsn(self.dsn, dbname=name)
        return Shop(dsn, self.folder / name, self.catalog, self.source, self.out)

    def drop(self):
        self._administer(f"DROP DATABASE {parse_dsn(self.dsn)['dbname']}")

    def _administer(self, statement):
        with database.connect(make_dsn(self.dsn, dbname="postgres")) as db:
            db.script(statement)

    def patch(self, n, attributes=None, **members):
        """A record that changes product n's item."""
        item = {"EntityId": self.catalog.item_id(n), "Attributes": attributes or {}, **members}
        return {"EntityId": self.catalog.product_id(n), "EntityTypeId": "Product", "Items": [item]}

    def deletion(self, n):
        return {"EntityId": self.catalog.product_id(n), "EntityTypeId": "Product", "Deleted": True}

    def line(self, n, revision=0):
        return f"{self.catalog.product(n, revision)}\n".encode()

    def product(self, n):
        return json.loads(self.catalog.product(n))

    def send(self, name, records):
        self.write(name, *records)
        self.cli("load", self.export, "--bu", "gm")
        return name

    def night(self, *options):
        return self.generate("--json", *options).json

    def blowers_files(self):
        return {path.name: path.stat().st_ctime_ns for path in (self.out / "gm").glob("*")}


def ordinary_edit(shop, random, n):
    """One of the things that people do to a product."""
    attributes = shop.product(n)["Items"][0]["Attributes"]
    name = random.choice(sorted(attributes.keys() - {"ItemLegacyPIMItemNo"}))
    return random.choice(
        [
            shop.patch(n, {name: None}),
            shop.patch(n, {name: f"edited {random.random()}"}),
            shop.patch(n, {"ItemItemQuantity": random.randrange(99)}),
            shop.patch(n, Resources=[]),
            shop.patch(n, OutboundLinks=[]),
        ]
    )
