{#
    A row for each text of each value in `entities.attribute_values`. The model has read the values
    and checked their types, so these casts cannot fail.
#}
{% macro value_rows(entities, key, with_inheritance=false) %}
    select
        entities.{{ key }},
        fields.key collate "C" as attribute_id,
        listed.sequence::integer,
        texts.locale,
        listed.value ->> 'key' as cvl_key,
        texts.text as value_text,
        case
            when listed.value ->> 'type' in ('integer', 'decimal')
                and length(listed.value ->> 'text') < 1000
                then (listed.value ->> 'text')::numeric
        end as value_number,
        case
            when listed.value ->> 'type' = 'boolean' then (listed.value ->> 'text')::boolean
        end as value_boolean,
        (listed.value ->> 'timestamp')::timestamptz as value_timestamp
        {% if with_inheritance %}, listed.value ? 'is_inherited' as is_inherited {% endif %}
    from {{ entities }} as entities
    cross join jsonb_each(entities.attribute_values) as fields
    cross join jsonb_array_elements(fields.value) with ordinality as listed (value, sequence)
    cross join lateral (
        select 'en' as locale, listed.value ->> 'text' as text where listed.value ? 'text'
        union all
        select * from jsonb_each_text(listed.value -> 'translations')
        where listed.value ? 'translations'
    ) as texts
{% endmacro %}
