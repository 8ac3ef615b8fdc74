-- After this script, accumulator/upgrade.py reads the stored names again under today's rules.

ALTER TABLE files
    ADD name text COLLATE "C" GENERATED ALWAYS AS (substring(key FROM '[^/]*$')) STORED,
    ADD rewritten_at timestamptz,  -- in a folder: when the same bytes were last written again
    ADD repeated_errors integer NOT NULL DEFAULT 0,  -- transient errors in a row
    ADD retry_at timestamptz;  -- a sweep leaves the file alone until then
CREATE INDEX ON files (name, size);

-- accumulator/quarantine.py decides this now, since it takes the merge.
DROP VIEW open_quarantine;

-- A complete file has loaded with no rejected line, and is not excluded.
ALTER TABLE files RENAME is_sound TO is_complete;
ALTER VIEW current_files RENAME is_sound TO is_complete;
ALTER VIEW marked_files RENAME is_sound TO is_complete;

-- Each version with every version that is the same file, itself included. A unit's own
-- AttributeFile is no copy of the shared one, since excluding it is the way back to that.
CREATE VIEW file_copies AS
SELECT this.id, copy.id AS copy_id
FROM files AS this
JOIN files AS copy USING (name, size, is_shared)
WHERE this.id = copy.id
    OR this.sha256 = copy.sha256
    -- If a version cannot be read, S3's ETag still tells its bytes.
    OR ((this.sha256 IS NULL OR copy.sha256 IS NULL) AND this.etag = copy.etag AND this.etag <> '');
