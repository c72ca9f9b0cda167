"""Small immutable values that are cheap to make."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """A dataclass that mypy holds frozen. One frozen at run time takes four times as long to make,
    and a page or a forecast makes thousands."""
    return dataclass(slots=True, unsafe_hash=True)(cls)
