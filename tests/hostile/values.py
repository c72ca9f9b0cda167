"""What no form expects."""

import re

TAG = "<zq-tag>"
MARKUP = f"""{TAG}"' zq-attribute="{{0}}{{a.b}}%s%(a)s{{{{7*7}}}}"""
MISSING = object()

NUMBERS = ["0", "-1", "-9999", "9999", str(2**31), "9" * 15, str(2**63), "9" * 5000]
NOT_NUMBERS = ["", " ", "abc", "1.5", "1e9", "NaN", "²", "٣", "-", "1:2", "a.b.c", "[[]]", "null"]
TEXTS = [
    MARKUP,
    "a\0b",
    "a\r\nSet-Cookie: b",
    "ß" * 200,
    "🎲" * 201,
    "x" * 200_001,
    "../..",
    "=1+1",
]
DICE = ["200D1000", "D1000*1000*1000*1000*1000", "1D6-1000", "-1D6", "1/0", "1/200D1000", "0D0"]
DATES = ["0001-01-01T00:00", "9999-12-31T23:59", "2031-02-30T25:00"]
REPEATED = [["1", "2"], ["", ""], ["abc", "-1", "abc"]]
HOSTILE = [MISSING, *NUMBERS, *NOT_NUMBERS, *TEXTS, *DICE, *DATES, *REPEATED]


def replaced(data, names, value):
    kept = {name: sent for name, sent in data.items() if name not in names}
    return kept if value is MISSING else kept | dict.fromkeys(names, value)


def spoiled(data, names, random, count):
    """Copies of a sound form: one with every field spoiled, then some with a single one."""
    if not names:
        return
    yield replaced(data, names[:40], random.choice(HOSTILE))
    pairs = [(name, value) for name in names for value in HOSTILE]
    for name, value in random.sample(pairs, min(count, len(pairs))):
        yield replaced(data, [name], value)


def extreme(field, random):
    """A value that the field accepts, but only just."""
    values = [choice.value for choice in field.choices]
    if field.kind == "multi":
        return random.sample(values, random.randint(0, min(len(values), 4)))
    if field.kind == "choice" or (values and random.random() < 0.7):
        return random.choice(values or [""])
    if field.kind == "int":
        usual = min(max(random.randint(0, 20), field.minimum), field.maximum)
        return random.choice([field.minimum, field.maximum, usual, usual, ""])
    if field.kind == "hidden":
        return field.initial
    choices = {"bool": ["", "1"], "dice": [*DICE[:3], "0", "1D6", "2D6", "3D6", ""]}
    return random.choice(choices.get(field.kind, [MARKUP, "ß" * 200, "1D6", "1/1D20", "-5", ""]))


def faults_in(reply):
    if reply.status >= 500:
        yield f"fails: {reply}"
    elif reply.is_page and has_markup(reply.text):
        yield f"lets markup through: {reply}"


def has_markup(html):
    return TAG in html or bool(re.search(r'<[^<>]* zq-attribute="', html))
