"""The pages of one kind of row in the GM admin. Nothing here saves a model: actions do."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.templatetags.admin_urls import add_preserved_filters
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from campaigns.admin import history
from campaigns.admin.filters import BIN, BinFilter
from campaigns.admin.forms import EditForm, Edits, Section
from campaigns.admin.seats import CAMPAIGN, chosen_seat, read_seats, seats_of, writing
from campaigns.admin.site import Listing
from campaigns.core import uploads
from campaigns.core.log.recording import AlreadyDoneError
from campaigns.core.models import Membership, Tracked
from rules.fields import whole_number
from rules.text import RefusalError

T = TypeVar("T", bound=Tracked)


def badge(label: object, tone: str = "neutral") -> str:
    return format_html('<span class="badge tone-{}">{}</span>', tone, label)


def seat_context(member: Membership | None) -> dict[str, Any]:
    """With a campaign, a page gets its menu, its game's mood and its live stream."""
    if member is None:
        return {"member": None, "campaign": None, "scope": ""}
    scope = f"?{CAMPAIGN}={member.campaign_id}"
    return {"member": member, "campaign": member.campaign, "is_gm": True, "scope": scope}


class GmAdmin(Listing[T]):
    """A subclass describes a row as `sections`, and hands what was edited to actions."""

    campaign_column: ClassVar[str] = "campaign_id"
    upload_label: ClassVar[StrOrPromise] = ""
    delete_warning: ClassVar[StrOrPromise] = _("What you delete can be restored from the bin.")
    list_select_related: ClassVar[Any] = ()

    def sections(self, member: Membership, row: T) -> Sequence[Section]:
        return ()

    def new_sections(self, member: Membership) -> Sequence[Section]:
        raise NotImplementedError

    def create(self, member: Membership, values: Edits, upload: bytes | None) -> T:
        raise NotImplementedError

    def change(self, member: Membership, row: T, edits: Edits, upload: bytes | None) -> None:
        """`edits` has the sections in which something was edited, with those fields alone."""

    def remove(self, member: Membership, rows: Sequence[T]) -> None:
        raise NotImplementedError

    def bring_back(self, member: Membership, rows: Sequence[T]) -> None:
        raise NotImplementedError

    def extras(self, request: HttpRequest, member: Membership, row: T) -> dict[str, Any]:
        """More for the row's page to show."""
        return {}

    # What the GM may reach

    def has_view_permission(self, request: HttpRequest, obj: T | None = None) -> bool:
        return bool(seats_of(request))

    has_change_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return bool(seats_of(request))

    @property
    def has_bin(self) -> bool:
        return BinFilter in self.list_filter

    def get_queryset(self, request: HttpRequest) -> QuerySet[T]:
        own = {f"{self.campaign_column}__in": list(seats_of(request))}
        rows = super().get_queryset(request).filter(**own)
        return rows if self.has_bin else rows.filter(deleted=False)

    def seat_for(self, request: HttpRequest, row: T) -> Membership:
        return seats_of(request)[getattr(row, self.campaign_column)]

    def _found(self, request: HttpRequest, object_id: object) -> tuple[Membership, T]:
        row = get_object_or_404(self.get_queryset(request), pk=object_id)
        return self.seat_for(request, row), row

    # Lists

    def get_list_display(self, request: HttpRequest) -> Any:
        several = chosen_seat(request) is None and self.campaign_column != "pk"
        return [*self.list_display, "campaign_name"] if several else self.list_display

    def get_list_select_related(self, request: HttpRequest) -> Any:
        return [*self.list_select_related, "campaign"] if self.campaign_column != "pk" else []

    @admin.display(description=_("Campaign"), ordering="campaign__name")
    def campaign_name(self, row: Any) -> str:
        return str(row.campaign.name)

    def get_actions(self, request: HttpRequest) -> dict[str, Any]:
        in_bin = self.has_bin and request.GET.get(BIN) == "1"
        actions = super().get_actions(request)
        return {name: one for name, one in actions.items() if (name == "restore") == in_bin}

    def add_url(self, request: HttpRequest) -> str:
        return f"{self.url('add')}{seat_context(chosen_seat(request))['scope']}"

    def _list_url(self, request: HttpRequest, member: Membership) -> str:
        """As the GM left it, with its filters."""
        address = self.url("changelist")
        if "_changelist_filters" not in request.GET:
            return f"{address}?{CAMPAIGN}={member.campaign_id}"
        filters: dict[str, Any] = {
            "preserved_filters": self.get_preserved_filters(request),
            "opts": self.opts,
        }
        return add_preserved_filters(filters, address)

    def _leave(self, request: HttpRequest, to: str) -> HttpResponse:
        """A GM who has just given up a campaign has no page of it to go back to."""
        return redirect(to if read_seats(request).keys() == seats_of(request).keys() else "/")

    # Bulk actions

    def run(
        self,
        request: HttpRequest,
        rows: Iterable[T],
        work: Callable[[Membership, Sequence[T]], object],
        to: str = "",
    ) -> HttpResponse:
        """Call `work` on each campaign's share of the rows. One refusal cancels it all."""
        shares: dict[Membership, list[T]] = {}
        for row in rows:
            shares.setdefault(self.seat_for(request, row), []).append(row)
        try:
            with writing(request, shares):
                for member, share in shares.items():
                    work(member, share)
        except AlreadyDoneError:
            pass
        except RefusalError as refusal:
            messages.error(request, str(refusal))
        else:
            if count := sum(map(len, shares.values())):
                news = ngettext("Done for {count} row.", "Done for {count} rows.", count)
                messages.success(request, news.format(count=count))
        return self._leave(request, to or request.get_full_path())

    @admin.action(description=_("Delete"))
    def delete(self, request: HttpRequest, rows: Iterable[T], to: str = "") -> HttpResponse:
        if "_confirmed" in request.POST:
            return self.run(request, rows, self.remove, to)
        return self.draw(
            request,
            "confirm.html",
            **self.shared_context(request, rows),
            heading=_("Delete"),
            warning=self.delete_warning,
            action="delete",
            back=to or request.get_full_path(),
        )

    @admin.action(description=_("Restore"))
    def restore(self, request: HttpRequest, rows: Iterable[T]) -> HttpResponse:
        return self.run(request, rows, self.bring_back)

    def shared_context(self, request: HttpRequest, rows: Iterable[T]) -> dict[str, Any]:
        seats = {self.seat_for(request, row) for row in rows}
        return seat_context(seats.pop() if len(seats) == 1 else None) | {"selection": rows}

    # One row

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if member := chosen_seat(request):
            return self._edit(request, member, None)
        return self.draw(request, "choose.html", seats=seats_of(request).values())

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return self._edit(request, *self._found(request, object_id))

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        member, row = self._found(request, object_id)
        to = self._list_url(request, member)
        return redirect(to) if row.deleted else self.delete(request, [row], to)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        member, row = self._found(request, object_id)
        steps, older = history.steps_of(member, row, whole_number(request.GET.get("before", "")))
        return self.draw(
            request,
            "history.html#steps" if request.headers.get("HX-Target") else "history.html",
            **seat_context(member),
            row=row,
            steps=steps,
            older=older,
            topics=" ".join({name for name, _reader in row.topics()} or ["options"]),
            back=self.url("change", row.pk),
        )

    def _edit(self, request: HttpRequest, member: Membership, row: T | None) -> HttpResponse:
        if request.method != "POST":
            return self._draw_form(request, member, row, self._form(member, row, None))
        form = None
        try:
            with writing(request, [member]):
                row = self._found(request, row.pk)[1] if row else None
                form = self._form(member, row, request)
                if not form.is_valid:
                    return self._draw_form(request, member, row, form)
                saved = self._save(request, member, row, form)
        except AlreadyDoneError:
            return redirect(self._list_url(request, member))
        except RefusalError as refusal:
            member.campaign.refresh_from_db()
            form = form or self._form(member, row, request)
            form.errors.append(str(refusal))
            return self._draw_form(request, member, row, form)
        messages.success(request, _("“{name}” is saved.").format(name=saved))
        stays = row is None or "_continue" in request.POST
        if stays and self.get_queryset(request).filter(pk=saved.pk).exists():
            return self._leave(
                request, request.get_full_path() if row else self.url("change", saved.pk)
            )
        return self._leave(request, self._list_url(request, member))

    def _form(self, member: Membership, row: T | None, request: HttpRequest | None) -> EditForm:
        sent = request.POST if request else None
        if row is None:
            return EditForm(self.new_sections(member), sent, new=True)
        return EditForm(() if row.deleted else self.sections(member, row), sent)

    def _save(self, request: HttpRequest, member: Membership, row: T | None, form: EditForm) -> T:
        files = request.FILES.getlist("_upload") if self.upload_label else []
        upload = uploads.read_upload(files[0]) if files else None
        if row is None:
            return self.create(member, form.edits, upload)
        if row.deleted:
            raise Http404
        self.change(member, row, form.edits, upload)
        return self.model._default_manager.get(pk=row.pk)

    def _draw_form(
        self, request: HttpRequest, member: Membership, row: T | None, form: EditForm
    ) -> HttpResponse:
        return self.draw(
            request,
            "edit.html",
            409 if form.conflicts else 422 if form.errors else 200,
            **seat_context(member),
            **self.extras(request, member, row) if row else {},
            row=row,
            form=form,
            back=self._list_url(request, member),
            list_url=self.url("changelist"),
            urls={page: self.url(page, row.pk) for page in self.pages} if row else {},
        )
