"""Put sheets back as they were, many times faster than copying or reading them again."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel


class Rewind:
    """Remembers the direct content of every model, dict, set and list within some values."""

    def __init__(self, values: Iterable[object]) -> None:
        self._fields: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self._holders: list[tuple[Any, Any]] = []
        self._lists: list[tuple[list[Any], list[Any]]] = []
        for value in values:
            self._remember(value)

    def _remember(self, value: object) -> None:
        if isinstance(value, BaseModel):
            value = value.__dict__
            self._fields.append((value, value.copy()))
        elif isinstance(value, list):
            self._lists.append((value, value.copy()))
        elif isinstance(value, dict | set):
            self._holders.append((value, value.copy()))
        if isinstance(value, dict | list | tuple):
            for part in value.values() if isinstance(value, dict) else value:
                self._remember(part)

    def __call__(self) -> None:
        for fields, values in self._fields:
            fields.update(values)
        for holder, content in self._holders:
            holder.clear()
            holder.update(content)
        for items, content in self._lists:
            items[:] = content
