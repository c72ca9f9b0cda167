"""Editing a sheet by hand."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from django.shortcuts import get_object_or_404

from campaigns.characters.models import Character
from campaigns.characters.play.jobs import keep_questions
from campaigns.characters.play.scenes import scene_to_change
from campaigns.core import uploads
from campaigns.core.log.recording import action
from campaigns.core.models import Membership
from rules.common.editing import current_value, edit, editable_fields
from rules.fields import Field, clean_value
from rules.text import RefusalError, Text

PORTRAIT_SIDE = 512


class EditConflictError(RefusalError):
    """Someone else changed the same text first."""

    status = 409

    def __init__(self, field: Field, stored: str, sent: str) -> None:
        super().__init__(Text("{field} was changed by someone else meanwhile.", field=field.label))
        self.field, self.stored, self.sent = field, stored, sent


def fingerprint(value: Any) -> str:
    """Names the version of a text that an edit started from."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def edit_sheet(
    *,
    member: Membership,
    character_id: int,
    values: Mapping[str, Any],
    bases: Mapping[str, str] | None = None,
) -> None:
    """Change these fields alone. `bases` has the fingerprint of each as its editor last saw it."""
    with action(member) as act:
        character = get_object_or_404(Character.objects.played_by(member), pk=character_id)
        scene = scene_to_change(act, character)
        actor = scene.actor(character.number)
        fields = editable_fields(scene, actor)
        for name, base in (bases or {}).items():
            if name in fields and name in values and fields[name].kind in ("text", "long"):
                stored = current_value(actor, fields[name])
                sent = clean_value(fields[name], values[name])
                if stored != sent and fingerprint(stored) != base:
                    raise EditConflictError(fields[name], stored or "", sent)
        edit(scene, actor, values)
        scene.save(act)
        keep_questions(act, scene)
        act.blocks += scene.report
        act.tell([None if character.is_secret else character.owner_id])


def stored_portrait(
    member: Membership, image: bytes | None
) -> AbstractContextManager[uploads.StoredFiles]:
    files = {} if image is None else {"portrait": uploads.checked_image(image, PORTRAIT_SIDE)}
    return uploads.stored(files, member.campaign_id)


def set_portrait(*, member: Membership, character_id: int, files: uploads.StoredFiles) -> None:
    """`files` come from `stored_portrait`. With none, the portrait is removed."""
    with action(member) as act:
        character = get_object_or_404(Character.objects.played_by(member), pk=character_id)
        act.update(character, portrait=files.get("portrait", ""))
