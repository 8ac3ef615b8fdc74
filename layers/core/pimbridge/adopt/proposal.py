"""Adopt's steps: sample the catalog, recognise the files, recover the ids, place the columns."""

from pimbridge.adopt import legacy, recognise, rewrite
from pimbridge.adopt.columns import Columns, Placement
from pimbridge.adopt.join import Join, Ours, best_join
from pimbridge.adopt.legacy_sample import LegacySample
from pimbridge.adopt.likeness import name_likeness, sole_best
from pimbridge.adopt.sample import Sample
from pimbridge.adopt.sources import Sources
from pimbridge.batches import Progress
from pimbridge.compare.feeds import csv_names
from pimbridge.config import layout
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import Rows, build
from pimbridge.csvs.reader import CsvReader
from pimbridge.database import Database
from pimbridge.errors import PimbridgeError
from pimbridge.jsonb import Json

_VALUE_FILES = (layout.FREE_VALUES, layout.STRUCTURE_VALUES)
_EXAMPLES = 5


def propose(
    db: Database, stored: Rows, defaults: Rows, folder: str, encoding: str, progress: Progress
) -> tuple[Json, Rows]:
    """What was found, and the configuration that follows from it."""
    adoption = _Adoption(db, stored, defaults, folder, encoding, progress)
    progress("Recovering ids", 0, 1)
    ids = adoption.recover_ids()
    files = []
    for done, csv_name in enumerate(LAYOUTS):
        progress(f"Placing the columns of {csv_name}", done, len(LAYOUTS))
        files.append(adoption.place(csv_name))
    sheets = {csv_name: theirs.sheet for csv_name, theirs in adoption.files.items()}
    rewrite.files(adoption.wanted, adoption.config, sheets)
    return {
        "items": {
            "sampled": len(adoption.numbers),
            "in_catalog": len(adoption.sample.index.numbers),
        },
        "files": files,
        "other_files": [e.name for e in adoption.excerpts if e not in adoption.files.values()],
        "ids": ids,
        "purposes": adoption.purposes,
    }, adoption.wanted


class _Adoption:
    def __init__(
        self,
        db: Database,
        stored: Rows,
        defaults: Rows,
        folder: str,
        encoding: str,
        progress: Progress,
    ) -> None:
        self.unit, self.wanted, self.purposes = db.unit, stored.copy(), 0
        self.config, self.defaults = build(stored, db.unit), build(defaults, db.unit)
        expected = self.config.files[layout.ITEMS].dialect
        sheets = [CsvReader(folder, name, encoding, expected) for name in csv_names(folder)]
        self.sample = Sample(db, self.config, progress)
        self._generate()
        self.numbers = set(self.ours[layout.ITEMS].groups)
        self.excerpts = []
        for done, sheet in enumerate(sheets):
            progress(f"Reading {sheet.name}", done, len(sheets))
            self.excerpts.append(LegacySample(sheet, self.numbers))
        if not any(excerpt.item_columns for excerpt in self.excerpts):
            fields = ", ".join(self.config.rendering.item_number_fields)
            raise PimbridgeError(
                f"No column of these files holds an Item# of {db.unit}, such as "
                f"{min(self.numbers, default='(none is loaded)')}. Check that they are this "
                "unit's, that no spreadsheet has saved them, and that the setting "
                f"item_number_fields ({fields}) names the field with Heiler's item number."
            )
        self.files = recognise.by_name(self.excerpts, self.config)

    def _generate(self) -> None:
        """Our side of each join, with the ids recovered so far."""
        self.ours: dict[str, Ours] = {}
        config = build(self.wanted, self.unit)
        rows = self.sample.rows(config)
        rows[layout.PURPOSES] = [row | {"purpose": ""} for row in rows[layout.ATTRIBUTES]]
        for name in LAYOUTS:
            sources = Sources(name, config, self.defaults, self.sample.definitions)
            self.ours[name] = Ours(sources, rows[name])

    def _recognise(self, names: list[str]) -> None:
        sides = [self.ours[name] for name in names]
        self.files |= recognise.by_content(self.excerpts, sides, self.files)
        for name in self.files.keys() & names:
            if not self.ours[name].is_of_items:
                self.files[name].read_whole()

    def _join(self, csv_name: str) -> Join:
        ours = self.ours[csv_name]
        if csv_name in _VALUE_FILES:  # Heiler may divide the values between them another way
            ours = Ours(
                ours.sources, [row for name in _VALUE_FILES for row in self.ours[name].rows]
            )
        return best_join(self.files[csv_name], ours)

    def recover_ids(self) -> dict[str, Json]:
        of_items = [name for name, ours in self.ours.items() if ours.is_of_items]
        self._recognise(of_items)
        self._recognise(list(legacy.HOMES.values()))
        pairs = {name: self._join(name).pairs for name in of_items if name in self.files}
        report = {}
        for subject, home in legacy.HOMES.items():
            if home in self.files:
                found = legacy.recover(subject, self.files[home], self.ours[home], pairs)
                given = {entity: [id_] for entity, id_ in found.ids.items()}
                rewrite.decorators(self.wanted, subject, "legacy_id", given)
                report[subject] = {
                    "recovered": len(found.ids),
                    "matched": found.matched,
                    "unmatched": len(found.unmatched),
                    "examples": found.unmatched[:_EXAMPLES],
                }
        pairs.clear()
        self._generate()
        self._recognise([layout.ATTRIBUTE_MAP])  # these two may hold little but ids
        self._recognise([layout.PURPOSES])
        return report

    def place(self, csv_name: str) -> Json:
        if csv_name not in self.files:
            return {"csv_name": csv_name, "file_name": None, "is_adopted": False, "columns": []}
        join = self._join(csv_name)
        placements = Columns(join, join.pairs).place_all()
        if csv_name == layout.PURPOSES:
            placements = self._with_purposes(join, placements)
        sources = join.ours.sources
        chosen = [p.source or sources.configured.get(p.header) for p in placements]
        is_adopted = any(chosen) and all(
            any(source and source.is_computed([name]) for source in chosen)
            for name in LAYOUTS[csv_name].needs
        )
        if is_adopted:
            rewrite.columns(self.wanted, sources, placements)
        return {
            "csv_name": csv_name,
            "file_name": join.theirs.name,
            "is_adopted": is_adopted,
            "rows": join.theirs.row_count,
            "rows_looked_at": sum(map(len, join.groups.values())),
            "rows_paired": len(join.pairs),
            "columns": [_described(p, sources) for p in placements],
        }

    def _with_purposes(self, join: Join, placements: list[Placement]) -> list[Placement]:
        """The purposes are in the column that the catalog cannot explain."""
        names, ranks = join.ours.sources.id("purpose").names, {}
        for at, placement in enumerate(placements):
            is_static = placement.source is not None and placement.source.type == "static"
            if is_static or placement.verdict in ("unplaced", "near"):
                ranks[at] = name_likeness(placement.header, names), not is_static
        if (column := sole_best(ranks)) is None:
            return placements
        given: dict[str, list[str]] = {}
        pairs = [(line, row | {"purpose": line[column]}) for line, row in join.pairs]
        for _, row in pairs:
            if row["purpose"].strip():
                given.setdefault(row["inriver_attribute_id"], []).append(row["purpose"])
        rewrite.decorators(self.wanted, "attribute", "purpose", given)
        self.purposes = sum(len(set(purposes)) for purposes in given.values())
        return Columns(join, pairs).place_all()


def _described(placement: Placement, sources: Sources) -> Json:
    match, note = placement.match, placement.note
    if not placement.source:
        own = sources.configured.get(placement.header)
        note += f"; stays {own.label}" if own and own.value else "; left blank"
    return {
        "header": placement.header,
        "verdict": placement.verdict,
        "source": match and match.candidate.label,
        "rows": match.rows if match else 0,
        "matching": match.rows - match.misses if match else 0,
        "note": note,
    }
