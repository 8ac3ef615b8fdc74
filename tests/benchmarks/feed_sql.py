"""The seven big files of the default feed, written by PostgreSQL itself on two connections.

    python -m tests.benchmarks.feed_sql DSN SNAPSHOT OUT

It reads pimbridge's own tables, as dbt models and COPY would. It is right only for the benchmark's
tidy catalog: it has no configuration, findings, holds, checksums or row order.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg2

PREPARE = """
CREATE SCHEMA peer;

CREATE UNLOGGED TABLE peer.definitions AS
SELECT id, data #>> '{Name,stringMap,en}' AS name, data -> 'AllowedValues' AS labels,
    replace(id, 'ProductMainSupplier', 'ItemMainSupplier') AS published_id,
    ARRAY(SELECT s ->> 'Id' FROM jsonb_array_elements(data -> 'AvailableFieldsets') s) AS structures
FROM inriver_gm.attribute_file
WHERE NOT deleted;

CREATE UNLOGGED TABLE peer.items (
    id text, number text, structure text, fields jsonb COMPRESSION lz4,
    resources jsonb COMPRESSION lz4, links jsonb, homes jsonb
);
INSERT INTO peer.items
SELECT i ->> 'EntityId',
    coalesce(i #>> '{Attributes,ItemLegacyPIMItemNo}', 'IR' || (i ->> 'EntityId')),
    i ->> 'FieldSetId', (p -> 'Attributes') || (i -> 'Attributes'),
    (i -> 'Resources') || (p -> 'Resources'), i -> 'OutboundLinks', p -> 'InboundLinks'
FROM (SELECT data || '{}' AS p FROM inriver_gm.products WHERE NOT deleted OFFSET 0) AS products,
    jsonb_array_elements(p -> 'Items') AS i;

ANALYZE peer.definitions, peer.items;
"""
VALUES = """
SELECT number, {structure} published_id, name, v.n, v.text, a.value ->> 'es', a.value ->> 'fr-CA'
FROM peer.items, jsonb_each(fields) AS a JOIN peer.definitions AS d ON d.id = a.key, LATERAL (
    SELECT coalesce(
        d.labels ->> (a.value ->> 'key'),
        a.value ->> 'en',
        CASE jsonb_typeof(a.value) WHEN 'number' THEN trim_scale(a.value::numeric)::text
            ELSE a.value #>> '{{}}' END
    ), 1::bigint
    WHERE NOT a.value ? 'keys'
    UNION ALL
    SELECT d.labels ->> k, n
    FROM jsonb_array_elements_text(a.value -> 'keys') WITH ORDINALITY AS k (k, n)
) AS v (text, n)
WHERE v.text IS NOT NULL AND {test} structure = ANY(d.structures)"""
LINKS = """
SELECT i.number AS number, l ->> 'LinkTypeId' AS type, t.number AS target, min(n) AS n
FROM peer.items AS i, jsonb_array_elements(links) WITH ORDINALITY AS x (l, n)
JOIN peer.items AS t ON t.id = l ->> 'TargetEntityId'
WHERE t.id <> i.id
GROUP BY 1, 2, 3"""
UNPACKED = "(SELECT id, number, structure, homes, fields || '{}' AS f FROM peer.items OFFSET 0)"
FILES = {
    "Item_free_attributes.csv": VALUES.format(structure="", test="NOT"),
    "item_structure_features.csv": VALUES.format(structure="structure,", test=""),
    "items.csv": f"""
        SELECT number, f ->> 'ProductId', structure, f -> 'ProductShortDescription' ->> 'en',
            f ->> 'ItemSupplierLongDescriptionEN', f ->> 'ItemManufacturer',
            f ->> 'ItemManufacturerItemNo', f ->> 'ProductMainSupplier', f ->> 'ItemUPCCode',
            NULL, NULL, CASE WHEN number = 'IR' || id THEN 'new' ELSE 'migrated' END
        FROM {UNPACKED} AS i""",
    "media.csv": """
        SELECT number, r #>> '{Attributes,ResourceFilename}',
            r #>> '{Attributes,ResourceResourceType}', r #>> '{Attributes,ResourceTitle}',
            r #>> '{Attributes,ResourceMIMEType}', n
        FROM peer.items, jsonb_array_elements(resources) WITH ORDINALITY AS x (r, n)""",
    "itemdataflex.csv": f"""
        SELECT number, 'GM', company_number, quantity, NULL,
            string_agg(DISTINCT code, '|' ORDER BY code)
        FROM (
            SELECT number, homes, f ->> 'ItemWatscoItemNo' AS company_number,
                f ->> 'ItemItemQuantity' AS quantity
            FROM {UNPACKED} AS i OFFSET 0
        ) AS i, jsonb_array_elements(homes) AS home
        JOIN (
            SELECT id, (data -> 'Attributes' ->> 'ChannelNodeID') COLLATE "C" AS code
            FROM inriver_gm.channel_nodes OFFSET 0
        ) AS nodes ON nodes.id = home ->> 'SourceEntityId'
        GROUP BY number, company_number, quantity""",
    "references.csv": f"SELECT number, type, target FROM ({LINKS}) AS l WHERE type <> 'ItemBundle'",
    "bundles.csv": f"""
        SELECT number, target, row_number() OVER (PARTITION BY number ORDER BY n)
        FROM ({LINKS}) AS l WHERE type = 'ItemBundle'""",
}


def execute(dsn, statement, path=None):
    with psycopg2.connect(dsn, options="-c jit=off -c work_mem=256MB") as db, db.cursor() as cursor:
        if path is None:
            cursor.execute(statement)
        else:
            with path.open("wb") as file:
                cursor.copy_expert(f"COPY ({statement}) TO STDOUT (FORMAT csv)", file)


def write(dsn, out):
    execute(dsn, PREPARE)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: execute(dsn, FILES[name], out / name), FILES))


if __name__ == "__main__":
    write(sys.argv[1], Path(sys.argv[3]))
