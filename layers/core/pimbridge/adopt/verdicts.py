"""Decide what fills each column of a Heiler file, and say how sure that is."""

from collections import Counter
from typing import Literal, NamedTuple

from pimbridge.adopt.candidates import Candidate, Candidates
from pimbridge.adopt.heiler_file import HeilerFile
from pimbridge.adopt.likeness import is_near, name_likeness
from pimbridge.adopt.pairing import Pair
from pimbridge.adopt.search import Match, Search
from pimbridge.compare.keys import KEYS
from pimbridge.config import layout

Verdict = Literal["placed", "copied", "tie", "near", "kept", "empty", "undecided"]
_ROWS_FOR_A_MAP = 12


class Placement(NamedTuple):
    header: str
    verdict: Verdict
    source: Candidate
    rows: int = 0  # in which either side has a value
    matching: int = 0
    note: str = ""


class _Cell(NamedTuple):
    attribute: str
    theirs: str
    ours: str

    def __str__(self) -> str:
        return f"Heiler has {self.theirs[:40]!r} for {self.ours[:40]!r}"


class Judge:
    def __init__(self, theirs: HeilerFile, candidates: Candidates, pairs: list[Pair]) -> None:
        self.theirs, self.candidates, self.pairs = theirs, candidates, pairs
        self.rows = [row for _, row in pairs]
        self._used: set[Candidate] = set()

    def place_all(self, known: dict[int, Candidate]) -> list[Placement]:
        """Of two columns with the same values, that with the more telling header chooses first."""
        header, placed = self.theirs.header, {}
        usual = [name for one in self.candidates.usual for name in self.candidates.names(one)]
        for at in sorted(
            range(len(header)), key=lambda at: (at not in known, -name_likeness(header[at], usual))
        ):
            placed[at] = self.verdict_for(at, known[at]) if at in known else self._place(at)
            self._used.add(placed[at].source.plain)
        if not self.theirs.row_count:
            self._guess_keys(placed)
        return [placed[at] for at in range(len(header))]

    def _guess_keys(self, placed: dict[int, Placement]) -> None:
        """In a file without rows, the columns that identify a row probably come first."""
        blank = (at for at in sorted(placed) if placed[at].source == Candidate("static", ""))
        sources = [placement.source for placement in placed.values()]
        keys = KEYS[self.candidates.csv_name]
        missing = [name for name in keys if not any(one.is_computed(name) for one in sources)]
        for name, at in zip(missing, blank, strict=False):
            one = self.candidates.id(name) if name in layout.IDS else Candidate("computed", name)
            note = "the file has no rows, so this goes by its position"
            placed[at] = Placement(placed[at].header, "tie", one, note=note)

    def _place(self, at: int) -> Placement:
        header, cells = self.theirs.header[at], [line[at] for line, _ in self.pairs]
        if not any(cells):
            return self._unplaced(at, "no value of it is in a row that we have", has_evidence=False)
        search = Search(self.candidates, cells, self.rows)
        matches = search.matches()
        if len(codes := self.theirs.codes.get(at, ())) == 1:
            matches.append(search.match(Candidate("static", min(codes))))
        if good := sorted(filter(search.is_good, matches), key=lambda match: match.cost):
            equals = [m for m in good if m.misses <= good[0].misses and m.cost < good[0].cost + 1.5]
            best, *rivals = sorted(
                equals, key=lambda match: self._rank(header, match), reverse=True
            )
            found = self.verdict_for(at, best.candidate)
            for rival in rivals if found.verdict == "placed" else ():
                if rival.candidate.label == best.candidate.label:
                    continue
                is_equal = self._rank(header, rival) == self._rank(header, best)
                if is_equal or best.candidate.type == "static":
                    return found._replace(
                        verdict="tie", note=f"it could be {rival.candidate.label}"
                    )
            return found
        near = [(search.nearness(m), -m.cost, m.candidate) for m in matches[:60] if not m.is_mapped]
        by_chance = Counter(filter(None, cells)).most_common(1)[0][1] / sum(map(bool, cells))
        if near and max(near)[0] >= 0.4 + by_chance / 2:  # clearly better than guessing
            return self.verdict_for(at, max(near)[2])._replace(verdict="near")
        return self._unplaced(at, f"nothing gives {max(cells)[:40]!r}", has_evidence=True)

    def _rank(self, header: str, match: Match) -> tuple[float, ...]:
        one, is_free = match.candidate, match.candidate.plain not in self._used
        is_usual = is_free and one.plain in self.candidates.usual
        return (
            is_free and not match.is_mapped and one.is_computed(*KEYS[self.candidates.csv_name]),
            name_likeness(header, self.candidates.names(one)),
            is_usual and not match.is_mapped,
            one.is_computed("business_unit"),
            one.type == "static",
            is_free,
            -match.effort,
            one.type == "computed",
        )

    def verdict_for(self, at: int, one: Candidate) -> Placement:
        """The verdict on a source that fits, from all the paired rows."""
        cells, texts = [line[at] for line, _ in self.pairs], self.candidates.cells(one, self.rows)
        pairs = zip(self.rows, cells, texts, strict=True)
        compared = [
            _Cell(row.attribute.id, cell, text) for row, cell, text in pairs if cell or text
        ]
        missed = [cell for cell in compared if cell.theirs != cell.ours]
        match = Match(one, len(compared), len(missed))
        is_own_id = one.is_computed(KEYS[self.candidates.csv_name][0])  # which cannot be stale
        unseen = self.theirs.codes.get(at, set()) - {"", *texts}
        formats = self.candidates.table.file.formats if one.is_computed("value") else {}
        chain = str(formats.get("boolean", one.transformation))
        verdict: Verdict = "near"
        if odd := missed if is_own_id else _with_a_pattern(missed, compared):
            note = str(odd[0])
        elif unseen and (match.is_mapped or len(set(cells)) == 1):
            note = f"Heiler also has {min(unseen)[:40]!r}, which this never gives"
        elif ("true=" in chain) != ("false=" in chain):
            verdict, note = "tie", "the rows show Heiler's word for only one of true and false"
        elif match.is_mapped and not one.configured and match.rows < _ROWS_FOR_A_MAP:
            verdict, note = "tie", "there are too few rows to be sure of a map"
        else:
            verdict, note = "placed", str(missed[0]) if missed else ""
        header = self.theirs.header[at]
        return Placement(header, verdict, one, match.rows, match.rows - match.misses, note)

    def _unplaced(self, at: int, reason: str, has_evidence: bool) -> Placement:
        """What a person has decided stays. A default is a guess, which the values can refute."""
        header, candidates = self.theirs.header[at], self.candidates
        own, default = candidates.configured.get(header), candidates.by_default.get(header)
        is_empty = self.theirs.codes.get(at) in ({""}, set())
        if own and own.type != "undecided":
            is_guess = default and default.label == own.label and not own.is_computed(*layout.IDS)
            if is_empty:
                return Placement(
                    header, "empty", own, note="it has no values; placed by its header"
                )
            if not (is_guess and has_evidence):
                return Placement(header, "kept", own, note=reason)
        if is_empty:
            return Placement(header, "empty", Candidate("static", ""), note="it has no values")
        return Placement(header, "undecided", Candidate("undecided", ""), note=reason)


def _with_a_pattern(missed: list[_Cell], compared: list[_Cell]) -> list[_Cell]:
    """Misses that stale values would not give: most of one attribute's, or mostly near ones."""
    rows, misses = (Counter(cell.attribute for cell in cells) for cells in (compared, missed))
    alike = [cell for cell in missed if is_near(cell.theirs, cell.ours)]
    odd = [cell for cell in missed if misses[cell.attribute] > max(2, rows[cell.attribute] / 2)]
    return odd or (alike if len(alike) > max(1, len(missed) / 2) else [])
