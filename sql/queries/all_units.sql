-- name: list_live_by_id
SELECT id, data FROM {table} WHERE NOT deleted;

-- name: list_product_orders
SELECT products.id, files.export_order
FROM products
JOIN files ON files.id = products.source_file_id
WHERE NOT products.deleted;
