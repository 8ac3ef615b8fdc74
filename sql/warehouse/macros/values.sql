{#
    Values are most of the warehouse, 60 rows or more for each item, so they are stored in narrow
    tables and shown through views. A ninth column would add eight bytes to each row's header.

    This gives a row for each text of each value in `entities.attribute_values`. The model has read
    the values and checked their types, so the casts cannot fail.
#}
{% macro store_values(entities, key) %}
    select
        attribute_keys.attribute_key,
        listed.sequence::integer,
        entities.{{ key }},
        texts.locale,
        listed.value ->> 'key' as cvl_key,
        texts.text as value_text,
        case
            when not listed.value ? 'type' then null
            when listed.value ->> 'type' = 'date' then listed.value -> 'timestamp'
            when listed.value ->> 'type' = 'boolean'
                then to_jsonb((listed.value ->> 'text')::boolean)
            when length(listed.value ->> 'text') < 1000
                then to_jsonb((listed.value ->> 'text')::numeric)
        end as typed_value,
        listed.value ? 'is_inherited' as is_inherited
    from {{ entities }} as entities
    cross join jsonb_each(entities.attribute_values) as fields
    left join {{ ref('int_attribute_keys') }} as attribute_keys
        on attribute_keys.attribute_id = fields.key
    cross join jsonb_array_elements(fields.value) with ordinality as listed (value, sequence)
    cross join lateral (
        select null as locale, listed.value ->> 'text' as text where listed.value ? 'text'
        union all
        select * from jsonb_each_text(listed.value -> 'translations')
        where listed.value ? 'translations'
    ) as texts
{% endmacro %}


{% macro show_values(stored, key, with_inheritance=false) %}
    select
        {{ key }},
        attribute_id,
        sequence,
        coalesce(locale, 'en') as locale,
        cvl_key,
        value_text,
        case when jsonb_typeof(typed_value) = 'number' then typed_value::numeric end as value_number,
        case
            when jsonb_typeof(typed_value) = 'boolean' then typed_value::boolean
        end as value_boolean,
        case
            when jsonb_typeof(typed_value) = 'string' then (typed_value #>> '{}')::timestamptz
        end as value_timestamp
        {% if with_inheritance %}, is_inherited {% endif %}
    from {{ stored }}
    join {{ ref('int_attribute_keys') }} using (attribute_key)
{% endmacro %}
