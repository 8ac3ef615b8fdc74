"""The settings that say how much change holds a run."""

from typing import Annotated

import msgspec

Percent = Annotated[float, msgspec.Meta(ge=0, le=100)]


class Limits(msgspec.Struct, frozen=True):
    hold_items_gone_percent: Percent
    hold_categories_gone_percent: Percent
    hold_items_uncategorised_percent: Percent
    hold_rows_lost_percent: Percent
    hold_above_rows: Annotated[int, msgspec.Meta(ge=0)]
