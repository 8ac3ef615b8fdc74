{{ latest(ref('resources_history'), 'resource_id') }}
