from campaigns.characters.models.character import Character, Kind
from campaigns.characters.models.question import Question

__all__ = ["Character", "Kind", "Question"]
