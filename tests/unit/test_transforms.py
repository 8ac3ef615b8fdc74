import pytest

from pimbridge.config import transforms
from tests.unit.in_memory import cell_of


@pytest.mark.parametrize(
    ("chain", "given", "cell"),
    [
        ("", ["a", "b"], "a|b"),
        ("trim | UPPER", " é ", "É"),
        ("lower", "AB", "ab"),
        ("single_line", "a\r\nb\u2028c", "a b c"),
        ("truncate(2)", ["abc", "def"], "ab|de"),
        ("join(;) | truncate(4)", ["abc", "def"], "abc;"),
        ('join(", ")', ["a", "b"], "a, b"),
        ('join("\n")', ["a", "b"], "a\nb"),
        ("join(|)", ["a", "b"], "a|b"),
        ("first", ["a", "b"], "a"),
        ("pad(5)", 123, "00123"),
        ("prefix(GM-)", "1", "GM-1"),
        ("prefix(GM-)", None, ""),
        ('replace(")", )', "a)b", "ab"),
        ("map(true=Y, false=N)", [True, False, "other"], "Y|N|other"),
        ("map(\n  a=1,\n  b=2\n)\n| prefix(x)", ["a", "b"], "x1|x2"),
        ("map(n/a=)", ["n/a", "b"], "b"),
        ("locale(es)", {"en": "red", "es": "rojo"}, "rojo"),
        ("locale(es)", "red", ""),
        ("cvl_key", {"key": "EA", "value": "Each"}, "EA"),
        ("cvl_key", "plain", "plain"),
        ("hashed_id(9)", "abc", "217089965"),
    ],
)
def test_a_transformation_gives_its_cell(chain, given, cell):
    assert cell_of(given, chain) == cell


@pytest.mark.parametrize(
    ("chain", "mend"),
    [
        ("uper", "Did you mean upper"),
        ("truncate", r"Write it as truncate\(40\)"),
        ("truncate(0)", "whole number"),
        ("truncate(4", "Cannot read"),
        ("trim upper", "Cannot read"),
        ("join(,)", "quotes"),
        ('prefix(a"b\nc")', "quotes"),
        ("map(a)", "true=Y"),
        ("locale(es) | cvl_key", "only one"),
        ("value.upper()", "Cannot read"),
    ],
)
def test_a_transformation_that_cannot_work_names_its_mend(chain, mend):
    with pytest.raises(ValueError, match=mend):
        transforms.parse(chain)
