"""What the commands print: JSON that stays JSON, and text that cannot steer a terminal."""

import json
from decimal import Decimal

import pytest

from tests.support import delta, parse_csv, product

HIDDEN = "\x1b\x9b\u061c\u200b\u200f\u202e\u2066\ufeff"


def exact(result):
    return json.loads(result.out, parse_float=Decimal)


def test_history_gives_values_as_they_were_delivered(work):
    values = '{"A": 1.50, "B": 123456789012345678901234567890, "C": {"x": [0.1, true]}, "D": "é😀"}'
    work.deliver(delta(1), f'{{"EntityId": 1, "Attributes": {values}}}\n'.encode())
    result = work.cli("history", 1, "--json")
    fields = exact(result)[0]["changes"][0]["fields"]
    assert {f["field"]: f["after"] for f in fields} == json.loads(values, parse_float=Decimal)
    assert ('"after": 1.50\n' in result.out, result.out.isascii()) == (True, True)
    assert '{"x":[0.1,true]}' in work.cli("history", 1).out


@pytest.mark.parametrize(
    ("expression", "as_json", "as_text"),
    [
        ("""'{"a": [1.50, null]}'::jsonb""", {"a": [Decimal("1.50"), None]}, '{"a":[1.50,null]}'),
        ("'[0.12345678901234567891]'::json", [Decimal("0.12345678901234567891")], None),
        ("""ARRAY['{"a": 1.5}'::jsonb]""", [{"a": Decimal("1.5")}], '[{"a":1.5}]'),
        ("ARRAY['a', 'b c']", ["a", "b c"], '["a","b c"]'),
        ("ARRAY[1.50, 'NaN']", [Decimal("1.50"), "NaN"], '[1.50,"NaN"]'),
        ("-1.50", Decimal("-1.50"), "-1.50"),
        ("0.00000001", Decimal("0.00000001"), "0.00000001"),
        ("'Infinity'::float8", "Infinity", "Infinity"),
        ("1 = 1", True, "true"),
        ("NULL", None, ""),
        ("'\\x00ff'::bytea", "\\x00ff", "\\x00ff"),
        ("interval '1 month'", "1 mon", "1 mon"),
        ("int4range(1, 3)", "[1,3)", "[1,3)"),
        ("ARRAY[int4range(1, 3)]", '{"[1,3)"}', None),
        ("date '2026-04-18'", "2026-04-18", None),
    ],
)
def test_sql_gives_each_type_of_value_whole(work, expression, as_json, as_text):
    statement = f"SELECT {expression} AS v, 1 AS one"
    assert exact(work.cli("sql", statement, "--json")) == [{"v": as_json, "one": 1}]
    if as_text is not None:
        assert parse_csv(work.cli("sql", statement, "--csv").out.encode())[1] == [as_text, "1"]
        assert as_text in work.cli("sql", statement).out


def test_sql_keeps_columns_of_the_same_name_apart(work):
    result = work.cli("sql", "SELECT 1 AS id, 2 AS id, 3 AS id_2", "--json")
    assert result.json == [{"id": 1, "id_3": 2, "id_2": 3}]


def test_sql_without_rows_still_prints_json(work):
    result = work.cli("sql", "DELETE FROM alerts", "--json")
    assert (result.json, "DELETE 0" in result.err) == ([], True)


def test_text_in_a_csv_stays_text_in_a_spreadsheet(work):
    result = work.cli("sql", """SELECT '=1+1' AS "@a", '007' AS b, E'x,"\\ny' AS c""", "--csv")
    assert parse_csv(result.out.encode()) == [["'@a", "b", "c"], ["'=1+1", "'007", 'x,"\ny']]


def test_no_command_passes_on_a_control_or_direction_character(work):
    key = "GEM/PRODUCT/a\u202e.jsonl"
    record = product(1, Attributes={f"A{HIDDEN}": HIDDEN})
    results = [
        work.deliver(key, record),
        work.deliver(delta(1), record, f'{{"EntityId": "{HIDDEN}\n'.encode()),
    ]
    for question in (["status"], ["events"], ["quarantine"], ["history", 1], ["explain", HIDDEN]):
        results += [work.cli(*question), work.cli(*question, "--json")]
    results += [work.cli("sql", "SELECT * FROM products"), work.cli("exclude", key)]
    shown = "".join(result.out + result.err for result in results)
    assert set(HIDDEN) & set(shown) == set()
    assert "\\x1b\\x9b\\u061c\\u200b\\u200f\\u202e\\u2066\\ufeff" in shown


def test_a_lost_connection_is_reported_by_its_cause(work):
    work.sql("""
        CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); END';
        CREATE TRIGGER die AFTER INSERT ON products EXECUTE FUNCTION die()
    """)
    result = work.deliver(delta(1), product(1))
    assert result.code == 1
    assert "already closed" not in result.err, result.err
    assert "terminating connection" in result.err or "closed the connection" in result.err
