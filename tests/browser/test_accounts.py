from playwright.sync_api import expect

from campaigns.accounts import actions
from campaigns.accounts.models import User


def test_first_account_on_a_phone_then_preferences(open_page):
    page = open_page(None, actions.issue_first_account_link(), phone=True, language="fr")
    page.get_by_label("Identifiant").fill("Zoé")
    page.get_by_label("Choisissez un mot de passe").fill("trois petits dés")
    page.get_by_role("button", name="Afficher ma saisie").click()
    expect(page.get_by_label("Choisissez un mot de passe")).to_have_attribute("type", "text")
    page.get_by_role("button", name="Créer mon compte").click()

    page.goto("/accounts/preferences/")
    page.get_by_text("English").click()
    page.get_by_text("Thème sombre").click()
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.get_by_text("Your preferences are saved.")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert User.objects.get().is_superuser
