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


class Placement(NamedTuple):
    header: str
    verdict: Verdict
    source: Candidate
    rows: int = 0  # in which either side has a value
    matching: int = 0
    note: str = ""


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
            placed[at] = self.checked(at, known[at]) if at in known else self._place(at)
            self._used.add(placed[at].source.plain)
        return [placed[at] for at in range(len(header))]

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
            found = self.checked(at, best.candidate)
            for rival in rivals if found.verdict == "placed" else ():
                is_equal = self._rank(header, rival) == self._rank(header, best)
                if is_equal or best.candidate.type == "static":
                    return found._replace(
                        verdict="tie", note=f"it could be {rival.candidate.label}"
                    )
            return found
        near = [(search.nearness(m), -m.cost, m.candidate) for m in matches[:60] if not m.is_mapped]
        by_chance = Counter(filter(None, cells)).most_common(1)[0][1] / sum(map(bool, cells))
        if near and max(near)[0] >= (1 + by_chance) / 2 - 0.1:
            return self.checked(at, max(near)[2])._replace(verdict="near")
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

    def checked(self, at: int, one: Candidate) -> Placement:
        """A source is only near if its misses have a pattern, which stale values would not have."""
        cells, texts = [line[at] for line, _ in self.pairs], self.candidates.cells(one, self.rows)
        compared = [(r, c, t) for r, c, t in zip(self.rows, cells, texts, strict=True) if c or t]
        missed = [(row, cell, text) for row, cell, text in compared if cell != text]
        match = Match(one, len(compared), len(missed))
        of_attribute = Counter(row.attribute.id for row, _, _ in compared)
        lost = Counter(row.attribute.id for row, _, _ in missed)
        odd = [
            m for m in missed if 2 < lost[m[0].attribute.id] > of_attribute[m[0].attribute.id] / 2
        ]
        alike = [miss for miss in missed if is_near(*miss[1:])]
        odd += alike if len(alike) > max(1, len(missed) / 2) else []
        odd += missed if one.is_computed(*KEYS[self.candidates.csv_name][:1]) else []  # never stale
        unseen = self.theirs.codes.get(at, set()) - {"", *texts, *cells}
        verdict: Verdict = "near"
        if odd:
            note = _example(*odd[0][1:])
        elif unseen and (match.is_mapped or len(set(cells)) == 1):
            note = f"Heiler also has {min(unseen)[:40]!r}, which no row that we share shows"
        else:
            verdict, note = "placed", _example(*missed[0][1:]) if missed else ""
        if verdict == "placed" and match.is_mapped and not one.configured and match.rows < 12:
            verdict, note = "tie", "there are too few rows to be sure of a map"
        words = (
            self.candidates.table.file.formats.get("boolean") if one.is_computed("value") else None
        )
        chain = str(words or one.transformation)
        if verdict == "placed" and ("true=" in chain) != ("false=" in chain):
            verdict, note = "tie", "the rows show Heiler's word for only one of true and false"
        header = self.theirs.header[at]
        return Placement(header, verdict, one, match.rows, match.rows - match.misses, note)

    def _unplaced(self, at: int, reason: str, has_evidence: bool) -> Placement:
        """What a person has decided stays. A default is a guess, which the values can refute."""
        header, candidates = self.theirs.header[at], self.candidates
        own, default = candidates.configured.get(header), candidates.by_default.get(header)
        is_empty = self.theirs.codes.get(at) == {""}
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


def _example(theirs: str, ours: str) -> str:
    return f"Heiler has {theirs[:40]!r} for {ours[:40]!r}"
