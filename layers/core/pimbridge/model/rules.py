"""The part of a unit's configuration that decides what its items are."""

import msgspec

Names = tuple[str, ...]


class Rules(msgspec.Struct, frozen=True):
    """Each is the setting of the same name, which docs/configuration.md describes."""

    item_number_fields: Names
    structure_fields: Names
    category_id_fields: Names
    category_name_fields: Names
    media_file_fields: Names
    main_image_types: Names
    bundle_link_types: Names
    ignored_link_types: Names
    withheld_attributes: Names
    published_attributes: Names
