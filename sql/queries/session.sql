-- name: set_up_session
-- A Lambda that times out leaves its backend holding locks, so nothing here may wait for ever.
SET statement_timeout = '15min';
SET lock_timeout = '10min';
SET idle_in_transaction_session_timeout = '5min';
SET idle_session_timeout = '15min';
SET tcp_keepalives_idle = 30;
SET tcp_keepalives_interval = 10;
SET tcp_keepalives_count = 3;
SET timezone = 'UTC';
SET datestyle = 'ISO';
-- Our queries are index lookups in bulk: compiling them costs more than it saves.
SET jit = off;
SET random_page_cost = 1.1;
SET work_mem = '16MB';

-- name: use_schema
SELECT set_config('search_path', quote_ident(%(schema)s), false);

-- name: take_lock
SELECT pg_advisory_lock(hashtextextended(%(name)s, 0));

-- name: release_lock
SELECT pg_advisory_unlock(hashtextextended(%(name)s, 0));
