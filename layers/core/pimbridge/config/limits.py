"""The settings that say how much change holds a run. sql/defaults/settings_holds.sql has each."""

from typing import Annotated

import msgspec

Percent = Annotated[float, msgspec.Meta(ge=0, le=100)]
Count = Annotated[int, msgspec.Meta(ge=0)]


class Limits(msgspec.Struct, frozen=True):
    hold_items_gone_percent: Percent
    hold_categories_gone_percent: Percent
    hold_items_uncategorised_percent: Percent
    hold_rows_lost_percent: Percent
    hold_field_lost_percent: Percent
    hold_rare_field_lost_percent: Percent
    hold_rare_field_from_percent: Percent
    hold_field_changed_percent: Percent
    hold_items_changed_percent: Percent
    hold_definitions_changed_percent: Percent
    hold_item_numbers_changed: Count
    hold_items_grown_percent: Annotated[float, msgspec.Meta(ge=0)]
    hold_below_best_percent: Percent
    hold_snapshot_shrunk_percent: Percent
    hold_above_rows: Count

    def is_over(self, count: int, total: float, percent: float) -> bool:
        return count > self.hold_above_rows and count * 100 > percent * total
