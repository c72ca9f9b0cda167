from collections.abc import Callable, Iterable, Iterator
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers

# Set by static/js/time-zone.js.
TIME_ZONE_COOKIE = "time_zone"

known_time_zones = cache(available_timezones)


def language_of(request: HttpRequest, user: object) -> str:
    return getattr(user, "language", "") or translation.get_language_from_request(request)


def time_zone_of(request: HttpRequest, user: object) -> str:
    name = getattr(user, "time_zone", "") or request.COOKIES.get(TIME_ZONE_COOKIE, "")
    return name if name and name in known_time_zones() else "UTC"


class PreferencesMiddleware:
    """Answers in the user's language and time zone, or else in their browser's."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        language = request.LANGUAGE_CODE = language_of(request, request.user)
        zone = time_zone_of(request, request.user)
        with translation.override(language), timezone.override(zone):
            response = self.get_response(request)
        if response.streaming and not hasattr(response, "file_to_stream"):
            # Its content is written after this returns.
            response.streaming_content = _within(language, zone, response.streaming_content)  # type: ignore[attr-defined]
        response.headers.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language"])
        return response


def _within(language: str, zone: str, chunks: Iterable[bytes]) -> Iterator[bytes]:
    with translation.override(language), timezone.override(zone):
        yield from chunks
