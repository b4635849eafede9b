"""The recogniser learned from old books and from numbers that were spelled out by rule, and may write as they do."""

import re
from collections.abc import Callable

_RULES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"\s+": " ",
    r"(?i)(?<!-)\bto-(day|night|morrow)\b|\bper cent\b": lambda found: re.sub("[- ]", "", found[0]),
    r"(?i)\b([ap])\.? m\b": lambda found: f"{found[1].lower()}m",
    r"\b(twent|thirt|fort|fift|sixt|sevent|eight|ninet)y[' ]s\b": r"\1ies",
    r"\b[A-Z]\.(?: [A-Z]\.)+": lambda found: re.sub("[. ]", "", found[0]),  # "B. B. C."
    r"([.,])\1+": r"\1",
}


def respelled(text: str) -> str:
    for pattern, spelling in _RULES.items():
        text = re.sub(pattern, spelling, text)
    return text.strip()
