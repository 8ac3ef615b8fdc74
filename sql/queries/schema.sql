-- name: show_encoding
SHOW server_encoding;

-- name: list_units
SELECT substr(schemaname, length('inriver_') + 1)
FROM pg_tables
WHERE tablename = 'schema_migrations' AND starts_with(schemaname, 'inriver_')
ORDER BY 1;

-- name: create_schema
CREATE SCHEMA IF NOT EXISTS {table};
CREATE TABLE schema_migrations (
    name text PRIMARY KEY,
    applied_at timestamptz NOT NULL DEFAULT now()
);

-- name: list_migrations
SELECT name FROM schema_migrations;

-- name: record_migration
INSERT INTO schema_migrations (name) VALUES (%(name)s);

-- name: has_role
SELECT true FROM pg_roles WHERE rolname = %(role)s;
