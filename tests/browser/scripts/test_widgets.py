from playwright.sync_api import expect


def form(content, attributes=""):
    return f'<form method="post" hx-post="/do" {attributes}>{content}</form>'


def test_a_few_letters_find_a_skill_and_enter_rolls_it(show, stage):
    skills = ("Mécanique", "Écouter", "Sciences économiques", "Manœuvre")
    items = "".join(f'<li data-search><button name="s" value="{s}">{s}</button>' for s in skills)
    page = show(
        '<input data-filter="#list" data-shortcut="/">' + form(f'<ul id="list">{items}</ul>')
    )
    page.keyboard.type("/ECO")
    expect(page.locator("#list li:visible")).to_have_text(["Écouter", "Sciences économiques"])
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\nmanoe\n")
    first = stage.request()
    first.answer()
    assert first.form["s"] == ["Sciences économiques"]
    assert stage.request().form["s"] == ["Manœuvre"]


def test_the_keypad_moves_on_when_a_die_is_complete(show, stage):
    ranges = ('min="0" max="90" step="10"', 'min="1" max="6"', *['min="1" max="20"'] * 2)
    dice = "".join(f'<input name="die" {limits}>' for limits in ranges)
    page = show(form(f'<div class="keypad-dice">{dice}</div><button>Roll</button>', "data-keypad"))
    for key in ("7", "9", "4", "3", "Erase", "1", "2", "1", "Next die"):
        page.get_by_role("button", name=key, exact=True).click()
    page.keyboard.press("Enter")
    assert stage.request().form["die"] == ["70", "4", "12", "1"]


def test_a_list_is_reordered_by_keyboard_and_by_drag(show, stage):
    items = "".join(
        f'<li data-id="{name}"><button type="button" data-handle>{name}</button>' for name in "abc"
    )
    page = show(form(f"<ol data-sortable>{items}</ol>"))
    handle = page.locator("[data-id=a] button")
    handle.press("ArrowDown")
    by_key = stage.request()
    by_key.answer()
    expect(handle).to_be_focused()
    assert by_key.form["order"] == ["b", "a", "c"]

    top = {"x": 5, "y": 1}
    page.locator("[data-id=c] button").drag_to(page.locator("[data-id=b]"), target_position=top)
    assert stage.request().form["order"] == ["c", "b", "a"]


def test_shortcuts_are_listed_sleep_while_typing_and_can_be_switched_off(show, stage):
    page = show(form('<input name="text"><button data-shortcut="n">End turn</button>'))
    page.locator("[name=text]").press_sequentially("n")
    page.keyboard.press("Escape")
    page.keyboard.press("n")
    sent = stage.request()
    sent.answer()
    assert sent.form["text"] == ["n"]

    page.keyboard.press("?")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text("nEnd turn")
    page.get_by_label("Use keyboard shortcuts").uncheck()
    page.get_by_role("button", name="Close").click()
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_link_is_copied_without_the_clipboard_that_plain_http_lacks(show):
    page = show('<code id="link">/join/abc</code><button data-copy="#link">Copy</button><input>')
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("button", name="Copy").click()
    page.locator("main input").press("ControlOrMeta+v")
    expect(page.locator("main input")).to_have_value("/join/abc")
