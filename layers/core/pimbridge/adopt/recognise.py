"""Which of the twelve each Heiler file is: by its name if that is a known one, else by its rows."""

from pathlib import PurePath

from pimbridge.adopt.heiler_file import HeilerFile
from pimbridge.adopt.likeness import name_likeness
from pimbridge.adopt.pairing import ONE_ROW_AN_ITEM, SUPPORTING, CatalogRows, Pairing, best_pairing
from pimbridge.config import layout
from pimbridge.config.tables import Config

Files = dict[str, HeilerFile]  # by default name

_CLEAR_OVERLAP = 0.3


def by_name(given: list[HeilerFile], config: Config) -> Files:
    unclaimed = {file.name.lower(): file for file in given}
    found: Files = {}
    names = [(csv_name, file.file_name) for csv_name, file in config.files.items()]
    for csv_name, name in [*names, *((csv_name, csv_name) for csv_name in config.files)]:
        if csv_name not in found and name.lower() in unclaimed:
            found[csv_name] = unclaimed.pop(name.lower())
    return found


def by_content(given: list[HeilerFile], sides: list[CatalogRows], known: Files) -> Files:
    """Those of `sides` that are not yet known. Likeness of name only breaks a tie."""
    ranked = []
    for ours in [ours for ours in sides if ours.csv_name not in known]:
        for theirs in [theirs for theirs in given if theirs not in known.values()]:
            stem, own = PurePath(ours.csv_name).stem.lower(), PurePath(theirs.name).stem.lower()
            likeness = max(name_likeness(own, [stem]), 0.9 * (stem in own))
            if not theirs.row_count:
                likeness += theirs.header == list(ours.candidates.configured)
                if likeness >= 0.8:
                    ranked.append((0.0, likeness, ours.csv_name, theirs))
            elif _fits(pairing := best_pairing(theirs, ours)):
                ranked.append((round(pairing.score, 2), likeness, ours.csv_name, theirs))
    found: Files = {}
    for *_, csv_name, theirs in sorted(ranked, key=lambda entry: entry[:2], reverse=True):
        if csv_name not in found and theirs not in found.values():
            found[csv_name] = theirs
    return found


def _fits(pairing: Pairing) -> bool:
    csv_name, lines = pairing.ours.csv_name, pairing.theirs.lines
    clear = [
        a
        for a in pairing.key_columns
        if a.row_key not in SUPPORTING and a.overlap >= _CLEAR_OVERLAP
    ]
    if csv_name == layout.PURPOSES:  # which may name few of the attributes
        return len(pairing.pairs) > 0.8 * len(lines)
    if csv_name == layout.ATTRIBUTE_MAP:
        return {a.row_key.partition("_")[0] for a in clear} == {"attribute", "structure"}
    if csv_name in ONE_ROW_AN_ITEM and clear:
        return len(pairing.groups) >= 0.9 * len(pairing.pairs) or bool(pairing.languages())
    if csv_name in layout.IDS.values() and not pairing.ours.is_of_items:  # it defines, not mentions
        return any(len({line[a.column] for line in lines}) > len(lines) / 3 for a in clear)
    return bool(clear)
