"""How much of a Heiler set a configuration reproduces, judged without pimbridge's own compare."""

import csv
from collections import Counter
from pathlib import Path

from tests.cutover import european, shop


class Trial:
    """A loaded export, with a Heiler set that is a little out of date, and the same set fresh."""

    def __init__(self, work, seed, products=120):
        self.work, self.heiler, self.fresh = work, work.folder / "heiler", work.folder / "fresh"
        shop.write_export(work.export, seed, products)
        self.truth = european.write_set(work.export, self.heiler, seed)
        european.write_set(work.export, self.fresh, seed, stale=0)
        assert work.load().code == 0

    def adopt(self):
        """What adopt says of each column, by file and header."""
        result = self.work.cli("config", "adopt", self.heiler, "--yes", "--withhold", "--json")
        assert result.code == 0, result.err
        files = result.json["files"]
        return {(f["csv_name"], c["header"]): c for f in files for c in f["columns"]}

    def configure_as_written(self):
        def insert(table, columns, rows):
            values = (", ".join(f"$x${cell}$x$" for cell in row) for row in rows)
            return f"INSERT INTO {table} ({columns}) VALUES ({'), ('.join(values)})"

        self.work.sql(
            "TRUNCATE csv_template_config, decorator_data; DELETE FROM settings WHERE name ~ ':'"
        )
        columns = [(name, *c[:4]) for name, found in self.truth.columns.items() for c in found]
        names = "csv_name, column_name, source_type, source_value, transformation"
        self.work.sql(insert("csv_template_config", names, columns))
        names = "entity_type, entity_id, decorator_type, decorator_value"
        self.work.sql(insert("decorator_data", names, self.truth.decorators))
        settings = insert("settings", "name, value", self.truth.settings.items())
        self.work.sql(f"{settings} ON CONFLICT (name) DO UPDATE SET value = excluded.value")

    def columns(self):
        return [(name, c.header) for name, found in self.truth.columns.items() for c in found]

    def wrong_columns(self):
        """Those in which a run differs from the fresh set in any cell of a shared item."""
        run = self.work.generate("--dry-run", "--json")
        assert run.out, run.err
        one_sided = self.truth.only_heiler | self.truth.only_inriver
        wrong = []
        for name, columns in self.truth.columns.items():
            theirs = self.read(self.fresh / self.truth.names[name])
            ours = self.read(Path(run.json["run_folder"]) / self.truth.names[name])
            numbers = [c.header for c in columns if c.source_value == "item_number"]
            targets = [c.header for c in columns if c.source_value == "target_number"]
            # A link to an item that Heiler lacks also moves the numbers of the links after it.
            linking = {r.get(numbers[0]) for r in ours for t in targets if r.get(t) in one_sided}
            left_out = one_sided | linking
            shared = [
                [row for row in rows if not any(row.get(n) in left_out for n in numbers)]
                for rows in (theirs, ours)
            ]
            keys = [column.header for column in columns if column.is_key]
            for column in columns:
                headers = [*keys, column.header]
                old, new = (Counter(tuple(map(r.get, headers)) for r in rows) for rows in shared)
                if old != new:
                    wrong.append((name, column.header))
        return wrong

    def read(self, path):
        if not path.exists():
            return []
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = (line for line in file if not line.startswith("sep="))
            delimiter = self.truth.settings["delimiter"].replace("tab", "\t")
            return list(csv.DictReader(lines, delimiter=delimiter))
