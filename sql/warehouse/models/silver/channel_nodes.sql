{{ latest(ref('channel_nodes_history'), 'node_id, field_set_id') }}
