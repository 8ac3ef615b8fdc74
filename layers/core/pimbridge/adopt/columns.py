"""Find each Heiler column's source by its values. A header only decides between equals."""

import re
from collections import Counter
from collections.abc import Sequence
from operator import eq
from typing import Literal, NamedTuple

from pimbridge.adopt.join import Join, Pair
from pimbridge.adopt.likeness import is_near, name_likeness, one_to_one
from pimbridge.adopt.sources import Candidate
from pimbridge.compare.keys import KEYS

_MOST_PAIRS = 10_000
_PROBES = 30  # rows on which every source is tried; the promising ones are then tried on all
_STALE = 0.1  # the share of a column's values that may differ from the catalog's

Verdict = Literal["placed", "tie", "empty", "near", "unplaced"]


class Match(NamedTuple):
    candidate: Candidate
    rows: int  # in which either side has a value
    misses: int


class Placement(NamedTuple):
    header: str
    verdict: Verdict
    match: Match | None = None
    note: str = ""

    @property
    def source(self) -> Candidate | None:
        return self.match.candidate if self.match and self.verdict != "near" else None


def _spread(pairs: Sequence[int], most: int) -> Sequence[int]:
    return pairs[:: len(pairs) // most + 1]


class Columns:
    def __init__(self, join: Join, pairs: list[Pair]) -> None:
        self.join, self.theirs, self.sources = join, join.theirs, join.ours.sources
        self.pairs = [pairs[at] for at in _spread(range(len(pairs)), _MOST_PAIRS)]
        self.rows = [row for _, row in self.pairs]
        self._texts: dict[str, list[str]] = {}
        self._used: set[str] = set()

    def place_all(self) -> list[Placement]:
        """Of two columns with the same values, that with the more telling header chooses first."""
        header, usual = self.theirs.header, [h for c in self.sources.usual for h in c.headers]
        order = sorted(
            range(len(header)),
            key=lambda at: (at != self.join.item_column, -name_likeness(header[at], usual)),
        )
        placed = {}
        for at in order:
            placed[at] = self.place(at)
            if source := placed[at].source:
                self._used.add(source.label)
        return [placed[at] for at in range(len(header))]

    def place(self, at: int) -> Placement:
        header, constant = self.theirs.header[at], self.theirs.constants.get(at)
        cells = [line[at] for line, _ in self.pairs]
        if at == self.join.item_column and cells:
            return Placement(header, "placed", self._match(self.sources.id("item_number"), cells))
        if constant == "":
            return self._empty(header, cells)
        filled = [n for n, cell in enumerate(cells) if cell]
        if not filled:
            return Placement(header, "unplaced", note="no row with a value matches one of ours")
        matches = [self._match(c, cells) for c in self._promising(cells, filled)]
        if constant is not None:
            return self._constant(header, constant, cells, matches)
        matches += self._with_fallback(matches, cells)
        # Giving the commonest text every time is right often, and is no evidence.
        by_chance = len(cells) - Counter(cells).most_common(1)[0][1]
        good = [m for m in matches if _is_good(m) and m.misses <= by_chance / 2]
        if not good:
            return self._near(header, cells, matches)
        fewest = min(match.misses for match in good)
        best, *others = self._ranked(header, [match for match in good if match.misses == fewest])
        is_tie = others and self._rank(header, others[0]) == self._rank(header, best)
        if is_tie:
            return Placement(header, "tie", best, f"it could be {others[0].candidate.label}")
        near = self._near_misses(best, cells)
        is_patterned = len(near) > best.misses / 2
        return Placement(header, "placed", best, _example(*near[0]) if is_patterned else "")

    def _given(self, candidate: Candidate) -> list[str]:
        if candidate.label not in self._texts:
            self._texts[candidate.label] = list(map(candidate.cell, self.rows))
        return self._texts[candidate.label]

    def _match(self, candidate: Candidate, cells: list[str]) -> Match:
        given = self._given(candidate)
        rows = sum(map(any, zip(cells, given, strict=True)))
        return Match(candidate, rows, len(cells) - sum(map(eq, cells, given)))

    def _promising(self, cells: list[str], among: list[int]) -> list[Candidate]:
        probes = _spread(among, _PROBES)
        hits = Counter(
            candidate
            for n in probes
            for candidate in self.sources.of_row(self.rows[n])
            if is_near(cells[n], candidate.cell(self.rows[n]))
        )
        found = [candidate for candidate, count in hits.items() if count > len(probes) / 4]
        return list(dict.fromkeys(self.sources.usual + found))

    def _with_fallback(self, matches: list[Match], cells: list[str]) -> list[Match]:
        """Two fields, of which the first that has a value fills the column."""
        fields = [m for m in matches if _is_one_field(m.candidate) and m.misses < m.rows]
        if not fields or (best := min(fields, key=lambda match: match.misses)).misses < 2:
            return []
        one, given = best.candidate, self._given(best.candidate)
        missed = [n for n, cell in enumerate(cells) if cell and cell != given[n]]
        both = (
            self._match(self.sources.make(one.type, ", ".join(names), one.transformation), cells)
            for other in self._promising(cells, missed)
            if _is_one_field(other) and other.transformation == one.transformation and other != one
            for names in ((one.value, other.value), (other.value, one.value))
        )
        return [match for match in both if match.misses <= best.misses - max(2, best.misses / 4)]

    def _is_expected(self, match: Match) -> bool:
        """Whether this file usually has a column of this source, and none has it yet."""
        return bool(match.candidate.headers) and match.candidate.label not in self._used

    def _rank(self, header: str, match: Match) -> tuple[float, ...]:
        candidate, is_free = match.candidate, match.candidate.label not in self._used
        return (
            is_free and candidate.is_computed(KEYS[self.sources.csv_name]),
            name_likeness(header, candidate.names),
            self._is_expected(match),
            candidate.is_computed(["business_unit"]),
            candidate.type == "static",
            is_free,
            candidate.type == "computed",
            not candidate.transformation,
        )

    def _ranked(self, header: str, matches: list[Match]) -> list[Match]:
        return sorted(matches, key=lambda match: self._rank(header, match), reverse=True)

    def _empty(self, header: str, cells: list[str]) -> Placement:
        for candidate in self.sources.usual:
            match = self._match(candidate, cells)
            if name_likeness(header, candidate.headers) == 1 and not match.rows:
                return Placement(header, "empty", match, "no values on either side; by its header")
        return Placement(header, "empty", note="no values to go by")

    def _constant(self, header: str, text: str, cells: list[str], found: list[Match]) -> Placement:
        """Values cannot tell a static column from a source that happens never to vary."""
        static = Match(self.sources.make("static", text), len(cells), 0)

        def is_named(match: Match) -> bool:
            return name_likeness(header, match.candidate.names) >= 0.9

        found = [match for match in found if match.rows and match.candidate != static.candidate]
        fitting = [m for m in found if not m.misses or (_is_good(m) and is_named(m))]
        best, *rivals = self._ranked(header, [static, *fitting])
        rivals += (m for m in found if self._is_expected(m) and 0 < m.misses <= m.rows / 2)
        if not rivals or is_named(best) or best.candidate.is_computed(["business_unit"]):
            return Placement(header, "placed", best)
        return Placement(header, "tie", best, f"it could be {rivals[0].candidate.label}")

    def _near_misses(self, match: Match, cells: list[str]) -> list[tuple[str, str]]:
        texts = zip(cells, self._given(match.candidate), strict=True)
        return [(cell, text) for cell, text in texts if cell != text and is_near(cell, text)]

    def _near(self, header: str, cells: list[str], matches: list[Match]) -> Placement:
        """A source that a transformation, or fresher files, could make right."""
        options = []
        for match in [match for match in matches if match.rows]:
            texts = list(zip(cells, self._given(match.candidate), strict=True))
            odd = self._near_misses(match, cells)
            fitting = match.rows - match.misses + len(odd)
            is_a_code = 1 < len(set(cells)) <= match.rows / 2  # such as Y and N for true and false
            if is_a_code and (mapped := one_to_one(texts)) >= 0.9 * match.rows:
                fitting = max(fitting, mapped)
            odd += [pair for pair in texts if pair[0] != pair[1]]
            if odd and fitting >= match.rows / 2:
                options.append((fitting / match.rows, self._rank(header, match), match, odd[0]))
        if not options:
            return Placement(header, "unplaced", note=f"nothing gives {max(cells)[:40]!r}")
        *_, match, example = max(options, key=lambda option: option[:2])
        return Placement(header, "near", match, _example(*example))


def _is_good(match: Match) -> bool:
    """Among a few rows, one stale value is a large share."""
    return match.misses <= _STALE * match.rows + (match.rows > 3)


def _is_one_field(candidate: Candidate) -> bool:
    is_a_pick = re.fullmatch(r"|cvl_key|locale\([\w-]+\)", candidate.transformation)
    return candidate.type == "inriver_field" and "," not in candidate.value and bool(is_a_pick)


def _example(theirs: str, ours: str) -> str:
    return f"Heiler has {theirs[:40]!r} for {ours[:40]!r}"
