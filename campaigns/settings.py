"""Everything that a host can change comes from the environment: see docs/hosting.md."""

from typing import Any

import django_stubs_ext
import environ

from campaigns import folders
from campaigns.translations.compiler import compile_stale

django_stubs_ext.monkeypatch()

env = environ.Env()

DATA_DIR = folders.data_folder()
SECRET_KEY = env.str("PARAVENT_SECRET_KEY", "") or folders.secret_key(DATA_DIR)
DEBUG = env.bool("PARAVENT_DEBUG", False)
ALLOWED_HOSTS = ["*"]

ACTIONS_PER_SECOND: int = env.int("PARAVENT_ACTIONS_PER_SECOND", 10)
OPEN_SIGN_UP: bool = env.bool("PARAVENT_OPEN_SIGN_UP", False)

INSTALLED_APPS = [
    "campaigns.hosting",
    "campaigns.accounts",
    "campaigns.core",
    "campaigns.characters",
    "campaigns.encounters",
    "campaigns.journal",
    "rules",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "campaigns.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "paravent.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "accounts:login"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [folders.RESOURCES / "locale"]
if folders.IS_CHECKOUT:
    compile_stale(LOCALE_PATHS[0])
TIME_ZONE = env.str("PARAVENT_TIME_ZONE", "UTC")

STATIC_URL = "/static/"
STATICFILES_DIRS = [folders.RESOURCES / "static"]
STATICFILES_FINDERS = ["campaigns.hosting.static.BundleFinder"]
# `paravent serve` collects, hashes and compresses. Otherwise files are read from their source.
COLLECTED_STATIC = env.bool("PARAVENT_COLLECTED_STATIC", False) and not DEBUG
STATIC_ROOT = DATA_DIR / "static" if COLLECTED_STATIC else None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not COLLECTED_STATIC
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
WHITENOISE_MAX_AGE = 0

MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {
        "BACKEND": "campaigns.hosting.static.HashedStorage"
        if COLLECTED_STATIC
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}
