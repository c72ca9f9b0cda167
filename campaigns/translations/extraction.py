"""Finds the translatable messages in Python and in templates."""

import ast
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from django.utils.translation.template import templatize


class Message(NamedTuple):
    text: str
    context: str = ""
    plural: str = ""

    @property
    def key(self) -> str:
        return f"{self.context}|{self.text}" if self.context else self.text


class ExtractionError(Exception):
    pass


# For each function, what its leading arguments are.
SIGNATURES = {
    name: roles
    for names, roles in {
        "_ gettext gettext_lazy gettext_noop Text": ("text",),
        "pgettext pgettext_lazy text_in": ("context", "text"),
        "ngettext ngettext_lazy counted": ("text", "plural"),
        "npgettext npgettext_lazy": ("context", "text", "plural"),
    }.items()
    for name in names.split()
}

_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_TEMPLATE_CALL = re.compile(rf"\b(_|n?p?gettext)\(((?:{_LITERAL}(?:, )?)+)")


def extract(path: Path) -> set[Message]:
    source = path.read_text(encoding="utf-8-sig")
    try:
        found = set(_from_python(source) if path.suffix == ".py" else _from_template(source))
    except SyntaxError as error:
        raise ExtractionError(f"{path}: {error}") from error
    return {message for message in found if message.text}


def _message(function: str, strings: Sequence[str]) -> Message:
    return Message(**dict(zip(SIGNATURES[function], strings, strict=False)))


def _from_python(source: str) -> Iterator[Message]:
    for node in ast.walk(ast.parse(source)):
        if not isinstance(node, ast.Call):
            continue
        function = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if function not in SIGNATURES:
            continue
        arguments = node.args[: len(SIGNATURES[function])]
        if any(isinstance(argument, ast.JoinedStr | ast.IfExp) for argument in arguments):
            raise SyntaxError(f"line {node.lineno}: give {function}() a plain string literal")
        strings = [
            argument.value
            for argument in arguments
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        ]
        if len(strings) == len(SIGNATURES[function]):
            yield _message(function, strings)


def _from_template(source: str) -> Iterator[Message]:
    for function, arguments in _TEMPLATE_CALL.findall(templatize(source)):
        strings = [ast.literal_eval(literal) for literal in re.findall(_LITERAL, arguments)]
        if function == "_":
            # Templates double the sign before they look a message up; templatize misses this form.
            strings = [string.replace("%", "%%") for string in strings]
        yield _message(function, strings)
