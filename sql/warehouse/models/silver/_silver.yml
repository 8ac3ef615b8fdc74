anchors:
  - &source_s3_uri {name: source_s3_uri, description: '{{ doc("source_s3_uri") }}'}
  - &source_file_name {name: source_file_name, description: '{{ doc("source_file_name") }}'}
  - &source_load_timestamp {name: source_load_timestamp, description: '{{ doc("source_load_timestamp") }}'}
  - &sequence {name: sequence, description: '{{ doc("sequence") }}'}
  - &locale {name: locale, description: '{{ doc("locale") }}'}
  - &cvl_key {name: cvl_key, description: '{{ doc("cvl_key") }}'}
  - &value_text {name: value_text, description: '{{ doc("value_text") }}'}
  - &value_number {name: value_number, description: '{{ doc("value_number") }}'}
  - &value_boolean {name: value_boolean, description: '{{ doc("value_boolean") }}'}
  - &value_timestamp {name: value_timestamp, description: '{{ doc("value_timestamp") }}'}
  - &name {name: name, description: '{{ doc("name") }}'}
  - &name_translations {name: name_translations, description: '{{ doc("name_translations") }}'}
  - &bronze_file_id
    name: bronze_file_id
    description: '{{ doc("bronze_file_id") }}'
    data_tests:
      - relationships: {arguments: {to: "ref('bronze_file_metadata')", field: file_id}}
  - &resource_ids {name: resource_ids, description: '{{ doc("resource_ids") }}'}
  - &links {name: links, description: '{{ doc("links") }}'}
  - &last_updated_timestamp {name: last_updated_timestamp, description: That file's export time.}
  - &field_set_id {name: field_set_id, description: Its own FieldSetId.}
  - &attributes
    name: attributes
    description: Its own attributes as inRiver sent them, without those that are null.
  - &is_deleted
    name: is_deleted
    description: Whether it is deleted. It then keeps the attributes that it last had.
  - &version {name: version, description: "The version's place in the entity's history, from 1."}
  - &dbt_valid_from {name: dbt_valid_from, description: The export time of the change.}
  - &dbt_valid_to
    name: dbt_valid_to
    description: The export time of the next change, which may be the same. Null for the last.
  - &dbt_scd_id {name: dbt_scd_id, description: The version's key., data_tests: [unique, not_null]}
  - &entity_type {name: entity_type, description: "Product, Item or ChannelNode."}
  - &entity_id {name: entity_id, description: The EntityId of the entity that lists it.}
  - &attribute_id
    name: attribute_id
    description: inRiver's AttributeId. A value may come before the AttributeFile defines it.
    data_tests:
      - relationships:
          description: Silver has values of attributes that the AttributeFile does not define.
          arguments: {to: "ref('silver_attributes')", field: attribute_id}
          config: {severity: warn}

models:
  - name: products
    description: A product, live or deleted.
    columns:
      - name: product_id
        description: The product's EntityId.
        data_tests: [unique, not_null]
      - *field_set_id
      - *attributes
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: products_history
    description: >-
      A version of a product, in export time. products_as_of(time) gives the live ones of any
      moment.
    columns:
      - name: product_id
        description: The product's EntityId.
        data_tests:
          - relationships: {arguments: {to: "ref('products')", field: product_id}}
      - *field_set_id
      - *attributes
      - *resource_ids
      - *links
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id
      - *version
      - *dbt_valid_from
      - *dbt_valid_to
      - *dbt_scd_id

  - name: silver_items
    description: An item, live or deleted.
    columns:
      - name: item_id
        description: The item's EntityId.
        data_tests: [unique, not_null]
      - name: product_id
        description: The product that last named it.
        data_tests:
          - relationships: {arguments: {to: "ref('products')", field: product_id}}
      - *field_set_id
      - *attributes
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: items_history
    description: >-
      A version of an item, in export time. items_as_of(time) gives the live ones of any moment.
    columns:
      - name: item_id
        description: The item's EntityId.
        data_tests:
          - relationships: {arguments: {to: "ref('silver_items')", field: item_id}}
      - name: product_id
        description: The product that last named it.
        data_tests:
          - relationships: {arguments: {to: "ref('products')", field: product_id}}
      - *field_set_id
      - *attributes
      - *resource_ids
      - *links
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id
      - *version
      - *dbt_valid_from
      - *dbt_valid_to
      - *dbt_scd_id

  - name: channel_nodes
    description: A channel node, live or deleted.
    columns:
      - name: node_id
        description: The channel node's EntityId.
        data_tests: [unique, not_null]
      - *field_set_id
      - *attributes
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: channel_nodes_history
    description: >-
      A version of a channel node, in export time. channel_nodes_as_of(time) gives the live ones of
      any moment.
    columns:
      - name: node_id
        description: The channel node's EntityId.
        data_tests:
          - relationships: {arguments: {to: "ref('channel_nodes')", field: node_id}}
      - *field_set_id
      - *attributes
      - *resource_ids
      - *links
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id
      - *version
      - *dbt_valid_from
      - *dbt_valid_to
      - *dbt_scd_id

  - name: resources
    description: A resource, as it was last described. It is deleted while no live entity uses it.
    columns:
      - name: resource_id
        description: Its EntityId or, if it has none, a hash of its attributes.
        data_tests: [unique, not_null]
      - *attributes
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: resources_history
    description: >-
      A version of a resource, in export time. resources_as_of(time) gives the live ones of any
      moment.
    columns:
      - name: resource_id
        description: Its EntityId or, if it has none, a hash of its attributes.
        data_tests:
          - relationships: {arguments: {to: "ref('resources')", field: resource_id}}
      - *attributes
      - *is_deleted
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id
      - *version
      - *dbt_valid_from
      - *dbt_valid_to
      - *dbt_scd_id

  - name: product_values
    description: One of a live product's own values, in one locale.
    data_tests:
      - unique_together: {arguments: {columns: [product_id, attribute_id, sequence, locale]}}
    columns:
      - name: product_id
        description: The product's EntityId.
        data_tests:
          - relationships: {arguments: {to: "ref('products')", field: product_id}}
      - *attribute_id
      - *sequence
      - *locale
      - *cvl_key
      - *value_text
      - *value_number
      - *value_boolean
      - *value_timestamp

  - name: silver_item_values
    description: One of a live item's own values, in one locale.
    data_tests:
      - unique_together: {arguments: {columns: [item_id, attribute_id, sequence, locale]}}
    columns:
      - name: item_id
        description: The item's EntityId.
        data_tests:
          - relationships: {arguments: {to: "ref('silver_items')", field: item_id}}
      - *attribute_id
      - *sequence
      - *locale
      - *cvl_key
      - *value_text
      - *value_number
      - *value_boolean
      - *value_timestamp

  - name: silver_attributes
    description: An attribute that the AttributeFile defines, of any entity type.
    columns:
      - name: attribute_id
        description: inRiver's AttributeId.
        data_tests: [unique, not_null]
      - {name: entity_type, description: The type of the entities that have it.}
      - *name
      - *name_translations
      - {name: data_type, description: inRiver's DataType.}
      - {name: is_multi_value, description: Whether it may have several values.}
      - {name: definition, description: "Its whole definition, as JSON."}
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: cvl_values
    description: A choice in an attribute's controlled vocabulary list (CVL).
    data_tests:
      - unique_together: {arguments: {columns: [attribute_id, cvl_key]}}
    columns:
      - name: attribute_id
        description: inRiver's AttributeId.
        data_tests:
          - relationships: {arguments: {to: "ref('silver_attributes')", field: attribute_id}}
      - {name: cvl_key, description: The choice's key.}
      - {name: label, description: Its label in the default locale.}
      - {name: label_translations, description: "Its label in the other locales, as a JSON object."}

  - name: field_sets
    description: A field set. Its lineage is the last change to it or to one of its attributes.
    columns:
      - name: field_set_id
        description: Its id in inRiver.
        data_tests: [unique, not_null]
      - *name
      - *name_translations
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: field_set_attributes
    description: An attribute of a field set.
    data_tests:
      - unique_together: {arguments: {columns: [field_set_id, attribute_id]}}
    columns:
      - name: field_set_id
        description: The field set.
        data_tests:
          - relationships: {arguments: {to: "ref('field_sets')", field: field_set_id}}
      - name: attribute_id
        description: inRiver's AttributeId.
        data_tests:
          - relationships: {arguments: {to: "ref('silver_attributes')", field: attribute_id}}

  - name: entity_resources
    description: A resource of a live product, item or node.
    data_tests:
      - unique_together: {arguments: {columns: [entity_type, entity_id, sequence]}}
      - known_entity
    columns:
      - *entity_type
      - *entity_id
      - {name: sequence, description: "Its place in the entity's list, from 1."}
      - name: resource_id
        description: The resource.
        data_tests:
          - relationships: {arguments: {to: "ref('resources')", field: resource_id}}

  - name: entity_links
    description: >-
      A link that a live product, item or node lists. The entity at its other end may list it too,
      or may not exist.
    data_tests:
      - unique_together: {arguments: {columns: [entity_type, entity_id, direction, sequence]}}
      - known_entity
    columns:
      - *entity_type
      - *entity_id
      - {name: direction, description: inbound or outbound.}
      - name: sequence
        description: "Its place in that direction, from 1: by Index, and inactive links last."
      - {name: link_type_id, description: inRiver's LinkTypeId.}
      - {name: linked_entity_type, description: The type of the entity at the other end.}
      - {name: linked_entity_id, description: The EntityId at the other end.}
      - {name: is_active, description: False if inRiver has switched it off.}

  - name: bronze_file_metadata
    description: A version of a file that inRiver delivered.
    columns:
      - name: file_id
        description: Its id in the ledger.
        data_tests: [unique, not_null]
      - {name: file_name, description: Its name.}
      - {name: s3_path, description: "Its s3:// URI, or its path in a local export."}
      - {name: s3_bucket, description: "Its bucket, if it is in S3."}
      - {name: s3_key, description: "Its key, if it is in S3."}
      - name: file_version
        description: Its S3 version id, or the ledger's own for a local file.
      - {name: source_system, description: Always inRiver.}
      - {name: business_unit, description: The unit's code.}
      - name: entity_type
        description: Product, ChannelNode or AttributeFile, where its path says so.
      - {name: entity_id, description: "The entity, if the file has just one record."}
      - {name: file_kind, description: "snapshot, delta or listing."}
      - name: export_timestamp
        description: The time in its name or, without one, when it was written.
      - {name: export_order, description: Sorts the files in the order in which they are merged.}
      - {name: load_timestamp, description: When it was loaded.}
      - {name: file_size, description: Its size in bytes.}
      - {name: source_file_size, description: "The same, under the design's other name."}
      - {name: record_count, description: How many records it has.}
      - {name: rejected_count, description: How many of them were quarantined.}
      - {name: checksum, description: The SHA-256 of its bytes.}
      - name: processing_status
        description: pending, processing, completed or failed.
        data_tests:
          - accepted_values: {arguments: {values: [pending, processing, completed, failed]}}
      - {name: error_message, description: Why it failed.}
      - {name: is_excluded, description: Whether an operator has excluded it.}
      - name: is_withdrawn
        description: Whether another file, such as a correction, has taken its place.
      - {name: created_at, description: When it was first seen.}
      - {name: updated_at, description: "When it was last processed, or else first seen."}
      - {name: processed_at, description: When it was last loaded or refused.}
