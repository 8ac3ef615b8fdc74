{#
    Move Gold to the next run. Gold is one table, of values, and views over the rows that
    warehouse_gold_rows names. This runs in that table's transaction, so no reader sees two runs.
#}
{% macro switch_gold() %}
    {% set gold_rows = source('bronze', 'warehouse_gold_rows') %}
    {% set state = source('bronze', 'warehouse_state') %}

    insert into {{ gold_rows }} (kind, key, row_id, run_id, updated_at, deleted_at)
    select
        changes.kind,
        changes.key,
        changes.row_id,
        state.next_run_id,
        state.next_published_at,
        case when changes.is_gone then state.next_published_at end
    from {{ ref('int_gold_changes') }} as changes
    cross join {{ state }} as state
    on conflict (kind, key) do update
    set row_id = excluded.row_id,
        run_id = excluded.run_id,
        updated_at = excluded.updated_at,
        deleted_at = excluded.deleted_at;

    update {{ state }} set run_id = next_run_id, published_at = next_published_at;

    select {{ state.schema }}.analyze_warehouse()
{% endmacro %}
