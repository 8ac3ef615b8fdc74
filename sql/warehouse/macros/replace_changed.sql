{#
    The incremental strategy `replace_changed`. The model selects every row of the queued keys, and
    a key's stored rows are replaced only if they differ from those.

    A full refresh queues every key, and so goes the same way while readers keep the table. A key
    that differs although its input has not changed is noted in the table `differences`.

    The model's meta names its `key` column, and its `queue`: a query for `id` and `is_changed`.
#}
{% macro get_incremental_replace_changed_sql(arguments) %}
    {% set stored, fresh = arguments.target_relation, arguments.temp_relation %}
    {% set key = config.get('meta').key %}
    {% set columns = get_quoted_csv(arguments.dest_columns | map(attribute='name')) %}
    {% set checksum = 'sum(hash_record_extended(row(' ~ columns ~ '), 0))' %}

    create temporary table queued_keys on commit drop as {{ config.get('meta').queue }};
    analyze queued_keys;

    create temporary table differing_keys on commit drop as
    with stored as (
        select {{ key }} as id, {{ checksum }} as checksum
        from {{ stored }}
        {% if not is_everything_queued() %}
            where {{ key }} in (select id from queued_keys)
        {% endif %}
        group by 1
    ),

    fresh as (
        select {{ key }} as id, {{ checksum }} as checksum from {{ fresh }} group by 1
    )

    select id
    from stored
    full join fresh using (id)
    where stored.checksum is distinct from fresh.checksum;
    analyze differing_keys;

    insert into {{ target.schema }}.differences
    select '{{ stored.schema }}.{{ stored.identifier }}', id
    from differing_keys
    where not exists (select from queued_keys where id = differing_keys.id and is_changed);

    delete from {{ stored }} where {{ key }} in (select id from differing_keys);

    insert into {{ stored }} ({{ columns }})
    select {{ columns }} from {{ fresh }} where {{ key }} in (select id from differing_keys);
{% endmacro %}


{# Configure a model to use the strategy. dbt's own full refresh would drop it under its readers. #}
{% macro replace_changed(key, queue, indexes=[], post_hook=[]) %}
    {{ config(
        materialized='incremental',
        incremental_strategy='replace_changed',
        on_schema_change='append_new_columns',
        full_refresh=false,
        meta={'key': key, 'queue': queue},
        indexes=[{'columns': [key]}] + indexes,
        post_hook=post_hook + ['{{ analyze_if_new() }}'],
    ) }}
{% endmacro %}


{# Then a stored row that the model does not select should not be there. #}
{% macro is_everything_queued() %}
    {% set query -%}
        select is_everything_queued from inriver_{{ env_var('PIMBRIDGE_UNIT') }}.warehouse_state
    {%- endset %}
    {{ return(execute and run_query(query)[0][0]) }}
{% endmacro %}


{% macro queued(kind) -%}
    select id, is_changed from inriver_{{ env_var('PIMBRIDGE_UNIT') }}.warehouse_queue
    where kind = '{{ kind }}'
{%- endmacro %}


{# Autovacuum keeps statistics up to date, but a local database may stop before it has run. #}
{% macro analyze_if_new() %}
    do $$
    begin
        if not exists (
            select from pg_stats
            where schemaname = '{{ this.schema }}' and tablename = '{{ this.identifier }}'
        ) then
            analyze {{ this }};
        end if;
    end $$
{% endmacro %}
