"""How long the web page's screens take to answer."""

import json
import subprocess
import time
from contextlib import contextmanager
from statistics import median
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, Request, build_opener

from tests.benchmarks.bench import ENVIRONMENT, PIMBRIDGE, Cost
from tests.benchmarks.catalog import key
from tests.benchmarks.lines import show
from tests.benchmarks.session import SNAPSHOT, day

DECORATE = """
INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value, source)
SELECT 'item', item_id, kind, 'H' || item_id, 'benchmark'
FROM item_products, unnest(ARRAY['legacy_id', 'shelf']) AS kind
"""


def screens(session):
    """The web page, then with two decorators for each item (the median of three later requests)"""
    way = next(iter(session.first_run))
    bench, catalog = way.bench, session.catalog
    patches = (catalog.patch(n, 11) for n in range(0, catalog.products, 50))
    way.load(session.source, session.write(key(day(50)), patches))
    for is_decorated in (False, True):
        if is_decorated:
            print("With the decorators:")
            bench.sql(DECORATE)
        bench.command("generate", "--dry-run", "--out", bench.out, codes=(0, 1))
        bench.settle()
        ((run,),) = bench.sql("SELECT id FROM runs ORDER BY started_at DESC LIMIT 1")
        (item,) = json.loads(catalog.product(catalog.products - 1))["Items"][:1]
        with served(bench.dsn) as fetch:
            for label, request in requests(run, item).items():
                first, *later = (fetch(*request) for _ in range(4))
                show(label, Cost(median(later)), note=f"first {first:.2f} s")
    bench.sql("DELETE FROM decorator_data WHERE source = 'benchmark'")


def requests(run, item):
    """Each has a path and, if it is a form, its fields."""
    entity, barcode = item["EntityId"], item["Attributes"]["ItemUPCCode"]
    decorator = {"entity_type": "item", "entity_id": entity, "decorator_type": "shelf"}
    mapping = {"heiler_csv": "items.csv", "heiler_column": "Count", "active": "true"}
    return {
        "Overview": [""],
        "Runs": ["runs"],
        "a run": [f"runs/{run}"],
        "its changes": [f"runs/{run}/changes"],
        "search by barcode": [f"items?q={barcode}"],
        "search by words": ["items?q=valve+furnace"],
        "search that finds nothing": ["items?q=valve+nowhere"],
        "an item": [f"items/item?item={entity}"],
        "its history": [f"items/history?item={entity}"],
        "a missing item": ["items/item?item=404"],
        "Files": ["files"],
        "a file": [f"files/file?key={SNAPSHOT}"],
        "Columns": ["configuration/columns"],
        "Purposes": ["configuration/purposes"],
        "Decorators of items": ["configuration/decorators?entity_type=item&start=5000"],
        "search of decorators": [f"configuration/decorators?q={barcode}"],
        "Log of changes": ["configuration/log"],
        "suggest a field": ["configuration/mappings/suggestions/inriver_field", mapping],
        "suggest an item": ["configuration/decorators/suggestions/entity_id", decorator],
        "preview a mapping": [
            "configuration/mappings/preview",
            mapping | {"inriver_field": "ItemItemQuantity"},
        ],
        "save a decorator": [
            "configuration/decorators/save",
            decorator | {"decorator_value": "7", "source": "benchmark"},
        ],
    }


@contextmanager
def served(dsn):
    """Gives a function that fetches one of gm's pages, and gives the seconds that it took."""
    command = [PIMBRIDGE, "ui", "--no-browser", "--dsn", dsn]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=ENVIRONMENT, text=True, **pipes) as server:
        try:
            client = build_opener(HTTPCookieProcessor())
            home = client.open(server.stdout.readline().strip()).url

            def fetch(path, form=None):
                body = form and urlencode(form | {"before": "null"}).encode()
                start = time.perf_counter()
                origin = {"Origin": f"http://{urlsplit(home).netloc}"}
                client.open(Request(home + path, body, origin)).read()
                return time.perf_counter() - start

            yield fetch
        finally:
            server.terminate()
