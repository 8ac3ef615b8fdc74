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
  - &last_updated_timestamp {name: last_updated_timestamp, description: '{{ doc("published_change") }}'}
  - &attribute_values {name: attribute_values, description: '{{ doc("attribute_values") }}'}
  - &item_number
    name: item_number
    description: The item's Item#.
    data_tests:
      - relationships: {arguments: {to: "ref('items')", field: item_number}}
  - &attribute_id
    name: attribute_id
    description: The attribute's published id.
    data_tests:
      - relationships: {arguments: {to: "ref('attributes')", field: attribute_id}}
  - &is_inherited {name: is_inherited, description: Whether the item has it from its product.}

models:
  - name: items
    description: >-
      An item as the shops have it. One that has gone keeps its last row, with deleted_at.
    columns:
      - name: item_number
        description: Its Item#.
        data_tests: [unique, not_null]
      - name: item_id
        description: The item's EntityId.
        data_tests:
          - not_null
          - unique: {config: {where: deleted_at is null}}
      - {name: product_id, description: Its product's EntityId.}
      - name: structure_id
        description: Its structure's published id.
        data_tests:
          - relationships:
              arguments: {to: "ref('structures')", field: structure_id}
              config: {where: deleted_at is null}
      - name: id_source
        description: migrated if its Item# is a legacy number, and otherwise new.
      - {name: product_number, description: The ProductId cell of items.csv.}
      - {name: short_description, description: The Short_Description cell of items.csv.}
      - {name: long_description, description: The Long_Description cell of items.csv.}
      - {name: manufacturer, description: The Manufacturer cell of items.csv.}
      - {name: manufacturer_item_number, description: "The Manufacturer_Item# cell of items.csv."}
      - {name: main_supplier, description: The Main_Supplier cell of items.csv.}
      - {name: upc, description: The UPC cell of items.csv.}
      - {name: ean, description: The EAN cell of items.csv.}
      - {name: gtin, description: The GTIN cell of items.csv.}
      - {name: business_unit, description: The Business_Unit cell of itemdataflex.csv.}
      - {name: company_item_number, description: "The Company_Item# cell of itemdataflex.csv."}
      - {name: quantity, description: The Quantity cell of itemdataflex.csv.}
      - {name: unit, description: The Unit cell of itemdataflex.csv.}
      - name: other_cells
        description: The cells of columns that you added to those two files, by file and header.
      - *attribute_values
      - {name: media, description: "Its rows of item_media, as a JSON array."}
      - {name: categories, description: "The ids of its categories, as a JSON array."}
      - {name: links, description: "Its rows of item_links, as a JSON array."}
      - {name: run_id, description: The run that last changed it.}
      - {name: deleted_at, description: When a publication first lacked it. Null while it is live.}
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: item_values
    description: One of a live item's values, in one locale.
    data_tests:
      - unique_together: {arguments: {columns: [item_number, attribute_id, sequence, locale]}}
    columns:
      - *item_number
      - *attribute_id
      - *sequence
      - *locale
      - *cvl_key
      - *value_text
      - *value_number
      - *value_boolean
      - *value_timestamp
      - *is_inherited

  - name: item_media
    description: A file of a live item.
    data_tests:
      - unique_together: {arguments: {columns: [item_number, sequence]}}
    columns:
      - *item_number
      - {name: sequence, description: "Its place among the item's files, from 1."}
      - {name: file_name, description: The File_Name cell of media.csv.}
      - {name: image_type, description: The Image_Type cell of media.csv.}
      - {name: title, description: The Title cell of media.csv.}
      - {name: mime_type, description: The MIME_Type cell of media.csv.}
      - {name: resource_id, description: The resource's EntityId.}
      - {name: is_image, description: Whether its name ends as an image's does.}
      - *is_inherited

  - name: item_categories
    description: A category of a live item.
    data_tests:
      - unique_together: {arguments: {columns: [item_number, category_id]}}
    columns:
      - *item_number
      - name: category_id
        description: The category's published id.
        data_tests:
          - relationships: {arguments: {to: "ref('categories')", field: category_id}}

  - name: item_links
    description: A link from a live item to another.
    data_tests:
      - unique_together: {arguments: {columns: [item_number, is_bundle, sequence]}}
    columns:
      - *item_number
      - name: sequence
        description: Its place among the item's references, or among its components, from 1.
      - {name: link_type, description: inRiver's LinkTypeId.}
      - name: target_item_number
        description: The other item's Item#.
        data_tests:
          - relationships: {arguments: {to: "ref('items')", field: item_number}}
      - name: is_bundle
        description: True for a row of bundles.csv, and false for one of references.csv.
      - *is_inherited

  - name: categories
    description: A category. Its level and path go through its first parent.
    columns:
      - name: category_id
        description: Its published id.
        data_tests: [unique, not_null]
      - name: node_id
        description: Its node's EntityId.
        data_tests: [unique, not_null]
      - *name
      - *name_translations
      - name: parent_category_id
        description: Its first parent. Null for a root.
        data_tests:
          - relationships: {arguments: {to: "ref('categories')", field: category_id}}
      - {name: parent_category_ids, description: All its parents. category.csv has a row for each.}
      - {name: level, description: 1 for a root.}
      - {name: path, description: The names from the root down to it.}
      - {name: path_ids, description: The ids from the root down to it.}
      - {name: active, description: The Active cell of category.csv.}
      - *attribute_values
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: attributes
    description: A published attribute. One that the AttributeFile lacks has no source file.
    columns:
      - name: attribute_id
        description: Its published id.
        data_tests: [unique, not_null]
      - {name: inriver_attribute_id, description: inRiver's AttributeId.}
      - *name
      - *name_translations
      - {name: data_type, description: "Its type, in Heiler's words."}
      - {name: is_multi_value, description: Whether it may have several values.}
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: structures
    description: A published structure. One that the AttributeFile lacks has no source file.
    columns:
      - name: structure_id
        description: Its published id.
        data_tests: [unique, not_null]
      - {name: field_set_id, description: Its id in inRiver.}
      - *name
      - *name_translations
      - *source_s3_uri
      - *source_file_name
      - *source_load_timestamp
      - *last_updated_timestamp
      - *bronze_file_id

  - name: structure_attributes
    description: An attribute of a structure.
    data_tests:
      - unique_together: {arguments: {columns: [structure_id, attribute_id]}}
    columns:
      - name: structure_id
        description: The structure's published id.
        data_tests:
          - relationships: {arguments: {to: "ref('structures')", field: structure_id}}
      - *attribute_id
      - {name: sort_order, description: "The attribute's SortOrder, if that is a number."}

  - name: attribute_purposes
    description: A purpose that a decorator gives to an attribute.
    data_tests:
      - unique_together: {arguments: {columns: [attribute_id, purpose]}}
    columns:
      - *attribute_id
      - {name: purpose, description: The purpose.}

  - name: item_completeness
    description: What a live item lacks.
    data_tests:
      - unique_together: {arguments: {columns: [item_number]}}
    columns:
      - *item_number
      - {name: structure_id, description: Its structure's published id.}
      - {name: main_supplier, description: The Main_Supplier cell of items.csv.}
      - name: missing_attribute_ids
        description: Its structure's attributes in which it has no value.
      - {name: missing_attribute_count, description: How many those are.}
      - {name: has_description, description: Whether it has a short or a long description.}
      - {name: has_barcode, description: "Whether it has a UPC, an EAN or a GTIN."}
      - {name: has_image, description: Whether one of its files is an image.}
      - {name: has_category, description: Whether it is in a category.}
      - {name: is_complete, description: Whether it lacks none of these.}

  - name: publication
    description: One row, which says which run Gold holds.
    columns:
      - {name: run_id, description: The run that Gold holds.}
      - name: published_at
        description: When it was published or, for a unit that has not yet published, started.
      - {name: latest_run_id, description: The run that Gold should hold.}
      - name: status
        description: current, waiting for the next build, or waiting for the next run.
