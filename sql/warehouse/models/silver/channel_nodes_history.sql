{{ history('channel_nodes', 'node_id') }}
