import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail.message import sanitize_address

from config import environment


@pytest.mark.parametrize("typed", ["{} ", " {}", '"{}"', "'{}'"])
def test_a_padded_or_quoted_folder_is_the_same_folder(monkeypatch, tmp_path, typed):
    monkeypatch.setenv("TURNHALL_DATA_DIR", typed.format(tmp_path))
    assert environment.data_dir() == tmp_path


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("TURNHALL_EMAIL_URL", "EMAIL_URL"),
        ("DATABSE_URL", "DATABASE_URL"),
        ("TURNHAL_URL", "TURNHALL_URL"),
    ],
)
def test_a_misspelt_name_is_caught(monkeypatch, typed, meant):
    monkeypatch.delenv(meant, raising=False)
    monkeypatch.setenv("TEST_DATABASE_URL", "someone else's")
    environment.check_names()
    monkeypatch.setenv(typed, "x")
    with pytest.raises(ImproperlyConfigured, match=f"Did you mean {meant}"):
        environment.check_names()


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("EMAIL_URL", "smtp://", lambda: environment.address("EMAIL_URL", "", "smtp")),
        ("DATABASE_URL", "sqlite://", lambda: environment.address("DATABASE_URL", "", "sqlite")),
        ("TURNHALL_MAIL_FROM", "Turnhall g@example.org", lambda: environment.sender(None)),
        ("TURNHALL_URL", "https://a.example,b.example", environment.public_url),
    ],
)
def test_a_value_that_could_not_work_is_refused(monkeypatch, name, typed, read):
    monkeypatch.setenv(name, typed)
    with pytest.raises(ImproperlyConfigured, match=f"{name} must look like"):
        read()


def test_a_name_with_accents_is_known_as_browsers_send_it(monkeypatch):
    monkeypatch.setenv("TURNHALL_URL", "https://Bücher.example:8443")
    assert environment.public_url().geturl() == "https://xn--bcher-kva.example:8443"


def test_an_empty_key_stops_the_start(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        environment.secret_key(tmp_path)


def test_the_port_is_a_setting(monkeypatch):
    monkeypatch.setenv("TURNHALL_PORT", " 9000 ")
    assert environment.port(None) == 9000
    monkeypatch.setenv("TURNHALL_PORT", "80 80")
    with pytest.raises(ImproperlyConfigured, match="from 1 to 65535"):
        environment.port(None)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("Games, Inc. <g@example.org>", '"Games, Inc." <g@example.org>'),
        ('"Games, Inc." <g@example.org>', '"Games, Inc." <g@example.org>'),
        ("Zoë: (GM) <g@bücher.example>", '"Zoë: (GM)" <g@xn--bcher-kva.example>'),
        ("g@example.org", "g@example.org"),
    ],
)
def test_a_sender_is_sent_as_it_was_meant(monkeypatch, typed, sent):
    monkeypatch.setenv("TURNHALL_MAIL_FROM", typed)
    assert environment.sender(None) == sent
    assert sanitize_address(sent, "utf-8").isascii()


@pytest.mark.parametrize("typed", ["a,b@example.org", "g@example..org", "zoë@example.org", "g(@x"])
def test_a_sender_that_no_letter_could_carry_is_refused(monkeypatch, typed):
    monkeypatch.setenv("TURNHALL_MAIL_FROM", typed)
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        environment.sender(None)
