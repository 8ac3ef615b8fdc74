"""Measures of how alike names, texts and columns are."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any


def sole_best(scores: dict[int, Any]) -> int | None:
    """The key with the highest score. A draw has no winner, since that would be a guess."""
    top = max(scores.values(), default=None)
    winners = [key for key, score in scores.items() if score == top]
    return winners[0] if len(winners) == 1 else None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def name_likeness(name: str, others: Iterable[str]) -> float:
    """1 for the same letters, and 0 for anything less than a clear resemblance."""
    ratios = (SequenceMatcher(None, _letters(name), _letters(other)).ratio() for other in others)
    return max((ratio for ratio in ratios if ratio >= 0.6), default=0)


@lru_cache(maxsize=4096)
def _words(text: str) -> list[str]:
    return sorted(filter(None, (w.strip("0") for w in re.split(r"[\W_]", text[:200].casefold()))))


def is_near(one: str, other: str) -> bool:
    """The same but for case, spaces, punctuation, zeros, order, or being cut short."""
    short, long = sorted((one, other), key=len)
    return bool(short) and (_words(one) == _words(other) or (len(short) > 3 and short in long))


def one_to_one(pairs: list[tuple[str, str]]) -> int:
    """How many of the pairs fit a table that gives each left text a right text of its own."""
    lefts, rights, fitting = set(), set(), 0
    for (left, right), count in Counter(pairs).most_common():
        if left and right and left not in lefts and right not in rights:
            lefts.add(left)
            rights.add(right)
            fitting += count
    return fitting
