anchors:
  - &attribute_key
    name: attribute_key
    description: The attribute, in int_attribute_keys.
    data_tests:
      - not_null
      - relationships: {arguments: {to: "ref('int_attribute_keys')", field: attribute_key}}
  - &sequence {name: sequence, description: '{{ doc("sequence") }}'}
  - &locale {name: locale, description: The language of a translation. Null for the default.}
  - &cvl_key {name: cvl_key, description: '{{ doc("cvl_key") }}'}
  - &value_text {name: value_text, description: '{{ doc("value_text") }}'}
  - &typed_value {name: typed_value, description: "A number, a boolean or a timestamp, as JSON."}
  - &is_inherited {name: is_inherited, description: Whether an item has it from its product.}

models:
  - name: int_gold_changes
    description: What this build adds to Gold, changes in it and takes out of it.
    data_tests:
      - unique_together: {arguments: {columns: [kind, key]}}
    columns:
      - {name: kind, description: "item, category, attribute or structure."}
      - {name: key, description: Its published id.}
      - {name: row_id, description: The recorded row.}
      - {name: is_gone, description: Whether the next run lacks it.}

  - name: int_resource_versions
    description: >-
      The rows of resources_history, whose key is tested there. There are several for each item, so
      their lineage is joined instead of stored.
    columns:
      - {name: file_id, description: The file that made this version.}
      - {name: dbt_valid_to, description: The export time of the next.}
      - {name: version, description: "Its place in the resource's history, from 1."}
      - {name: is_deleted, description: Whether no live entity uses it.}
      - {name: resource_id, description: The resource's id.}
      - {name: attributes, description: Its attributes.}

  - name: int_attribute_keys
    description: A short key for each attribute that has ever had a value.
    columns:
      - {name: attribute_id, description: The attribute's id., data_tests: [unique]}
      - {name: attribute_key, description: Its key., data_tests: [unique]}

  - name: int_product_values
    description: The rows of Silver's product_values, as they are stored. Their key is tested there.
    columns:
      - {name: product_id, description: The product's EntityId.}
      - *attribute_key
      - *sequence
      - *locale
      - *cvl_key
      - *value_text
      - *typed_value
      - *is_inherited

  - name: int_item_values
    description: The rows of Silver's item_values, as they are stored. Their key is tested there.
    columns:
      - {name: item_id, description: The item's EntityId.}
      - *attribute_key
      - *sequence
      - *locale
      - *cvl_key
      - *value_text
      - *typed_value
      - *is_inherited

  - name: int_gold_item_values
    description: The rows of Gold's item_values, as they are stored. Their key is tested there.
    columns:
      - {name: item_number, description: The item's published number.}
      - *attribute_key
      - *sequence
      - *locale
      - *cvl_key
      - *value_text
      - *typed_value
      - *is_inherited
