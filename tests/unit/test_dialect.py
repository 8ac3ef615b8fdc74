import csv
import io
import random

import pytest

from pimbridge.csvs.dialect import Dialect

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
    rng = random.Random(1)
    for _ in range(1000):
        width = rng.randint(1, 4)
        rows = [
            ["".join(rng.choices(LETTERS, k=rng.choice([0, 0, 1, 2, 6]))) for _ in range(width)]
            for _ in range(rng.randint(1, 3))
        ]
        columns = list(map(list, zip(*rows, strict=True)))
        assert dialect.lines(columns) == [by_the_csv_module(row, dialect) for row in rows]
