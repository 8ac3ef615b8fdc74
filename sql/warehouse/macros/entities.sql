{# The design's lineage columns. The query must join bronze_file_metadata as `files`. #}
{% macro lineage(updated_at='files.export_timestamp') -%}
    files.s3_path as source_s3_uri,
    files.file_name as source_file_name,
    files.load_timestamp as source_load_timestamp,
    {{ updated_at }} as last_updated_timestamp,
    files.file_id as bronze_file_id
{%- endmacro %}


{# The history of products, items or nodes. #}
{% macro history(kind, key, with_product=false) %}
    {{ replace_changed(key, queued(kind), post_hook=["{{ create_as_of('" ~ kind ~ "') }}"]) }}

    select
        versions.id as {{ key }},
        {% if with_product %} versions.product_id, {% endif %}
        versions.field_set_id,
        versions.attributes,
        versions.resource_ids,
        versions.links,
        versions.is_deleted,
        {{ lineage() }},
        versions.version,
        files.export_timestamp as dbt_valid_from,
        lead(files.export_timestamp) over (
            partition by versions.id order by versions.version
        ) as dbt_valid_to,
        md5(versions.id || '|' || versions.version) as dbt_scd_id
    from {{ source('bronze', 'warehouse_versions') }} as versions
    join {{ ref('bronze_file_metadata') }} as files using (file_id)
    where versions.kind = '{{ kind }}'
{% endmacro %}


{# Each entity's last version. #}
{% macro latest(history, columns) %}
    select
        {{ columns }},
        attributes,
        is_deleted,
        source_s3_uri,
        source_file_name,
        source_load_timestamp,
        last_updated_timestamp,
        bronze_file_id
    from {{ history }}
    where dbt_valid_to is null
{% endmacro %}


{% macro create_as_of(kind) %}
    create or replace function {{ this.schema }}.{{ kind }}_as_of(moment timestamptz)
    returns setof {{ this }}
    language sql stable as $$
        select *
        from {{ this.include(database=false) }}
        where dbt_valid_from <= moment
            and (dbt_valid_to > moment or dbt_valid_to is null)
            and not is_deleted
    $$
{% endmacro %}
