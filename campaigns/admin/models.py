from django.utils.translation import gettext_lazy as _

from campaigns.characters.models import Character


class BestiaryEntry(Character):
    """The bestiary's characters, which the admin lists apart."""

    class Meta:
        proxy = True
        verbose_name = _("bestiary entry")
        verbose_name_plural = _("bestiary")
