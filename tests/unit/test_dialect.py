import csv
import io
import random

import pytest

from pimbridge.config.tables import CsvFile
from pimbridge.csvs.dialect import Dialect
from pimbridge.heiler.findings import Findings
from pimbridge.heiler.table import Table

LETTERS = "ab ,;|\t\"'\r\n\\é\u2028\x85😀"


def by_the_csv_module(cells, dialect):
    text = io.StringIO()
    # Before 3.13 it quotes only the line breaks in its own terminator, so it is given both.
    csv.writer(
        text,
        delimiter=dialect.separator,
        quotechar=dialect.quote_character,
        quoting=csv.QUOTE_ALL if dialect.quoting == "all" else csv.QUOTE_MINIMAL,
        lineterminator="\r\n",
    ).writerow(cells)
    return text.getvalue().removesuffix("\r\n")


@pytest.mark.parametrize("quoting", ["minimal", "all"])
@pytest.mark.parametrize(
    ("delimiter", "mark", "ending"), [(",", '"', "crlf"), (";", "'", "lf"), ("tab", '"', "lf")]
)
def test_cells_and_lines_are_quoted_as_the_csv_module_does(delimiter, mark, ending, quoting):
    dialect = Dialect("utf-8", False, delimiter, mark, quoting, ending)
    table = Table(CsvFile("a", "a", dialect, []), None, io.BytesIO(), Findings(io.BytesIO()))
    quote, rng = dialect.quoter(), random.Random(1)
    for _ in range(2000):
        cells = [
            "".join(rng.choices(LETTERS, k=rng.choice([0, 0, 1, 2, 6])))
            for _ in range(rng.randint(1, 4))
        ]
        assert table.line(cells) == by_the_csv_module(cells, dialect) + dialect.newline
        pair = [cells[0], "x"]
        assert dialect.separator.join(map(quote, pair)) == by_the_csv_module(pair, dialect)
