from django import template
from django.template.context import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.core.drawing.icons import icon
from campaigns.core.routes import path_to

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: Context, name: str, picture: str, label: str) -> SafeString:
    url = path_to(name, context["campaign"].pk)
    current = SafeString(' aria-current="page"') if context["request"].path == url else ""
    return format_html('<a href="{}"{}>{}{}</a>', url, current, icon(picture), label)
