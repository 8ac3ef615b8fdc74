"""Find a Heiler column's source by its values. A header only decides between equals.

Every source is tried with every likely transformation on a few rows. Those that give any of the
cells are tried on many rows, and the one with the fewest misses and steps wins.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, product
from operator import eq
from typing import NamedTuple

from pimbridge.adopt import steps
from pimbridge.adopt.candidates import Candidate, Candidates
from pimbridge.adopt.heiler_file import FEW
from pimbridge.adopt.likeness import is_near, some_of
from pimbridge.config import layout
from pimbridge.heiler.rows import Row

_PROBES = 24
_FINALISTS = 40
_STALE = 0.1  # the share of a column's values that may differ from the catalog's
# A map of these would only be a list of facts about attributes or structures.
_NEVER_MAPPED = (
    *layout.IDS,
    "attribute_name",
    "structure_name",
    "inriver_attribute_id",
    "sort_order",
)


class Match(NamedTuple):
    candidate: Candidate
    rows: int  # in which either side has a value
    misses: int

    @property
    def is_mapped(self) -> bool:
        return any(step.startswith("map(") for step in self.candidate.steps)

    @property
    def effort(self) -> float:
        """What its steps cost, counted in misses, so that none is added for a stale value."""
        one = self.candidate
        steps = len(one.steps) + (one.transformation.count("=") / 10 if self.is_mapped else 0)
        return 0 if one.configured else 0.6 * (steps + bool(one.default) + one.value.count(","))

    @property
    def cost(self) -> float:
        return self.misses + self.effort


class Search:
    def __init__(self, candidates: Candidates, cells: list[str], rows: list[Row]) -> None:
        filled = [at for at, cell in enumerate(cells) if cell]
        chosen = some_of(filled, 3000) + some_of([at for at, c in enumerate(cells) if not c], 1000)
        self.candidates = candidates
        self.cells, self.rows = [cells[at] for at in chosen], [rows[at] for at in chosen]
        probes = some_of(filled, _PROBES)
        self._probe_cells, self._probes = [cells[at] for at in probes], [rows[at] for at in probes]
        self._changes = steps.changes(some_of([cells[at] for at in filled], 500))

    def match(self, one: Candidate) -> Match:
        texts = self.candidates.cells(one, self.rows)
        rows = sum(map(any, zip(self.cells, texts, strict=True)))
        return Match(one, rows, len(texts) - sum(map(eq, self.cells, texts)))

    def is_good(self, match: Match) -> bool:
        """Among a few rows one stale value is a large share. Guessing well is no evidence."""
        by_chance = len(self.cells) - Counter(self.cells).most_common(1)[0][1]
        return match.misses <= min(_STALE * match.rows + (match.rows > 3), by_chance / 2)

    def nearness(self, match: Match) -> float:
        """The share of its rows in which a candidate gives the cell, or nearly."""
        texts = self.candidates.cells(match.candidate, self.rows)
        return sum(map(is_near, self.cells, texts)) / match.rows

    def matches(self, sources: list[Candidate] | None = None) -> list[Match]:
        """The best form of each promising source, best first."""
        given = sources or list(dict.fromkeys(self.candidates.of_rows(self._probes)))
        probed = {one: self.candidates.cells(one, self._probes) for one in given}
        probed = {
            one: texts for one, texts in probed.items() if sum(map(bool, texts)) > len(texts) / 5
        }
        if not sources:
            joined = list(self._joined(probed))
            probed |= {one: self.candidates.cells(one, self._probes) for one in joined}
        hits = Counter(dict(chain(*(self._forms(one, texts) for one, texts in probed.items()))))
        for one in () if sources else self.candidates.configured.values():
            hits[one] = sum(map(eq, self._probe_cells, self.candidates.cells(one, self._probes)))
        most = max(hits.values(), default=0)
        finalists = [one for one, count in hits.most_common(_FINALISTS) if count > most * 0.6]
        if most < 0.8 * len(self._probes):
            finalists += (c for c, t in probed.items() if any(map(is_near, self._probe_cells, t)))
        if len(set(self.cells)) <= FEW:
            finalists += chain(*(self._mapped(one, texts) for one, texts in probed.items()))
        found = sorted(map(self.match, dict.fromkeys(finalists)), key=lambda match: match.cost)
        if found and found[0].misses and not sources:
            found += map(self.match, self._improved(found[0].candidate))
        best: dict[Candidate, Match] = {}
        for match in sorted(found, key=lambda match: (match.cost, not match.candidate.configured)):
            if match.misses < match.rows or not match.is_mapped:
                best.setdefault(match.candidate.plain, match)
        return [match for match in best.values() if match.rows]

    def _forms(self, one: Candidate, texts: list[str]) -> Iterator[tuple[Candidate, float]]:
        """A source with each likely chain, and how many of the probes that gives."""
        cells, is_id = self._probe_cells, one.is_computed(*layout.IDS)
        joins = [()] if one.type == "joined_fields" else steps.joins(cells, texts)
        tried = product(steps.white_space_steps(texts), self._changes, joins)
        for tidying, change, join in product([()], [()], joins) if is_id else tried:
            form = one._replace(steps=(*tidying, *change, *one.steps))
            joined = form._replace(steps=form.steps + join)
            given = self.candidates.cells(joined, self._probes)
            yield joined, _score(joined, cells, given)
            for more in steps.with_prefix_or_default(form, cells, given):
                if not is_id or more.default:
                    more = more._replace(steps=more.steps + join)
                    yield more, _score(more, cells, self.candidates.cells(more, self._probes))

    def _mapped(self, one: Candidate, texts: list[str]) -> Iterator[Candidate]:
        pairs = set(zip(texts, self._probe_cells, strict=True))
        is_possible = len(pairs) <= min(FEW, len(set(texts)) + 3)
        if is_possible and not one.is_computed(*_NEVER_MAPPED) and one.type != "static":
            texts = self.candidates.cells(one, self.rows)
            # A column that never varies says nothing of a map, unless a usual flag never does.
            is_usual_flag = one in self.candidates.usual and set(texts) in ({"true"}, {"false"})
            is_flag = len(set(self.cells)) > 1 and set(texts) <= {"true", "false", ""}
            has_evidence = len(set(self.cells) - {""}) > 1 or is_flag or is_usual_flag
            if has_evidence and (found := steps.mapping(self.cells, texts)):
                yield one._replace(steps=(found, *one.steps))

    def _joined(self, probed: dict[Candidate, list[str]]) -> Iterator[Candidate]:
        fields = [one for one in probed if _is_one_field(one) and not one.pick]
        for at, cell in enumerate(self._probe_cells):
            texts = {one.value: probed[one][at] for one in fields if probed[one][at]}
            if len(cell) < 1000 and (found := steps.joined_fields(cell, texts)):
                yield found

    def _improved(self, one: Candidate) -> Iterator[Candidate]:
        """The best so far with a default, or with a second field for the cells that it misses."""
        texts = self.candidates.cells(one, self.rows)
        one = one._replace(configured="")
        yield from (
            more for more in steps.with_prefix_or_default(one, self.cells, texts) if more.default
        )
        missed = [at for at, cell in enumerate(self.cells) if cell and cell != texts[at]]
        probes = some_of(missed, _PROBES)
        cells, rows = [self.cells[at] for at in probes], [self.rows[at] for at in probes]
        for other in self.candidates.of_rows(rows) if _is_one_field(one) else ():
            if _is_one_field(other) and other.pick == one.pick and other.value != one.value:
                given = self.candidates.cells(one._replace(value=other.value), rows)
                if sum(map(eq, cells, given)) > max(1, len(probes) / 2):
                    yield one._replace(value=f"{one.value}, {other.value}")
                    yield one._replace(value=f"{other.value}, {one.value}")


def _score(one: Candidate, cells: list[str], texts: list[str]) -> float:
    """How many cells a candidate gives, with a little less for each step."""
    hits: int = sum(map(eq, cells, texts))
    return max(0, hits - (len(one.steps) + bool(one.default)) / 10)


def _is_one_field(one: Candidate) -> bool:
    return one.type == "inriver_field" and "," not in one.value
