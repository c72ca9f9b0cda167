import gettext
import io
import json
from pathlib import PurePosixPath

import pytest
from django.core.management import CommandError, call_command

from campaigns import folders
from campaigns.translations.areas import area_of
from campaigns.translations.typography import polish


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(folders, "RESOURCES", tmp_path)
    (tmp_path / "locale/fr").mkdir(parents=True)
    return tmp_path


@pytest.fixture
def run(root, monkeypatch):
    def run(*arguments, fill=None):
        if fill is not None:
            monkeypatch.setattr("sys.stdin", io.StringIO(json.dumps(fill)))
            arguments = (*arguments, "--fill")
        output = io.StringIO()
        call_command("translations", *arguments, stdout=output)
        return json.loads(output.getvalue() or "null")

    return run


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source, encoding="utf-8")


@pytest.mark.parametrize(
    ("path", "area"),
    [
        ("rules/text.py", "kernel"),
        ("rules/sms/combat/wounds.py", "sms"),
        ("templates/games/sms/sheet.html", "sms"),
        ("campaigns/core/views/log.py", "core"),
        ("campaigns/characters/imports/foundry.py", "imports"),
        ("templates/characters/imports/preview.html", "imports"),
        ("templates/components/icons/die.html", "ui"),
        ("templates/base.html", "ui"),
        ("campaigns/cli.py", "hosting"),
    ],
)
def test_area_follows_the_folder(path, area):
    assert area_of(PurePosixPath(path)) == area


@pytest.mark.parametrize(
    ("typed", "polished"),
    [
        ("L'heure : {hour} ?", "L’heure~: {hour}~?"),
        ("Prêt?", "Prêt~?"),
        ("« %(name)s » à %(odds)s %%", "«~%(name)s~» à %(odds)s~%%"),
        ("de %(a)s, https://a.example/?b, 1D6!>5", "de %(a)s, https://a.example/?b, 1D6!>5"),
    ],
)
def test_french_typography(typed, polished):
    assert polish(typed) == polished.replace("~", "\u00a0")


def test_every_form_of_message_is_found(root, run):
    write(root / "rules/a.py", 'Text("A {x}", x=_("B")); text_in("c", "C"); counted("D", "Ds", 2)')
    write(
        root / "templates/core/a.html",
        """{% translate "E's" %} {% translate "F" context "f" %} {% tag label=_("5%") %}
        {% blocktranslate trimmed count n=2 %} G {% plural %} {{ n }} Gs {% endblocktranslate %}
        Text("not a message")""",
    )
    assert set(run()) == {"A {x}", "B", "c|C", "D", "E's", "f|F", "5%%", "G"}


def test_filled_messages_are_compiled_and_shared(root, run):
    write(root / "rules/a.py", 'text_in("skill", "Dodge"); counted("a die", "{count} dice", 2)')
    write(root / "rules/sms/a.py", 'text_in("skill", "Dodge")')
    answers = {"skill|Dodge": "Esquive", "a die": ["{count} dé", "{count} dés"]}
    assert run("kernel", fill=answers) == {}
    assert run("sms") == {}
    run("--check")
    french = gettext.translation("django", root / "locale", ["fr"])
    assert french.pgettext("skill", "Dodge") == "Esquive"
    assert french.ngettext("a die", "{count} dice", 0) == "{count} dé"


def test_check_names_missing_and_stale_messages(root, run):
    write(root / "rules/a.py", 'Text("Old")')
    run(fill={"Old": "Ancien"})
    write(root / "rules/a.py", 'Text("New")')
    with pytest.raises(CommandError, match=r"missing: 'New'\nkernel: stale: 'Old'"):
        run("--check")


@pytest.mark.parametrize("french", ["{nom} tombe", "Tombe", "{name} tombe }"])
def test_placeholders_must_match(root, run, french):
    write(root / "rules/a.py", 'Text("{name} falls")')
    with pytest.raises(CommandError, match="placeholders differ"):
        run(fill={"{name} falls": french})


def test_two_translations_of_one_message_are_refused(root, run):
    write(root / "rules/a.py", 'Text("Dodge")')
    write(root / "rules/sms/a.py", 'Text("Dodge")')
    run(fill={"Dodge": "Esquive"})
    with pytest.raises(CommandError, match=r"sms: .*Esquiver.*Esquive.* in kernel"):
        run("sms", fill={"Dodge": "Esquiver"})


def test_a_message_that_cannot_be_extracted_is_refused(root, run):
    write(root / "rules/a.py", 'Text(f"{name} falls")')
    with pytest.raises(CommandError, match="plain string literal"):
        run()
