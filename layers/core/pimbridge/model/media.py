"""An item's files: images, data sheets and the like."""

import msgspec

from pimbridge.inriver.merge import is_deletion
from pimbridge.inriver.values import text
from pimbridge.jsonb import Json
from pimbridge.model import ids
from pimbridge.model.definitions import Definitions
from pimbridge.model.findings import Finding, unpublished_members
from pimbridge.model.rules import Rules
from pimbridge.model.values import Values

_IMAGES = (".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".tif", ".tiff", ".bmp", ".svg")


class Media(msgspec.Struct, frozen=True, gc=False):
    resource_id: str
    file_name: str
    values: dict[str, Values]
    is_inherited: bool

    @property
    def is_image(self) -> bool:
        return self.file_name.partition("?")[0].lower().endswith(_IMAGES)


NO_MEDIA = Media("", "", {}, False)


def media_of(
    entity: Json,
    label: str,
    definitions: Definitions,
    rules: Rules,
    findings: list[Finding],
    *,
    is_inherited: bool,
) -> list[Media]:
    media = []
    for resource in entity.get("Resources", ()):
        if is_deletion(resource):
            continue
        resource_id = text(resource.get("EntityId"))
        findings += unpublished_members(resource)
        if name := ids.first_text(resource, rules.media_file_fields):
            values = definitions.values_of(resource, label, findings)
            media.append(Media(resource_id, name, values, is_inherited))
        else:
            detail = f"resource {resource_id} has no file name"
            findings.append(Finding("resource_without_file", label, detail))
    return media


def each_file_once(media: list[Media], label: str, findings: list[Finding]) -> list[Media]:
    """The first use of each file name. A later one that says something else is a finding."""
    first: dict[str, Media] = {}
    for one in media:
        kept = first.setdefault(one.file_name, one)
        if kept is not one and (
            lost := [name for name, values in one.values.items() if values != kept.values.get(name)]
        ):
            detail = (
                f"{one.file_name} comes again with another {', '.join(lost)}; the first is kept"
            )
            findings.append(Finding("repeated_file", label, detail))
    return list(first.values())


def main_image(media: list[Media], rules: Rules) -> str:
    """The first image of the most preferred of the main_image_types, or else the first image."""
    images = [one for one in media if one.is_image]
    preferred = (
        image
        for wanted in rules.main_image_types
        for image in images
        if any(wanted in (v.text, v.key) for values in image.values.values() for v in values)
    )
    return next(preferred, images[0] if images else NO_MEDIA).file_name
