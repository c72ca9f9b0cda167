"""Entries gathered into cards, as one reader may see them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from html import escape
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from campaigns.core.drawing.icons import icon
from campaigns.core.fragments import remembered
from campaigns.core.models import Audience, Campaign, Entry, Membership
from campaigns.core.routes import path_to
from rules.report import Block, Line, Roll, Tone, holds_secrets
from rules.text import Label, render

PAGE = 20


@dataclass(frozen=True)
class ShownLine:
    """A `Line` in the reader's language. `rule_url` is empty when it cites no rule."""

    text: str
    style: str
    tone: Tone
    secret: bool
    house: bool
    rule_url: str
    rule_title: str
    # Templates ask every part for it, and a missing attribute costs them a call to `dir`.
    roll: None = None


@dataclass(frozen=True)
class ShownRoll:
    """A `Roll` with its words in the reader's language. `who` is empty if the card says it."""

    roll: Roll
    who: str
    label: str
    level: str
    house: bool
    rule_url: str
    rule_title: str
    text: str = ""
    secret: bool = False


class Card:
    """An action and its follow-ups. What was undone shows only when nothing else is left."""

    def __init__(self, campaign: Campaign, entries: Sequence[Entry], *, for_gm: bool) -> None:
        self.campaign = campaign
        self.for_gm = for_gm
        standing = [entry for entry in entries if entry.undone_by is None]
        last_undo = max(entry.undone_by or 0 for entry in entries)
        self.undone = not standing
        self.entries = standing or [entry for entry in entries if entry.undone_by == last_undo]
        self._secrets = for_gm and any(holds_secrets(entry.blocks) for entry in self.entries)
        self.seq = entries[0].card
        self.author = self.entries[0].author
        self.created_at: datetime = entries[0].created_at
        self.quiet = self.entries[0].kind != Entry.Kind.PLAY
        self.url = path_to("characters:log:card", campaign.pk, self.seq)

    @cached_property
    def audience(self) -> str:
        """The most secret of its parts."""
        audiences = {entry.audience for entry in self.entries}
        return next(one for one in reversed(Audience.values) if one in audiences)

    @cached_property
    def blocks(self) -> list[Block]:
        return [block for one in self.entries for block in one.report(secrets=self._secrets)]

    @cached_property
    def _heading(self) -> Line | None:
        first = self.blocks[0] if self.blocks else None
        return first if isinstance(first, Line) and first.style == "title" else None

    @property
    def title(self) -> str:
        return self._words(self._heading.text) if self._heading else ""

    @cached_property
    def actor(self) -> str:
        """The character who rolls, when only one does and no title says more; else the author."""
        rollers = {block.who for block in self.blocks if isinstance(block, Roll)}
        only = rollers.pop() if len(rollers) == 1 and not self._heading else None
        return render(only, secrets=self._secrets) if only else self.author

    @cached_property
    def tone(self) -> Tone:
        tones = [block.tone for block in self.blocks if block.tone is not Tone.NEUTRAL]
        return tones[0] if len(set(tones)) == 1 else Tone.NEUTRAL

    @property
    def body(self) -> list[ShownLine | ShownRoll]:
        shown = (one for one in self.blocks if not _folded(one) and one is not self._heading)
        return [self._shown(block) for block in shown]

    @cached_property
    def why(self) -> list[ShownLine | ShownRoll]:
        return [self._shown(block) for block in self.blocks if _folded(block)]

    @cached_property
    def rules(self) -> list[tuple[str, str]]:
        """The address and title of each rule that the body cites and `why` does not."""
        explained = {part.rule_url for part in self.why} | {""}
        cited = dict.fromkeys(self._rule(block)[1:] for block in self.blocks)
        return [(url, title) for url, title in cited if url not in explained]

    @property
    def lines(self) -> list[str]:
        """The gist, in plain text."""
        return [line for line in (self.title, *map(plain, self.body)) if line]

    @property
    def text(self) -> str:
        return " · ".join(self.lines)

    def html(self) -> SafeString:
        """A card without secrets is drawn once for GMs and players alike."""
        place = self.campaign.pk, self.campaign.system_key, self.seq, self.created_at
        parts = [(one.author, one.kind, one.audience, one.blocks) for one in self.entries]
        html = remembered(
            ("card", place, self._secrets, self.undone, parts),
            lambda: render_to_string("components/card.html", {"card": self}),
        )
        return SafeString(html.replace("</header>", self._menu(), 1)) if self.for_gm else html

    def _menu(self) -> str:
        link = '<a class="card-menu" href="{}" data-dialog aria-label="{}">{}</a></header>'
        return link.format(self.url, escape(_("Undo, amend or reveal")), icon("more"))

    def _words(self, label: Label) -> str:
        return render(label, secrets=self._secrets)

    def _rule(self, block: Block) -> tuple[bool, str, str]:
        rule = self.campaign.system.all_rules.get(block.rule)
        if rule is None:
            return block.house, "", ""
        url = path_to("core:rules", self.campaign.pk) + f"#{rule.id}"
        return block.house or rule.source == "house", url, str(rule.title)

    def _shown(self, block: Block) -> ShownLine | ShownRoll:
        rule = self._rule(block)
        if isinstance(block, Line):
            return ShownLine(self._words(block.text), block.style, block.tone, block.secret, *rule)
        who = render(block.who, secrets=self._secrets) if block.who else ""
        label, level = self._words(block.label), self._words(block.level)
        return ShownRoll(block, "" if who == self.actor else who, label, level, *rule)


def _folded(block: Block) -> bool:
    return block.folded if isinstance(block, Roll) else block.style == "why"


def plain(part: ShownLine | ShownRoll) -> str:
    if isinstance(part, ShownLine):
        return part.text
    roll = part.roll
    total = "" if roll.rolled is None else str(roll.total)
    score = total if roll.target is None else f"{total}/{roll.target}"
    return " ".join(word for word in (part.who, part.label, score, part.level) if word)


def cards_of(member: Membership, entries: Iterable[Entry]) -> list[Card]:
    """The cards that these entries make for one reader, oldest first."""
    seen = [entry for entry in entries if not entry.silent and entry.is_visible_to(member)]
    seen.sort(key=lambda entry: (entry.card, entry.seq))
    return [
        Card(member.campaign, list(group), for_gm=member.is_gm)
        for _, group in groupby(seen, key=lambda entry: entry.card)
    ]


def page_of_cards(member: Membership, before: int | None = None, size: int = PAGE) -> list[Card]:
    """The latest cards, or those older than `before`, newest first."""
    entries = Entry.objects.visible_to(member).filter(silent=False)
    older = entries if before is None else entries.filter(card__lt=before)
    numbers = older.order_by("-card").values("card").distinct()[:size]
    # Given `before` again, SQLite would walk all the older cards to find these.
    return cards_of(member, entries.filter(card__in=numbers).defer("job"))[::-1]
