{% for entity_type, history, key in [
    ('Product', ref('products_history'), 'product_id'),
    ('Item', ref('items_history'), 'item_id'),
    ('ChannelNode', ref('channel_nodes_history'), 'node_id'),
] %}
    select '{{ entity_type }}' as entity_type, {{ key }} as entity_id, resource_ids, links
    from {{ history }}
    where dbt_valid_to is null and not is_deleted
    {% if not loop.last %} union all {% endif %}
{% endfor %}
