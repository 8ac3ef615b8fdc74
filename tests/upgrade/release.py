"""What release 0.1.0 stored, and how to put it back into a test's workspace."""

import shutil
from pathlib import Path

from pimbridge import database

FOLDER = Path(__file__).parent / "release-0.1.0"
ROOT_MARK = b"@WORKSPACE@"  # stands for the folder in which the release ran
EXCLUDED = [f"GEM/PRODUCT/ecommerce_1_202604{day}120000_001.jsonl" for day in (26, 27)]
EDITS = """
    UPDATE settings SET value = '7' WHERE name = 'hold_items_gone_percent';
    UPDATE csv_template_config SET column_name = 'Barcode'
    WHERE csv_name = 'items.csv' AND column_name = 'UPC';
    INSERT INTO field_mapping (inriver_entity, inriver_field, heiler_csv, heiler_column)
    VALUES ('Item', 'ItemVoltage', 'itemdataflex.csv', 'Voltage');
    INSERT INTO decorator_data (entity_type, entity_id, decorator_type, decorator_value)
    VALUES ('attribute', 'ItemVoltage', 'purpose', 'Facet');
"""
# The commands that an operator gave between the two published runs.
DECISIONS = [
    ("sql", EDITS),
    ("exclude", EXCLUDED[0], "--yes"),
    ("exclude", EXCLUDED[1], "--entity", "82", "--yes"),
    ("prune", "20260401020000", "--yes"),
]


def restore(work):
    """Replace the workspace's schema and folders. Gives the published runs' ids, oldest first."""
    shutil.copytree(FOLDER, work.folder, dirs_exist_ok=True)
    for path in filter(Path.is_file, work.folder.rglob("*")):
        path.write_bytes(path.read_bytes().replace(ROOT_MARK, bytes(work.folder)))
    with database.connect(work.dsn) as db:
        db.script("DROP SCHEMA inriver_gm CASCADE")
        db.script((work.folder / "database.sql").read_text("utf-8"))
    # A run expires after 35 days, so these are moved to the last day.
    work.sql("""
        UPDATE runs SET started_at = started_at + age, published_at = published_at + age
        FROM (SELECT now() - interval '12 hours' - max(started_at) AS age FROM runs) AS since
    """)
    runs = [run_id for (run_id,) in work.sql("SELECT id FROM runs ORDER BY started_at")]
    published = shutil.ignore_patterns("findings.csv", "report.html")
    shutil.copytree(work.out / "_runs/gm" / runs[-1], work.out / "gm", ignore=published)
    return runs
