"""Admin forms, filled in and sent as a browser would."""

from html.parser import HTMLParser
from uuid import uuid4


class Form(HTMLParser):
    """The controls in a page's <main>, as they stand."""

    def __init__(self, response):
        super().__init__()
        self.client, self.url = response.client, response.wsgi_request.get_full_path()
        self.values = {}
        self._open = None
        self.feed(response.text.partition("<main")[2].partition("</main>")[0])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "input" and "name" in has and has.get("type") != "file":
            if has.get("type") not in ("checkbox", "radio") or "checked" in has:
                self.values.setdefault(has["name"], []).append(has.get("value") or "")
        elif tag in ("select", "textarea"):
            self._open = tag, has["name"]
            self.values[has["name"]] = []
        elif tag == "option" and self._open:
            chosen = self.values[self._open[1]]
            chosen[:] = [has["value"]] if "selected" in has or not chosen else chosen

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.values[self._open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._open = None

    def send(self, typed=None):
        return self.client.post(self.url, self.values | (typed or {}))


def open_form(client, path):
    response = client.get(f"/gm/{path}")
    assert response.status_code == 200
    return Form(response)


def bulk(client, path, action, *rows, key=None):
    sent = {"action": action, "index": 0, "_key": key or uuid4().hex}
    return client.post(f"/gm/{path}", sent | {"_selected_action": [row.pk for row in rows]})
