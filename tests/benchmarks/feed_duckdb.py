"""The seven big files of the default feed, written by DuckDB on every core.

    python -m tests.benchmarks.feed_duckdb DSN SNAPSHOT OUT

It starts from the snapshot's file, so it is spared reading PostgreSQL. It has the limits of
feed_sql.py.
"""

import sys
from pathlib import Path

import duckdb

RESOURCES = """STRUCT(Attributes STRUCT(
    ResourceFilename TEXT, ResourceResourceType TEXT, ResourceTitle TEXT, ResourceMIMEType TEXT
))[]"""
PREPARE = """
CREATE TABLE definitions AS
SELECT a.AttributeId AS id, a.Name.stringMap.en AS name, a.AllowedValues AS labels,
    replace(a.AttributeId, 'ProductMainSupplier', 'ItemMainSupplier') AS published_id,
    coalesce([s.Id FOR s IN a.AvailableFieldsets], []) AS structures
FROM (SELECT unnest(Attributes) AS a FROM read_json('{root}/SHARED/AttributeFile.json', columns = {{
    Attributes: 'STRUCT(AttributeId TEXT, Name STRUCT(stringMap STRUCT(en TEXT)),
        AllowedValues MAP(TEXT, TEXT), AvailableFieldsets STRUCT(Id TEXT)[])[]'
}}));

CREATE TABLE nodes AS
SELECT EntityId AS id, Attributes.ChannelNodeID AS code
FROM read_json('{root}/GEM/CHANNEL/*.jsonl');

CREATE TABLE items AS
SELECT i.EntityId AS id,
    coalesce(i.Attributes['ItemLegacyPIMItemNo'] ->> '$', 'IR' || i.EntityId) AS number,
    i.FieldSetId AS structure, Attributes AS inherited, i.Attributes AS own,
    i.Resources || Resources AS resources, i.OutboundLinks AS links, InboundLinks AS homes
FROM (
    SELECT unnest(Items) AS i, Attributes, Resources, InboundLinks
    FROM read_json('{snapshot}', columns = {{
        Attributes: 'MAP(TEXT, JSON)', Resources: '{resources}',
        InboundLinks: 'STRUCT(SourceEntityId BIGINT)[]',
        Items: 'STRUCT(EntityId BIGINT, FieldSetId TEXT, Attributes MAP(TEXT, JSON),
            Resources {resources},
            OutboundLinks STRUCT(LinkTypeId TEXT, TargetEntityId BIGINT)[])[]'
    }})
);

CREATE TABLE vals AS
WITH fields AS (
    SELECT number, structure, unnest(map_entries(inherited) || map_entries(own), recursive := true)
    FROM items
),
named AS (
    SELECT number, structure, published_id AS key, name, labels, value,
        list_contains(structures, structure) AS is_feature, value::TEXT LIKE '{{"keys"%' AS is_many
    FROM fields JOIN definitions ON id = fields.key
    WHERE value::TEXT <> 'null'
)
SELECT number, structure, key, name, 1 AS n,
    CASE WHEN value::TEXT LIKE '{{"key"%' THEN labels[value ->> 'key']
        WHEN value::TEXT LIKE '{{%' THEN value ->> 'en'
        WHEN value::TEXT LIKE '%.0' THEN (value::TEXT)[:-3]
        ELSE value ->> '$' END AS text,
    CASE WHEN value::TEXT LIKE '{{"en"%' THEN value ->> 'es' END AS es,
    CASE WHEN value::TEXT LIKE '{{"en"%' THEN value ->> 'fr-CA' END AS fr,
    is_feature
FROM named WHERE NOT is_many
UNION ALL
SELECT number, structure, key, name, generate_subscripts(keys, 1), labels[unnest(keys)], NULL, NULL,
    is_feature
FROM (SELECT *, value ->> '$.keys[*]' AS keys FROM named WHERE is_many);

CREATE TABLE links AS
SELECT i.number, l.LinkTypeId AS type, t.number AS target, min(n) AS n
FROM (SELECT id, number, unnest(links) AS l, generate_subscripts(links, 1) AS n FROM items) AS i
JOIN items AS t ON t.id = l.TargetEntityId
WHERE t.id <> i.id
GROUP BY ALL;
"""
FILES = {
    "Item_free_attributes.csv": """
        SELECT number, key, name, n, text, es, fr FROM vals WHERE NOT is_feature""",
    "item_structure_features.csv": """
        SELECT number, structure, key, name, n, text, es, fr FROM vals WHERE is_feature""",
    "items.csv": """
        SELECT number, inherited['ProductId'] ->> '$', structure,
            inherited['ProductShortDescription'] ->> 'en',
            own['ItemSupplierLongDescriptionEN'] ->> '$', own['ItemManufacturer'] ->> '$',
            own['ItemManufacturerItemNo'] ->> '$', inherited['ProductMainSupplier'] ->> '$',
            own['ItemUPCCode'] ->> '$', NULL, NULL,
            CASE WHEN number = 'IR' || id THEN 'new' ELSE 'migrated' END
        FROM items""",
    "media.csv": """
        SELECT number, unnest(resources, recursive := true), generate_subscripts(resources, 1)
        FROM items""",
    "itemdataflex.csv": """
        SELECT number, 'GM', company_number, quantity, NULL,
            string_agg(DISTINCT code, '|' ORDER BY code)
        FROM (
            SELECT number, own['ItemWatscoItemNo'] ->> '$' AS company_number,
                own['ItemItemQuantity'] ->> '$' AS quantity, unnest(homes) AS home
            FROM items
        )
        JOIN nodes ON id = home.SourceEntityId
        GROUP BY number, company_number, quantity""",
    "references.csv": "SELECT number, type, target FROM links WHERE type <> 'ItemBundle'",
    "bundles.csv": """
        SELECT number, target, row_number() OVER (PARTITION BY number ORDER BY n)
        FROM links WHERE type = 'ItemBundle'""",
}


def connect():
    options = {"autoinstall_known_extensions": False, "preserve_insertion_order": False}
    return duckdb.connect(config=options)


def write(snapshot, out):
    db, root = connect(), snapshot.parents[4]
    db.execute(PREPARE.format(root=root, snapshot=snapshot, resources=RESOURCES))
    for name, query in FILES.items():
        db.execute(f"COPY ({query}) TO '{out / name}' (HEADER false)")


if __name__ == "__main__":
    write(*map(Path, sys.argv[2:]))
