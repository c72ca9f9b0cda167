from campaigns.journal.models.document import Document, Sharing, Written
from campaigns.journal.models.handout import Handout, Receipt
from campaigns.journal.models.page import Link, Page, Picture
from campaigns.journal.models.session import GameSession, Reply

__all__ = [
    "Document",
    "GameSession",
    "Handout",
    "Link",
    "Page",
    "Picture",
    "Receipt",
    "Reply",
    "Sharing",
    "Written",
]
