"""Configure one file from its paired lines: its languages, formats, columns and decorators."""

import re
from collections import defaultdict
from typing import get_args

from msgspec.structs import replace

from pimbridge.adopt import rewrite
from pimbridge.adopt.candidates import Candidate, Candidates, step
from pimbridge.adopt.likeness import name_likeness, sole_best
from pimbridge.adopt.pairing import Pair, Pairing
from pimbridge.adopt.report import ColumnReport, FileReport
from pimbridge.adopt.search import Search
from pimbridge.adopt.verdicts import Judge, Placement
from pimbridge.config import layout
from pimbridge.config.layout import LAYOUTS
from pimbridge.config.tables import SETTINGS, Config, Rows, build
from pimbridge.heiler.table import Table
from pimbridge.heiler.writer import Writer
from pimbridge.model.definitions import Definitions
from pimbridge.model.values import DEFAULT_LOCALE, ValueType


class Placer:
    def __init__(self, unit: str, wanted: Rows, defaults: Config, definitions: Definitions) -> None:
        """What is found goes into `wanted`, where the next file's search can use it."""
        self.unit, self.wanted = unit, wanted
        self.defaults, self.definitions = defaults, definitions
        self.known_attributes: set[str] = set()  # those that a Heiler file mentions
        self.facts: dict[str, dict[str, list[str]]] = {}  # the decorators copied so far, by type
        self._formats_found: set[tuple[str, str]] = set()

    def _candidates(self, csv_name: str, has_formats: bool = True) -> Candidates:
        """With the settings and decorators that have been found so far."""
        writer = Writer(self.unit, build(self.wanted, self.unit), self.definitions)
        table = writer.tables[csv_name]
        file = table.file if has_formats else table.file._replace(formats={})
        return Candidates(Table(file, table.sources), self.defaults)

    def place(self, pairing: Pairing) -> FileReport:
        theirs, csv_name = pairing.theirs, pairing.ours.csv_name
        pairs, known, settings = pairing.pairs, {}, {"languages": ""}
        if pairs and pairing.item_column is not None:
            known[pairing.item_column] = pairing.ours.candidates.id("item_number")
        if found := pairing.languages():
            at, locales = found
            labels = sorted(locales, key=lambda n: (locales[n] != DEFAULT_LOCALE, locales[n]))
            names = [f"{locales[label]}={label}" for label in labels if label != locales[label]]
            steps = (step("map", *names),) if names else ()
            known[at] = Candidate("computed", "language", steps=steps)
            pairs = [
                (n, replace(row, language=locales[n[at]])) for n, row in pairs if n[at] in locales
            ]
            settings["languages"] = ", ".join(locales[label] for label in labels)
        if pairs:
            rewrite.setting(self.wanted, f"{csv_name}:languages", settings["languages"], unless="")
        if csv_name in layout.VALUE_FILES:
            settings |= self._formats(csv_name, len(theirs.header), pairs)
        judge = Judge(theirs, self._candidates(csv_name), pairs)
        placements = judge.place_all(known)
        if "attribute" in LAYOUTS[csv_name].subjects:
            self.known_attributes.update(row.attribute.id for _, row in pairs)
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
        if found:
            settings["repeat_untranslated"] = self._repeats_untranslated(pairing, found[0])
        looked_at = sum(map(len, pairing.groups.values()))
        columns = [ColumnReport(p.header, p.verdict, p.source.label, *p[3:]) for p in placements]
        settings = {name: value for name, value in settings.items() if value}
        return FileReport(
            csv_name, theirs.name, theirs.row_count, looked_at, len(pairs), settings, columns
        )

    def _repeats_untranslated(self, pairing: Pairing, label_column: int) -> str:
        """Whether Heiler has rows in the languages in which they have no text, as a setting."""
        csv_name = pairing.ours.csv_name
        name = f"{csv_name}:repeat_untranslated"
        rewrite.setting(self.wanted, name, "", unless="")
        table = self._candidates(csv_name).table
        rows = list({id(row): row for _, row in pairing.pairs}.values())
        theirs = len({(id(row), line[label_column]) for line, row in pairing.pairs})
        fewest, most = len(table.published(rows)), len(rows) * len(table.file.languages)
        value = "true" if fewest < most and theirs > (fewest + most) / 2 else ""
        rewrite.setting(self.wanted, name, value, unless="")
        return value

    def _formats(self, csv_name: str, width: int, pairs: list[Pair]) -> dict[str, str]:
        """Search for each data type apart, in the column that has the most of the values."""
        candidates = self._candidates(csv_name, has_formats=False)
        value = [Candidate("computed", "value")]
        columns: dict[int, dict[str, tuple[int, str]]] = defaultdict(dict)
        for kind in get_args(ValueType):
            some = [(line, row) for line, row in pairs if row.value.type == kind]
            for at in range(width):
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
            for_all = next(
                row["value"] for row in self.wanted[SETTINGS] if row["name"].strip() == name
            )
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
            given = {attribute: list(texts) for attribute, texts in facts.items()}
            header, verdict, own, *_ = placements[at]
            has_evidence = csv_name not in layout.VALUE_FILES or len(judge.pairs) >= 2 * len(given)
            is_open = verdict == "undecided" or own.type == "decorator"
            is_fact = is_open and has_evidence and all(len(texts) == 1 for texts in given.values())
            if at == purposes:
                kind, source = "purpose", Candidate("computed", "purpose")
            elif is_fact and any(texts[0] for texts in given.values()):
                kind = own.value.lower() or re.sub(r"\W+", "_", header.lower())
                while kind in ("legacy_id", "purpose") or any(
                    self.facts.get(kind, {}).get(a, texts) != texts for a, texts in given.items()
                ):
                    kind += "_2"
                source = Candidate("decorator", kind)
            else:
                continue
            self.facts.setdefault(kind, {}).update(given)
            rewrite.decorators(self.wanted, "attribute", kind, given)
            rows = sum(bool(line[at]) for line, _ in judge.pairs)
            note = f"for {sum(map(any, given.values())):,} attributes"
            placements[at] = Placement(header, "copied", source, rows, rows, note)
