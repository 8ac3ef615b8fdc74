"""Adopt's steps: sample the catalog, recognise the files, recover the ids, place the columns."""

from pimbridge.adopt import legacy_ids, recognise, rewrite
from pimbridge.adopt.candidates import Candidates
from pimbridge.adopt.heiler_file import HeilerFile
from pimbridge.adopt.pairing import CatalogRows, Pairing, best_pairing
from pimbridge.adopt.placer import Placer
from pimbridge.adopt.report import FileReport, IdReport, Report
from pimbridge.adopt.sample import Sample
from pimbridge.batches import Progress, rare_collections
from pimbridge.compare.folders import csv_names
from pimbridge.config import layout
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import Rows, build
from pimbridge.csvs.reader import CsvReader
from pimbridge.database import Database
from pimbridge.errors import PimbridgeError
from pimbridge.runs.catalog import Catalog

_HOMES = {subject: layout.IDS[f"{subject}_id"] for subject in legacy_ids.MENTIONED_IN}


class Adoption:
    """Turns a copy of the stored rows into the wanted ones."""

    def __init__(self, db: Database, stored: Rows, defaults: Rows, progress: Progress) -> None:
        self.db, self.wanted, self._progress = db, stored.copy(), progress
        self.config, self.defaults = build(stored, db.unit), build(defaults, db.unit)
        self.catalog = self._catalog()
        self.sample = Sample(self.catalog, progress)
        self.ours = self._ours()

    @rare_collections()
    def propose(self, folder: str, encoding: str, withhold: bool) -> Report:
        given = self._read_theirs(folder, encoding)
        self.files = recognise.by_name(given, self.config)
        ids, files = self._recover_ids(given), []
        placer = Placer(self.db.unit, self.wanted, self.defaults, self.catalog.writer.definitions)
        for done, csv_name in enumerate(LAYOUTS):
            self._progress(f"Placing the columns of {csv_name}", done, len(LAYOUTS))
            is_found = csv_name in self.files
            files.append(
                placer.place(self._pairing(csv_name)) if is_found else FileReport(csv_name)
            )
        rewrite.files(self.wanted, self.config, {n: file.reader for n, file in self.files.items()})
        ours = {row.attribute.id for row in self.ours[layout.ATTRIBUTES].rows}
        is_listed = any(f.rows_paired for f in files if f.csv_name == layout.ATTRIBUTES)
        unknown = sorted(ours - placer.known_attributes) if is_listed else []
        if withhold and unknown:
            withheld = (*self.config.rules.withheld_attributes, *unknown)
            rewrite.setting(self.wanted, "withheld_attributes", ", ".join(withheld))
        sampled, in_catalog = len(self.ours[layout.ITEMS].rows), len(self.catalog.numbers.numbers)
        others = [file.name for file in given if file not in self.files.values()]
        purposes = sum(map(len, placer.facts.get("purpose", {}).values()))
        return Report(
            {"sampled": sampled, "in_catalog": in_catalog}, files, others, ids, purposes, unknown
        )

    def _catalog(self) -> Catalog:
        """With the ids found so far, and without rows for other languages, which come later."""
        config = build(self.wanted, self.db.unit)
        files = {name: file._replace(languages=()) for name, file in config.files.items()}
        return Catalog(self.db, config._replace(files=files))

    def _ours(self) -> dict[str, CatalogRows]:
        tables, rows = self.catalog.writer.tables, self.sample.rows(self.catalog)
        return {
            name: CatalogRows(Candidates(tables[name], self.defaults), rows[name]) for name in rows
        }

    def _read_theirs(self, folder: str, encoding: str) -> list[HeilerFile]:
        numbers, names, given = set(self.ours[layout.ITEMS].keys), csv_names(folder), []
        for done, name in enumerate(names):
            self._progress(f"Reading {name}", done, len(names))
            reader = CsvReader(folder, name, encoding, self.config.files[layout.ITEMS].dialect)
            given.append(HeilerFile(reader, numbers))
        if not any(file.item_columns for file in given):
            raise PimbridgeError(
                f"No column of these files holds an Item# of {self.db.unit}, such as "
                f"{min(numbers, default='(none is loaded)')}. Check that they are this unit's, "
                "that no spreadsheet has saved them, and that the setting item_number_fields "
                f"({', '.join(self.config.rules.item_number_fields)}) names the field with "
                "Heiler's item number."
            )
        return given

    def _recognise(self, given: list[HeilerFile], *names: str) -> None:
        self.files |= recognise.by_content(given, [self.ours[name] for name in names], self.files)
        for name in self.files.keys() & set(names).difference(layout.ITEM_FILES):
            self.files[name].read_whole()

    def _pairing(self, csv_name: str) -> Pairing:
        pairing = best_pairing(self.files[csv_name], ours := self.ours[csv_name])
        is_partial = len(pairing.pairs) < 0.8 * sum(map(len, pairing.groups.values()))
        if csv_name in layout.VALUE_FILES and is_partial:  # Heiler may divide the values otherwise
            rows = [row for name in layout.VALUE_FILES for row in self.ours[name].rows]
            return best_pairing(self.files[csv_name], CatalogRows(ours.candidates, rows))
        return pairing

    def _recover_ids(self, given: list[HeilerFile]) -> dict[str, IdReport]:
        self._progress("Recovering ids", 0, 1)
        self._recognise(given, *layout.ITEM_FILES)
        self._recognise(given, *_HOMES.values())
        evidence = self.files.keys() & {layout.ITEMS, layout.FLEX, *layout.VALUE_FILES}
        pairs, report = {name: self._pairing(name).pairs for name in evidence}, {}
        for subject, home in _HOMES.items():
            if home in self.files:
                ids, matched, rest = legacy_ids.recover(
                    subject, self.files[home], self.ours[home], pairs
                )
                rewrite.decorators(self.wanted, subject, "legacy_id", {e: [ids[e]] for e in ids})
                report[subject] = IdReport(len(ids), matched, len(rest), rest[:5])
        if any(found.recovered for found in report.values()):
            self.catalog = self._catalog()
            self.ours = self._ours()
        self._recognise(given, *layout.ITEM_FILES)  # these may hold little but ids
        self._recognise(given, layout.ATTRIBUTE_MAP)
        self._recognise(given, layout.PURPOSES)
        return report
