"""Which of the twelve each Heiler file is: by its name if that is a known one, else by its rows."""

from pathlib import PurePath

from pimbridge.adopt.join import ONE_ROW_AN_ITEM, Join, Ours, best_join
from pimbridge.adopt.legacy_sample import LegacySample
from pimbridge.adopt.likeness import name_likeness
from pimbridge.config import layout
from pimbridge.config.tables import Config

Files = dict[str, LegacySample]  # by default name

_CLEAR_OVERLAP = 0.3


def by_name(excerpts: list[LegacySample], config: Config) -> Files:
    unclaimed = {excerpt.name.lower(): excerpt for excerpt in excerpts}
    found: Files = {}
    names = [(csv_name, file.file_name) for csv_name, file in config.files.items()]
    for csv_name, name in [*names, *((csv_name, csv_name) for csv_name in config.files)]:
        if csv_name not in found and name.lower() in unclaimed:
            found[csv_name] = unclaimed.pop(name.lower())
    return found


def by_content(excerpts: list[LegacySample], sides: list[Ours], known: Files) -> Files:
    """Those of `sides` that are not yet known. Likeness of name only breaks a tie."""
    ranked = []
    for ours in [ours for ours in sides if ours.csv_name not in known]:
        for theirs in [theirs for theirs in excerpts if theirs not in known.values()]:
            stem, own = PurePath(ours.csv_name).stem.lower(), PurePath(theirs.name).stem.lower()
            likeness = max(name_likeness(own, [stem]), 0.9 * (stem in own))
            if not theirs.row_count:
                likeness += theirs.header == list(ours.sources.configured)
                if likeness >= 0.8:
                    ranked.append((0.0, likeness, ours.csv_name, theirs))
            elif _fits(join := best_join(theirs, ours)):
                ranked.append((round(join.score, 2), likeness, ours.csv_name, theirs))
    found: Files = {}
    for *_, csv_name, theirs in sorted(ranked, key=lambda entry: entry[:2], reverse=True):
        if csv_name not in found and theirs not in found.values():
            found[csv_name] = theirs
    return found


def _fits(join: Join) -> bool:
    csv_name, lines = join.ours.csv_name, join.theirs.lines
    clear = [a for a in join.anchors if a.clue.is_naming and a.overlap >= _CLEAR_OVERLAP]
    if csv_name in ONE_ROW_AN_ITEM:
        return bool(clear) and len(join.groups) >= 0.9 * sum(map(len, join.groups.values()))
    if csv_name == layout.ATTRIBUTE_MAP:
        return {a.clue.name.partition("_")[0] for a in clear} == {"attribute", "structure"}
    if csv_name in layout.IDS.values():  # it defines things, and does not just mention them
        return any(len({line[a.column] for line in lines}) > len(lines) / 3 for a in clear)
    return bool(clear)
