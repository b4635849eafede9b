"""The text that ships for each language: its word table, sentences that mean "none of these", and made-up names."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from slu_data.assistant import Assistant
from slu_data.assistant_file import shapes
from slu_data.reading import suggest
from slu_data.template_syntax import TemplateError
from slu_data.templates import Templates
from slu_sdk import locales
from slu_sdk.errors import SourceError
from slu_sdk.text.table import WordTable, shipped
from slu_sdk.text.words import keys

FOLDER = Path(__file__).parents[1] / "languages"
# The keys whose words training puts around a command.
_AROUND = ("politely", "asides", "hesitations", "following", "answering", "correcting", "synonyms", "opposites")
_TEMPLATES = (  # the keys that `Material.say` draws from
    *("politely", "asides", "hesitations", "negating", "cancelling", "excepting", "correcting", "joining", "pointing"),
    *("following", "answering", "talking", "wondering", "reporting", "recalling", "postponing", "narrating"),
    *("combining", "naming"),
)
# Without these, a command that was taken back could run.
_NEEDED = ("negations", "exceptions", "cancels", "corrections", "joiners", "yes", "no")

Words = tuple[str, ...]


def word_table(assistant: Assistant) -> dict[str, Any]:
    """The language's table, with the author's entries added."""
    english: dict[str, Any] = _shipped("en") | {"prompts": {}}
    table = {key: type(value)() for key, value in english.items()} | _shipped(locales.split(assistant.language)[0])
    for key, given in assistant.words.items():
        if key not in english:
            raise SourceError(f"'words' has no key {key!r}. {suggest(key, english, 'See docs/languages.md.')}")
        if isinstance(english[key], bool):
            table[key] = shapes.truth(given, repr(key), "'words'", default=False)
        elif not _same_shape(given, english[key]):
            raise SourceError(f"'words': {key!r} has the wrong shape. See docs/languages.md for an example.")
        else:
            table[key] = table[key] | dict(given) if key == "prompts" else [*table[key], *given]
    _check_templates(assistant)
    if missing := [key for key in _NEEDED if not table[key]]:
        have = ", ".join(shipped_languages())
        raise SourceError(
            f"There is no word table for the language {assistant.language!r} (there is for {have}), so a negated "
            f"command could not be refused. Give one under 'words' in the assistant file, with {', '.join(missing)}; "
            "see docs/languages.md."
        )
    return table


def _check_templates(assistant: Assistant) -> None:
    """Training would meet a faulty one only when it happened to draw it."""
    templates = Templates(assistant.rules)
    for key in _TEMPLATES:
        try:
            for template in assistant.words.get(key, ()):
                templates.count(template)
        except TemplateError as error:
            raise SourceError(f"'words': in {key!r}, {error}") from error


def for_device(table: Mapping[str, Any]) -> WordTable:
    around = [table[key] for key in (*_AROUND, "articles", "prepositions", "particles")]
    return WordTable.from_dict({**table, "familiar": keys(" ".join(_flat(around)))}, "")


def _flat(nested: Any) -> list[str]:
    return [nested] if isinstance(nested, str) else [text for item in nested for text in _flat(item)]


@cache
def lines(language: str, name: str) -> list[Words]:
    """A shipped list. English stands in for one that a language lacks, since its encoder reads both."""
    own = FOLDER / locales.split(language)[0] / f"{name}.txt"
    text = (own if own.exists() else FOLDER / "en" / f"{name}.txt").read_text(encoding="utf-8")
    return [words for line in text.splitlines() if not line.startswith("#") and (words := keys(line))]


class Kind(NamedTuple):
    names: list[str]  # words that a slot for such values may have in its name
    values: list[Words]


@cache
def kinds() -> list[Kind]:
    """English values by what they are: artists, cities, dishes."""
    _, *sections = (FOLDER / "en" / "values.txt").read_text(encoding="utf-8").split("\n## ")
    found = []
    for section in sections:
        heading, _, body = section.partition("\n")
        found.append(Kind(heading.split(), [words for text in re.split("[,\n]", body) if (words := keys(text))]))
    return found


def shipped_languages() -> list[str]:
    return sorted(file.parent.name for file in FOLDER.glob("*/words.toml"))


def is_english(language: str) -> bool:
    return locales.split(language)[0] == "en"


def _shipped(code: str) -> dict[str, Any]:
    """The device's keys, and those that only the build uses."""
    path = FOLDER / code / "words.toml"
    return shipped(code) | (tomllib.loads(path.read_text(encoding="utf-8")) if code.isalpha() and path.exists() else {})


def _same_shape(given: Any, model: Any) -> bool:
    if isinstance(model, dict):
        return isinstance(given, Mapping) and all(isinstance(text, str) for text in given.values())
    if isinstance(model, list):
        return isinstance(given, list) and all(_same_shape(item, model[0]) for item in given)
    return isinstance(given, str)
