from html.parser import HTMLParser
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


@pytest.fixture(autouse=True)
def _own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


@pytest.fixture
def picture():
    def make(name="photo.png"):
        buffer = BytesIO()
        Image.new("RGB", (900, 600), "teal").save(buffer, "PNG")
        return SimpleUploadedFile(name, buffer.getvalue(), "image/png")

    return make


@pytest.fixture
def hidden_fields():
    """What a browser would send back with the form of this response."""

    def read(response):
        fields, parser = {}, HTMLParser()

        def note(tag, attributes):
            found = dict(attributes)
            if tag == "input" and found.get("type") == "hidden":
                fields[found["name"]] = found["value"]

        parser.handle_starttag = note
        parser.feed(response.text)
        return fields

    return read
