sources:
  - name: bronze
    description: What pimbridge hands to dbt, in the unit's own schema. Only pimbridge writes it.
    schema: "inriver_{{ env_var('PIMBRIDGE_UNIT') }}"
    tables:
      - name: warehouse_files
        description: The ledger of files, as the latest build saw it.
      - name: warehouse_versions
        description: Every version of the entities that this build replaces. Empty between builds.
      - name: warehouse_resource_changes
        description: Each time that a product, item or node added, changed or dropped a resource.
      - name: warehouse_definitions
        description: The AttributeFile, as the model reads it.
      - name: warehouse_recorded_rows
        description: The items, categories, attributes and structures that runs have recorded.
      - name: warehouse_gold_rows
        description: The recorded rows that Gold shows.
      - name: warehouse_state
        description: One row, with the run that Gold holds and the one that it is moving to.
      - name: warehouse_wanted_run
        description: The run that Gold should hold.

anchors:
  - &kind {name: kind, description: "item, category, attribute or structure."}
  - &key {name: key, description: "Its published id, which for an item is its Item#."}
  - &row_id {name: row_id, description: The recorded row.}
  - &attribute_values {name: attribute_values, description: '{{ doc("attribute_values") }}'}

models:
  - name: stg_live_entities
    description: The last version of each live product, item and node.
    columns:
      - {name: entity_type, description: "Product, Item or ChannelNode."}
      - {name: entity_id, description: Its EntityId.}
      - {name: resource_ids, description: '{{ doc("resource_ids") }}'}
      - {name: links, description: '{{ doc("links") }}'}

  - name: stg_next_rows
    description: The rows of the run that Gold is moving to.
    columns: [*row_id, *kind, *key, *attribute_values]

  - name: stg_next_items
    description: The items of that run whose values this build is to write.
    columns:
      - {name: item_number, description: Its published number.}
      - *attribute_values

  - name: stg_gold_rows
    description: The rows that Gold shows, with their lineage.
    columns:
      - *kind
      - *key
      - {name: product_id, description: The EntityId of an item's product.}
      - {name: data, description: "All but its values, as JSON."}
      - *attribute_values
      - {name: run_id, description: The run that last changed it.}
      - {name: deleted_at, description: When a publication first lacked it.}
      - {name: source_s3_uri, description: '{{ doc("source_s3_uri") }}'}
      - {name: source_file_name, description: '{{ doc("source_file_name") }}'}
      - {name: source_load_timestamp, description: '{{ doc("source_load_timestamp") }}'}
      - {name: last_updated_timestamp, description: '{{ doc("published_change") }}'}
      - {name: bronze_file_id, description: '{{ doc("bronze_file_id") }}'}
