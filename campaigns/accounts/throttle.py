"""Sign-in attempts, counted by django-axes."""

from collections.abc import Mapping
from typing import Any

from axes.backends import AxesStandaloneBackend
from django.contrib.auth.backends import ModelBackend
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.accounts.models import User
from campaigns.statements import Prepared
from rules.text import fold


@Prepared
def _users(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)


class ThrottledBackend(ModelBackend, AxesStandaloneBackend):
    """Both steps in one backend, so that `login(request, user)` need not name one."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Any:
        if request is not None:
            AxesStandaloneBackend.authenticate(self, request, username, password, **kwargs)
        return super().authenticate(request, username, password, **kwargs)

    def get_user(self, user_id: int) -> User | None:
        return next((user for user in _users(user_id) if self.user_can_authenticate(user)), None)


def attempted_username(request: HttpRequest, credentials: Mapping[str, str] | None) -> str:
    """Every spelling that reaches an account counts against it."""
    return fold((credentials or request.POST).get("username") or "")[:255]
