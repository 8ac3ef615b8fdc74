{# A relationship whose table depends on entity_type. #}
{% test known_entity(model) %}
    select entity_type, entity_id from {{ model }}
    except select 'Product', product_id from {{ ref('products') }}
    except select 'Item', item_id from {{ ref('silver_items') }}
    except select 'ChannelNode', node_id from {{ ref('channel_nodes') }}
{% endtest %}
