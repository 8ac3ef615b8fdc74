-- name: get_config_mark
-- The count too, since an earlier change can be committed later.
SELECT concat_ws(' ', count(*), max(changed_at)) FROM config_changes;

-- name: get_catalog_mark
SELECT concat_ws(
    ' ',
    (SELECT count(*) FROM file_processing_events),
    count(*),
    sum(uuid_hash_extended(merge_digest, 0))
)
FROM (
    SELECT merge_digest FROM products WHERE NOT deleted
    UNION ALL
    SELECT merge_digest FROM channel_nodes WHERE NOT deleted
    UNION ALL
    SELECT merge_digest FROM attribute_file WHERE NOT deleted
) AS entities;
