"""Measures of how alike names, texts and columns are."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


def some_of(things: Sequence[T], most: int) -> list[T]:
    """The same ones every time. Every nth would fall in step with, say, a row for each language."""
    return list(things) if len(things) <= most else Random(0).sample(things, most)


def sole_best(scores: dict[int, Any]) -> int | None:
    """The key with the highest score. A draw has no winner, since that would be a guess."""
    top = max(scores.values(), default=None)
    winners = [key for key, score in scores.items() if score == top]
    return winners[0] if len(winners) == 1 else None


def folded(text: str) -> str:
    """A text without its case and padding."""
    return text.casefold().lstrip("0") or text[:1]


def name_likeness(name: str, others: Iterable[str]) -> float:
    """1 for the same letters, and 0 for anything less than a clear resemblance."""
    own, *rest = (re.sub(r"[\W_]", "", text.casefold()) for text in (name, *others))
    ratios = (SequenceMatcher(None, own, other).ratio() for other in rest)
    return max((ratio for ratio in ratios if ratio >= 0.6), default=0)


def is_near(one: str, other: str) -> bool:
    """The same but for case, punctuation and zeros, or for something added to either end."""
    short, long = sorted((re.sub(r"[\W_0]", "", t[:200].casefold()) for t in (one, other)), key=len)
    return bool(one and other) and (short == long or (len(short) > 3 and short in long))


def one_to_one(pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], int]:
    """The commonest pairs that give each left text a right text of its own, with their counts."""
    lefts, rights, fitting = set(), set(), {}
    for (left, right), count in Counter(pairs).most_common():
        if left and right and left not in lefts and right not in rights:
            lefts.add(left)
            rights.add(right)
            fitting[left, right] = count
    return fitting
