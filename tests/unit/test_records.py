import gzip
import json

import pytest

from pimbridge import jsonb
from pimbridge.errors import FileError
from pimbridge.inriver import names, records
from pimbridge.inriver.documents import documents
from tests.support import item, product

TWO = [product(1, item(11, ItemName="é")), product(2)]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in TWO).encode()


def read(content, name="Product.jsonl"):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    key = f"GEM/{name}"
    reader = records.Reader(names.parse(key).entity_type)
    chunks = (content[at : at + 7] for at in range(0, len(content), 7))
    found = [record for document in documents(chunks, key) for record in reader.read(document)]
    reader.finish(len(found) - reader.rejected)
    return found


def bodies(content, name="Product.jsonl"):
    found = read(content, name)
    assert all(isinstance(record, records.Record) for record in found)
    return [jsonb.decode(record.body) for record in found]


FORMS = {
    "a BOM": ("Product.jsonl", b"\xef\xbb\xbf" + LINES),
    "CRLF": ("Product.jsonl", LINES.replace(b"\n", b"\r\n")),
    "blank lines": ("Product.ndjson", b"\n \n" + LINES.replace(b"\n", b"\n\t\n")),
    "no last newline": ("Product.jsonl", LINES.rstrip()),
    "gzip": ("Product.jsonl.gz", gzip.compress(LINES)),
    "gzip in two streams": (
        "Product.jsonl.gz",
        gzip.compress(LINES[:30]) + gzip.compress(LINES[30:]) + bytes(9),
    ),
    "lines in .json": ("Product.json", LINES),
    "an array": ("Product.json", json.dumps(TWO).encode()),
    "an indented array": ("Product.json", b"\xef\xbb\xbf" + json.dumps(TWO, indent=2).encode()),
    "a packed array": ("Product.json.gz", gzip.compress(json.dumps(TWO, indent="\t").encode())),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_a_file_changes_nothing(form):
    name, content = FORMS[form]
    assert bodies(content, name) == TWO


def test_the_older_form_is_one_indented_document():
    assert bodies(json.dumps(TWO[0], indent=2).encode(), "Product_1.json") == TWO[:1]


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_no_cut_of_a_document_gives_a_record(indent):
    whole = json.dumps([product(1, {"EntityId": 11}, {"EntityId": 12})], indent=indent).encode()
    for end in range(1, len(whole)):
        with pytest.raises(FileError):
            read(whole[:end], "Product.json")


def test_a_bad_first_line_of_a_json_file_loses_only_itself():
    refusal, *good = read(b'{"EntityId": 5, "Attri\n' + LINES, "Product.json")
    assert (refusal.line, refusal.entity_id) == (1, "5")
    assert [(record.line, record.entity_id) for record in good] == [(2, "1"), (3, "2")]


def test_a_records_own_type_comes_before_its_path():
    found = read(b'{"EntityId": 1}\n{"EntityId": 2, "EntityTypeId": "ChannelNode"}')
    assert [record.table for record in found] == ["products", "channel_nodes"]
    assert "no EntityTypeId" in read({"EntityId": 1}, "changes.jsonl")[0].reason


@pytest.mark.parametrize(
    "given",
    [
        {"Id": 1, "Attributes": {"ProductId": "P"}},
        {"EntityId": 1, "FieldValues": {"ProductId": "P"}},
        {"EntityId": 1, "FieldValues": [{"FieldTypeId": "ProductId", "Value": "P"}]},
        {"EntityId": 1, "ProductId": "P"},
    ],
)
def test_the_other_spellings_of_a_product_read_the_same(given):
    assert bodies(given) == [{"EntityId": 1, "Attributes": {"ProductId": "P"}}]


def test_the_other_spellings_reach_items_resources_and_nodes():
    (found,) = bodies({"Id": 1, "Items": [{"Id": 2, "Resources": [{"ResourceFilename": "a"}]}]})
    assert found["Items"] == [
        {"EntityId": 2, "Resources": [{"Attributes": {"ResourceFilename": "a"}}]}
    ]
    assert bodies({"Id": 5, "ChannelNodeID": "c"}, "ChannelStructure.jsonl") == [
        {"EntityId": 5, "Attributes": {"ChannelNodeID": "c"}}
    ]


@pytest.mark.parametrize("as_lines", [False, True])
def test_an_attribute_file_may_be_one_object_or_lines(as_lines):
    fields = {"FieldTypes": [{"Id": "ItemColor"}, {"FieldTypeId": "ProductBrand"}]}
    structures = {"StructureEntities": [{"Id": "Fans", "Name": "All fans"}]}
    lines = f"{json.dumps(fields)}\n{json.dumps(structures)}".encode()
    found = bodies(lines if as_lines else fields | structures, "AttributeFile.json")
    assert [(d["EntityTypeId"], d.get("AttributeId") or d["Name"]) for d in found] == [
        ("Item", "ItemColor"),
        ("Product", "ProductBrand"),
        ("Structure", "All fans"),
    ]


def test_a_bad_definition_loses_only_itself():
    attributes = [
        {"AttributeId": "ItemA"},
        {"Name": "no id"},
        {"AttributeId": "ItemB", "AvailableFieldsets": "Fans"},
        {"AttributeId": "ItemC", "AllowedValues": [1]},
        7,
        {"AttributeId": "ItemD"},
    ]
    found = read([{"EntityTypeId": "Item", "Attributes": attributes}], "AttributeFile.json")
    assert [r.entity_id for r in found if isinstance(r, records.Record)] == ["ItemA", "ItemD"]
    assert len(found) == len(attributes)


def test_a_number_and_its_text_are_one_id():
    found = read(b'{"EntityId": 12}\n{"EntityId": "12"}\n{"EntityId": 12.0}\n{"EntityId": " 12"}')
    assert [record.entity_id for record in found] == ["12"] * 4


def test_a_group_of_junk_definitions_is_refused_at_the_limit(monkeypatch):
    monkeypatch.setattr(records, "MAX_REJECTED", 10)
    assert len(read({"Attributes": [1] * 10}, "AttributeFile.json")) == 10
    with pytest.raises(FileError, match="over 10 records are bad"):
        read({"Attributes": [1] * 11}, "AttributeFile.json")


def test_no_cut_of_a_gzip_passes_for_the_whole():
    packed = gzip.compress(LINES)
    for end in range(1, len(packed)):
        with pytest.raises(FileError, match="gzip"):
            read(packed[:end], "Product.jsonl.gz")
