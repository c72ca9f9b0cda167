import pytest
from django.core.exceptions import ImproperlyConfigured

from campaigns import environment, folders


@pytest.mark.parametrize(
    ("name", "value", "read", "cause"),
    [
        ("PARAVENT_URL", "play.example.org", environment.public_url, "must look like"),
        ("PARAVENT_URL", "https://example.org/play", environment.public_url, "no path"),
        ("DATABASE_URL", "mysql://a/b", lambda: environment.database(None), "postgres://"),
        ("PARAVENT_EMAIL_URL", "smtp://localhost", environment.email, "PARAVENT_URL too"),
        ("PARAVENT_THREADS", "0", lambda: environment.positive_number("PARAVENT_THREADS", 8), "0"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value, read, cause):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=cause):
        read()


def test_smtp_settings_come_from_one_address(monkeypatch):
    monkeypatch.setenv("PARAVENT_URL", "https://Play.example.org/")
    monkeypatch.setenv("PARAVENT_EMAIL_URL", "smtp+tls://me%40example.org:p%2Fw@localhost:587")
    email = environment.email()
    assert (email["EMAIL_HOST_USER"], email["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")
    assert (email["EMAIL_PORT"], email["EMAIL_USE_TLS"]) == (587, True)
    assert environment.public_url() == "https://play.example.org"


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    key = folders.secret_key(tmp_path)
    assert len(key) >= 50
    assert folders.secret_key(tmp_path) == key
    assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
