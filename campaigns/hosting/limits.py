"""How large a request may be."""

from collections.abc import Callable
from typing import TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., object])

_LIMIT = "max_upload_size"


def accepts_uploads_of(size: int) -> Callable[[View], View]:
    """Lets a view receive more than `MAX_UPLOAD_SIZE` bytes."""

    def mark(view: View) -> View:
        setattr(view, _LIMIT, size)
        return view

    return mark


def body_limit(path: str, content_type: str) -> int:
    if not content_type.lower().startswith("multipart/"):
        return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    try:
        return int(getattr(resolve(path).func, _LIMIT, settings.MAX_UPLOAD_SIZE))
    except Resolver404:
        return 0
