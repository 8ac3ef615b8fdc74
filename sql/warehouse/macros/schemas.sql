{# A model with the schema `gold` is built in gold_<unit>, and one without in warehouse_<unit>. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{ custom_schema_name or 'warehouse' }}_{{ env_var('PIMBRIDGE_UNIT') }}
{%- endmacro %}


{% macro set_up_schemas() %}
    {% set unit = env_var('PIMBRIDGE_UNIT') %}

    create table if not exists {{ target.schema }}.differences (relation text, id text);

    do $$
    begin
        if to_regrole('pimbridge_analyst') is not null then
            alter default privileges in schema silver_{{ unit }}, gold_{{ unit }}
            grant select on tables to pimbridge_analyst;
        end if;
    end $$;
{% endmacro %}
