"""The published ids of items and categories: unique, and the same after any rebuild."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pimbridge.inriver.values import SEPARATOR
from pimbridge.jsonb import Json
from pimbridge.model.findings import Finding
from pimbridge.model.values import UNDEFINED

NEW_PREFIX = "IR"  # before an EntityId that stands in for a published id

# Given some entities, says since when each has had the id that it asks for. Smaller is longer.
HeldSince = Callable[[list[str]], dict[str, str]]


def lowest_first(entity_id: str) -> tuple[bool, int, str]:
    is_number = entity_id.isdigit()
    return not is_number, len(entity_id) if is_number else 0, entity_id


def _invisible(text: str) -> str:
    return "".join({c for c in text if unicodedata.category(c) in ("Cc", "Cf") or c.isspace()})


def trimmed(text: str) -> str:
    """The text without white space or invisible characters, such as U+200B, at its ends."""
    return text.strip() if text.isprintable() else text.strip(_invisible(text))


def first_text(entity: Json, fields: tuple[str, ...]) -> str:
    """The entity's own text in the first of these fields that has any, trimmed."""
    attributes = entity.get("Attributes", {})
    for field in fields:
        if type(raw := attributes.get(field)) is not str:
            raw = SEPARATOR.join([value.text for value in UNDEFINED.read(raw)])
        if text := trimmed(raw):
            return text
    return ""


class Contest(NamedTuple):
    """What decides between entities that ask for the same id."""

    legacy_ids: dict[str, str]  # from decorators; they come first
    held_since: HeldSince = lambda _: {}
    as_written: Callable[[list[str]], list[str]] = list  # two ids clash if they are written alike


def settle(
    claims: dict[str, str], fallback: Callable[[str], str], contest: Contest, subject: str
) -> tuple[dict[str, str], list[Finding]]:
    """Give each entity its published id. `claims` has the id that each asks for, or "".

    An entity that has no claim, or loses it to another, gets the `fallback` for its EntityId.
    """
    legacy_ids = contest.legacy_ids
    ids = {e: legacy_ids.get(e) or claim or fallback(e) for e, claim in claims.items()}
    findings: list[Finding] = []
    while len(set(written := contest.as_written(list(ids.values())))) < len(ids):
        shared = {id_ for id_, count in Counter(written).items() if count > 1}
        rivals = {e: id_ for e, id_ in zip(ids, written, strict=True) if id_ in shared}
        since = contest.held_since(list(rivals))
        # An entity that already has its fallback cannot give way, so it comes first.
        ranks = [
            (ids[e] != fallback(e), e not in legacy_ids, since.get(e, ""), lowest_first(e), e)
            for e in rivals
        ]
        holders: dict[str, str] = {}
        settled = len(findings)
        for can_give_way, *_, entity in sorted(ranks):
            holder = holders.setdefault(rivals[entity], entity)
            if holder != entity and can_give_way:
                ids[entity] = fallback(entity)
                detail = f"{subject} {holder} keeps {rivals[entity]}, so this one is {ids[entity]}"
                findings.append(Finding("shared_id", f"{subject} {entity}", detail))
        if len(findings) == settled:
            break  # even the fallbacks are written alike, so the writer refuses the configuration
    return ids, findings + _similar(ids, subject)


def _look(text: str) -> str:
    """What a person, or a database that ignores case, takes an id for."""
    visible = (
        text if text.isprintable() else text.translate(dict.fromkeys(map(ord, _invisible(text))))
    )
    return visible.casefold()


def _similar(ids: dict[str, str], subject: str) -> list[Finding]:
    if len(set(map(_look, ids.values()))) == len(ids):
        return []
    first: dict[str, str] = {}
    findings = []
    for entity, id_ in ids.items():
        if (other := first.setdefault(_look(id_), entity)) != entity:
            detail = (
                f"{id_!r} differs from {subject} {other}'s {ids[other]!r} only in case or in "
                "invisible characters"
            )
            findings.append(Finding("similar_ids", f"{subject} {entity}", detail))
    return findings
