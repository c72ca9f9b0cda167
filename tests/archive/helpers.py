import json
import zipfile
from io import BytesIO

from PIL import Image

from campaigns.archive.exporting import export
from campaigns.archive.importing import Import


def picture():
    file = BytesIO()
    Image.new("RGB", (40, 30), "teal").save(file, "PNG")
    return file.getvalue()


def exported(campaign):
    return b"".join(export(campaign.pk))


def imported(data, user):
    work = Import(BytesIO(data))
    list(work.run(user))
    return work.campaign


def files_of(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def content(data):
    def parsed(name, raw):
        if name.endswith(".jsonl"):
            return [json.loads(line) for line in raw.splitlines()]
        return json.loads(raw) if name.endswith(".json") else raw

    return {name: parsed(name, raw) for name, raw in files_of(data).items()}


def zipped(parts):
    def raw(name, part):
        if isinstance(part, bytes):
            return part
        return "\n".join(map(json.dumps, part)) if name.endswith(".jsonl") else json.dumps(part)

    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, raw(name, part))
    return file.getvalue()
