"""explain."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from pimbridge.cli import terminal
from pimbridge.cli.options import AsJson, Bu, Dsn, Stack, target
from pimbridge.cli.terminal import say, shortened, table

if TYPE_CHECKING:
    from pimbridge.operations.items import Explanation
    from pimbridge.operations.origins import Cell

app = Typer()


@app.command()
def explain(
    item: Annotated[str, Argument(help="Its Item#, its EntityId, or any cell of items.csv.")],
    bu: Bu = None,
    as_json: AsJson = False,
    dsn: Dsn = None,
    stack: Stack = None,
) -> None:
    """Why does this item show this value, or why is it missing?"""
    from pimbridge.operations.items import explain_item

    with target(dsn, stack) as place:
        answer = place.run(explain_item, place.unit(bu), item.strip())
    (terminal.as_json if as_json else _show)(answer)


def _show(answer: "Explanation") -> None:
    if answer.item_id:
        say(f"Item# {answer.item_number} is item {answer.item_id} of product {answer.product_id}.")
    if not answer.is_in_feed:
        say("It is not in the feed.")
    for reason in answer.reasons:
        say(f"  {reason}")
    if answer.matches:
        rows = ((match.item_number, match.item_id, match.product_id) for match in answer.matches)
        table(("Item#", "Item", "Product"), rows)
    notes: dict[str, str] = {}  # a file's key is too long for a column

    def set_by(key: str | None) -> str:
        return notes.setdefault(key, f"[{len(notes) + 1}]") if key else ""

    for name, group in groupby(answer.rows, key=lambda row: row.csv):
        say(f"\n{name}")
        table(
            ("Column", "Value", "From", "Configuration row", "Set by"),
            (
                (c.column, shortened(c.value), _origin(c), c.configuration, set_by(c.source_file))
                for c in _cells_worth_showing([row.cells for row in group])
            ),
        )
    say("".join(f"\n{mark} {key}" for key, mark in notes.items()))


def _cells_worth_showing(rows: list[list["Cell"]]) -> list["Cell"]:
    """Of many rows, only the cells that hold data, and none that repeats the one above it."""
    if len(rows) == 1:
        return rows[0]
    return [
        cell
        for above, row in zip([[], *rows], rows, strict=False)
        for cell in row
        if cell.value and cell not in above
        if cell.field or not cell.source.startswith("computed")
    ]


def _origin(cell: "Cell") -> str:
    if not cell.taken_from:
        return cell.source
    remarks = {"item": "", "product": ", inherited", "category": ", of the category"}
    return f"{cell.field}{remarks[cell.taken_from]}"
