"""Adopt's steps: sample the catalog, recognise the files, recover the ids, place the columns."""

import re
from collections import defaultdict
from typing import get_args

from msgspec.structs import replace

from pimbridge.adopt import legacy_ids, recognise, rewrite
from pimbridge.adopt.candidates import Candidate, Candidates, step
from pimbridge.adopt.heiler_file import HeilerFile
from pimbridge.adopt.likeness import name_likeness, sole_best
from pimbridge.adopt.pairing import Ours, Pair, Pairing, best_pairing
from pimbridge.adopt.report import ColumnReport, FileReport, IdReport, Report
from pimbridge.adopt.sample import Sample
from pimbridge.adopt.search import Search
from pimbridge.adopt.verdicts import Judge, Placement
from pimbridge.batches import Progress, rare_collections
from pimbridge.compare.folders import csv_names
from pimbridge.config import layout
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import Rows, build
from pimbridge.csvs.reader import CsvReader
from pimbridge.database import Database
from pimbridge.errors import PimbridgeError
from pimbridge.heiler.table import Table
from pimbridge.heiler.writer import Writer
from pimbridge.model.values import DEFAULT_LOCALE, ValueType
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
        self._known_to_heiler: set[str] = set()  # attributes
        self._formats_found: set[tuple[str, str]] = set()
        self._facts: dict[str, dict[str, list[str]]] = {}  # the decorators copied so far, by type

    @rare_collections()
    def propose(self, folder: str, encoding: str, withhold: bool) -> Report:
        given = self._read_theirs(folder, encoding)
        self.files = recognise.by_name(given, self.config)
        ids, files = self._recover_ids(given), []
        for done, csv_name in enumerate(LAYOUTS):
            self._progress(f"Placing the columns of {csv_name}", done, len(LAYOUTS))
            files.append(self._place(csv_name) if csv_name in self.files else FileReport(csv_name))
        rewrite.files(self.wanted, self.config, {n: file.reader for n, file in self.files.items()})
        ours = {row.attribute.id for row in self.ours[layout.ATTRIBUTES].rows}
        is_listed = any(f.rows_paired for f in files if f.csv_name == layout.ATTRIBUTES)
        unknown = sorted(ours - self._known_to_heiler) if is_listed else []
        if withhold and unknown:
            withheld = (*self.config.rules.withheld_attributes, *unknown)
            rewrite.setting(self.wanted, "withheld_attributes", ", ".join(withheld))
        sampled, in_catalog = len(self.ours[layout.ITEMS].rows), len(self.catalog.numbers.numbers)
        others = [file.name for file in given if file not in self.files.values()]
        purposes = sum(map(len, self._facts.get("purpose", {}).values()))
        return Report(
            {"sampled": sampled, "in_catalog": in_catalog}, files, others, ids, purposes, unknown
        )

    def _catalog(self) -> Catalog:
        """With the ids found so far, and without rows for other languages, which come later."""
        config = build(self.wanted, self.db.unit)
        files = {name: file._replace(languages=()) for name, file in config.files.items()}
        return Catalog(self.db, config._replace(files=files))

    def _ours(self) -> dict[str, Ours]:
        tables, rows = self.catalog.writer.tables, self.sample.rows(self.catalog)
        return {name: Ours(Candidates(tables[name], self.defaults), rows[name]) for name in rows}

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
            return best_pairing(self.files[csv_name], Ours(ours.candidates, rows))
        return pairing

    def _recover_ids(self, given: list[HeilerFile]) -> dict[str, IdReport]:
        self._progress("Recovering ids", 0, 1)
        self._recognise(given, *layout.ITEM_FILES)
        self._recognise(given, *_HOMES.values())
        witnesses = self.files.keys() & {layout.ITEMS, layout.FLEX, *layout.VALUE_FILES}
        pairs, report = {name: self._pairing(name).pairs for name in witnesses}, {}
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

    def _candidates(self, csv_name: str, has_formats: bool = True) -> Candidates:
        """With the settings and decorators that have been found so far."""
        writer = Writer(
            self.db.unit, build(self.wanted, self.db.unit), self.catalog.writer.definitions
        )
        table = writer.tables[csv_name]
        file = table.file if has_formats else table.file._replace(formats={})
        return Candidates(Table(file, table.sources), self.defaults)

    def _place(self, csv_name: str) -> FileReport:
        theirs, pairing = self.files[csv_name], self._pairing(csv_name)
        pairs, known, settings = pairing.pairs, {}, {"languages": ""}
        if pairs and pairing.item_column is not None:
            known[pairing.item_column] = pairing.ours.candidates.id("item_number")
        if found := pairing.languages():
            at, locales = found
            labels = sorted(
                locales, key=lambda label: (locales[label] != DEFAULT_LOCALE, locales[label])
            )
            names = [f"{locales[label]}={label}" for label in labels if label != locales[label]]
            known[at] = Candidate(
                "computed", "language", steps=(step("map", *names),) if names else ()
            )
            pairs = [
                (n, replace(row, language=locales[n[at]])) for n, row in pairs if n[at] in locales
            ]
            settings["languages"] = ", ".join(locales[label] for label in labels)
        if pairs:
            rewrite.setting(self.wanted, f"{csv_name}:languages", settings["languages"], unless="")
        if csv_name in layout.VALUE_FILES:
            settings |= self._formats(csv_name, pairs)
        judge = Judge(theirs, self._candidates(csv_name), pairs)
        placements = judge.place_all(known)
        if "attribute" in LAYOUTS[csv_name].subjects:
            self._known_to_heiler.update(row.attribute.id for _, row in pairs)
            self._copy_facts(judge, placements)
        for name in LAYOUTS[csv_name].needs:  # without which no run could start
            if not any(placement.source.is_computed(name) for placement in placements):
                own = next(c for c in judge.candidates.configured.values() if c.is_computed(name))
                placements = [
                    p for p in placements if p.header.casefold() != own.configured.casefold()
                ]
                note = "no Heiler column was found to hold this id, which the file needs"
                placements.append(Placement(own.configured, "kept", own, note=note))
        rewrite.columns(self.wanted, judge.candidates, placements)
        looked_at = sum(map(len, pairing.groups.values()))
        columns = [ColumnReport(p.header, p.verdict, p.source.label, *p[3:]) for p in placements]
        settings = {name: value for name, value in settings.items() if value}
        return FileReport(
            csv_name, theirs.name, theirs.row_count, looked_at, len(pairs), settings, columns
        )

    def _formats(self, csv_name: str, pairs: list[Pair]) -> dict[str, str]:
        """Search for each data type apart, in the column that has the most of the values."""
        candidates, value = (
            self._candidates(csv_name, has_formats=False),
            [Candidate("computed", "value")],
        )
        columns: dict[int, dict[str, tuple[int, str]]] = defaultdict(dict)
        for kind in get_args(ValueType):
            some = [(line, row) for line, row in pairs if row.value.type == kind]
            for at in range(len(self.files[csv_name].header)):
                search = Search(
                    candidates, [line[at] for line, _ in some], [row for _, row in some]
                )
                for match in filter(search.is_good, search.matches(value)):
                    columns[at][kind] = match.rows - match.misses, match.candidate.transformation
        best = max(
            columns.values(), key=lambda found: sum(n for n, _ in found.values()), default={}
        )
        formats = {f"format_{kind}": chain for kind, (_, chain) in best.items() if kind != "text"}
        for name, chain in formats.items():
            for_all = next(row["value"] for row in self.wanted["settings"] if row["name"] == name)
            # The other value file follows, unless it has values of this type to go by.
            self._formats_found.add((csv_name, name))
            for file in layout.VALUE_FILES:
                if file == csv_name or (file, name) not in self._formats_found:
                    rewrite.setting(self.wanted, f"{file}:{name}", chain, unless=for_all)
        return formats

    def _copy_facts(self, judge: Judge, placements: list[Placement]) -> None:
        """A column that the catalog cannot explain may be a fact about each row's attribute."""
        csv_name = judge.candidates.csv_name
        open_ = {
            at: (name_likeness(p.header, ["purpose"]), p.source.type != "static")
            for at, p in enumerate(placements)
            if p.verdict in ("undecided", "kept")
            or (p.source.type == "decorator" and p.matching < p.rows)
            or (csv_name == layout.PURPOSES and (p.source.type == "static" or p.verdict == "near"))
        }
        purposes = sole_best(open_) if csv_name == layout.PURPOSES else None
        for at in open_:
            facts: dict[str, dict[str, None]] = defaultdict(dict)
            for line, row in judge.pairs:
                facts[row.attribute.id][line[at]] = None
            given, (header, verdict, own, *_) = (
                {a: list(f) for a, f in facts.items()},
                placements[at],
            )
            has_evidence = csv_name not in layout.VALUE_FILES or len(judge.pairs) >= 2 * len(given)
            is_open = verdict == "undecided" or own.type == "decorator"
            is_fact = is_open and has_evidence and all(len(texts) == 1 for texts in given.values())
            if at == purposes:
                kind, source = "purpose", Candidate("computed", "purpose")
            elif is_fact and any(texts[0] for texts in given.values()):
                kind = own.value.lower() or re.sub(r"\W+", "_", header.lower())
                while kind in ("legacy_id", "purpose") or any(
                    self._facts.get(kind, {}).get(a, texts) != texts for a, texts in given.items()
                ):
                    kind += "_2"
                source = Candidate("decorator", kind)
            else:
                continue
            self._facts.setdefault(kind, {}).update(given)
            rewrite.decorators(self.wanted, "attribute", kind, given)
            rows = sum(bool(line[at]) for line, _ in judge.pairs)
            note = f"for {sum(map(any, given.values())):,} attributes"
            placements[at] = Placement(header, "copied", source, rows, rows, note)
