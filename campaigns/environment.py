"""Turns environment variables into the settings that differ from one host to the next."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()

SQLITE = "django.db.backends.sqlite3"


def positive_number(name: str, default: int) -> int:
    text = env.str(name, "").strip() or str(default)
    if not text.isdecimal() or not int(text):
        raise ImproperlyConfigured(f"{name} must be a whole number above zero, not {text!r}.")
    return int(text)


def public_url() -> str:
    url: str = env.str("PARAVENT_URL", "").strip().rstrip("/").lower()
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            f"PARAVENT_URL must look like https://play.example.org, with no path, not {url!r}."
        )
    return url


def database(data: Path) -> dict[str, Any]:
    url = env.str("DATABASE_URL", "").strip()
    if not url:
        return _sqlite({"ENGINE": SQLITE, "NAME": data / "paravent.sqlite3"})
    if url.startswith("sqlite:"):
        return _sqlite(env.db_url_config(url))
    if not url.startswith(("postgres:", "postgresql:")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    _require("psycopg", extra="postgres")
    config: dict[str, Any] = env.db_url_config(url)
    options = {"connect_timeout": 5} | config.get("OPTIONS", {})
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def _sqlite(config: dict[str, Any]) -> dict[str, Any]:
    options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    return config | {"CONN_MAX_AGE": None, "OPTIONS": options}


def upload_storage() -> dict[str, Any]:
    bucket = env.str("PARAVENT_S3_BUCKET", "")
    if not bucket:
        return {"BACKEND": "django.core.files.storage.FileSystemStorage"}
    _require("storages", extra="s3")
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "location": env.str("PARAVENT_S3_PREFIX", "").strip("/"),
            "endpoint_url": env.str("PARAVENT_S3_ENDPOINT", "") or None,
            "region_name": env.str("PARAVENT_S3_REGION", "") or None,
            "file_overwrite": False,
            "max_memory_size": 1024 * 1024,
        },
    }


def email() -> dict[str, Any]:
    url = env.str("PARAVENT_EMAIL_URL", "").strip()
    if url and not url.startswith(("smtp:", "smtp+tls:", "smtp+ssl:")):
        raise ImproperlyConfigured(
            "PARAVENT_EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://."
        )
    if url and not public_url():
        raise ImproperlyConfigured("E-mails hold links: set PARAVENT_URL too.")
    return env.email_url_config(url) if url else {}


def _require(module: str, *, extra: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(
            f"{module} is missing. Install Paravent with its extra: pip install '.[{extra}]'"
        )
