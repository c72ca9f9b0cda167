from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_THIS_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


def shareable_url(request: HttpRequest, path: str) -> str:
    """An address that works on other people's devices, even when the GM is on localhost."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if settings.LAN_URL and _is_local(request):
        return f"{settings.LAN_URL}{path}"
    return request.build_absolute_uri(path)


def only_this_machine(request: HttpRequest) -> bool:
    """Whether the server must be restarted with `--host 0.0.0.0` before anyone else can join."""
    return _is_local(request) and not (settings.PUBLIC_URL or settings.LAN_URL)


def _is_local(request: HttpRequest) -> bool:
    return split_domain_port(request.get_host())[0] in _THIS_MACHINE
