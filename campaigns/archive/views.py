from collections.abc import Iterator

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from campaigns.accounts.requests import signed_in
from campaigns.archive import sections
from campaigns.archive.exporting import export
from campaigns.archive.importing import Import
from campaigns.core.access import campaign_view
from campaigns.core.downloads import attachment
from campaigns.core.models import Membership
from campaigns.hosting.limits import accepts_uploads_of
from rules.text import RefusalError, Text


@campaign_view("gm")
def download(request: HttpRequest, member: Membership) -> HttpResponseBase:
    name = f"{slugify(member.campaign.name, allow_unicode=True)[:80] or 'campaign'}.paravent.zip"
    return attachment(export(member.campaign_id), name=name, content_type="application/zip")


@accepts_uploads_of(sections.MOST_BYTES + 1024**2)
@login_required
@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest) -> HttpResponseBase:
    if request.method != "POST":
        return render(request, "archive/upload.html")
    try:
        if "file" not in request.FILES:
            raise RefusalError(Text("Choose an archive first."))
        work = Import(request.FILES.getlist("file")[0])
    except RefusalError as refusal:
        return render(request, "archive/upload.html", {"refusal": refusal}, status=422)
    shell = render_to_string("archive/progress.html", {"name": work.campaign.name}, request)
    response = StreamingHttpResponse(_progress(shell, work, work.run(signed_in(request))))
    response["X-Accel-Buffering"] = "no"
    return response


def _progress(shell: str, work: Import, steps: Iterator[float]) -> Iterator[str]:
    """The page is sent as the work goes on, so the bar moves without a script."""
    head, middle, tail = shell.split("<!--more-->")
    yield head
    outcome: dict[str, object] = {"imported": work.campaign}
    try:
        shown = 0
        for share in steps:
            if (percent := int(share * 100)) > shown:
                shown = percent
                yield render_to_string("archive/progress.html#bar", {"percent": percent})
        yield render_to_string("archive/progress.html#bar", {"percent": 100})
    except RefusalError as refusal:
        outcome = {"refusal": refusal}
    yield middle + render_to_string("archive/progress.html#outcome", outcome) + tail
