"""Home Assistant's sentences: its repository, its package's JSON, and `custom_sentences` or other hassil files."""

import re
from pathlib import Path

from slu_data import yaml_file
from slu_data.assistant import Source
from slu_data.assistant_file import shapes
from slu_data.assistant_file.shapes import Fields
from slu_data.importers.common import Notes, files_with
from slu_data.importers.home_assistant import repository
from slu_data.importers.home_assistant.blocks import Blocks
from slu_data.importers.home_assistant.home import find_home, read_home
from slu_data.reading import YAML, language_code, quote, read_json, same_language
from slu_sdk.errors import SluError, SourceError
from slu_sdk.schema import Entry

NAME = "Home Assistant sentences (hassil YAML or JSON)"

# The sign of hassil's files: `data`, then a list whose first key is one of a block's, in YAML or in JSON.
_ANCHOR = r"\s*+(?:&\S++\s*+)?"
_KEYS = (
    r"sentences|slots|response|metadata|lists|expansion_rules|settings|require\w+|excludes_context|\w+_domains?"
    r"|example|speech_to_phrase|<<"
)
_BLOCK = rf"""\bdata["']?\s*+:{_ANCHOR}[-\[]{_ANCHOR}[\s{{"']*+({_KEYS})["']?\s*+:"""
_PART = r"(?s:\A(?!.*^intents:).*^(lists|expansion_rules|skip_words):)"  # a file that only serves the others


def recognises(path: Path) -> bool:
    return repository.root_of(path) is not None or bool(_files(path, _BLOCK))


def read(path: Path, language: str | None = None) -> Source:
    notes = Notes()
    top = path if path.is_dir() else path.parent
    if root := repository.root_of(path):
        language = _choose(repository.languages(root, path), language, path)
        homes = find_home([top, root])
        blocks = Blocks(language, read_home(homes or repository.test_files(root, language)), notes)
        repository.add(root, path, language, blocks)
        return blocks.source(path)

    # Home Assistant lays the custom sentences over its own, which are the JSON file.
    files = sorted(_files(path, f"{_BLOCK}|{_PART}"), key=lambda file: file.suffix.lower() != ".json")
    loaded = [(file, read_json(file) if file.suffix.lower() == ".json" else yaml_file.load(file)) for file in files]
    documents = [Fields(data, "the file", str(file)) for file, data in loaded]
    declared = [_language(file, document, notes) for file, document in zip(files, documents, strict=True)]
    language = _choose(sorted({each for each in declared if each}), language, path)
    # In a configuration folder, home.yaml may lie beside the sentences or at the top.
    nearby = [top, *(file.parent for file, its in zip(files, declared, strict=True) if its == language)]
    blocks = Blocks(language, read_home(find_home(nearby)), notes)
    for document, its in zip(documents, declared, strict=True):
        if its in (None, language):
            blocks.add_document(document)
        else:
            notes.add(document.place, f"the language {quote(its)} is left out. Choose it with --language.")
    return blocks.source(path)


def from_package(language: str, home: Path | dict[str, list[Entry]]) -> Source:
    """The sentences that Home Assistant ships, for a `home.yaml`, or for the lists `area`, `floor` and `name`."""
    try:
        import home_assistant_intents
    except ModuleNotFoundError as error:
        raise SluError("This needs Home Assistant's sentences. Run: pip install home-assistant-intents") from error
    place = "home-assistant-intents"
    language = _choose(home_assistant_intents.get_languages(), language, place)
    blocks = Blocks(language, home if isinstance(home, dict) else read_home([home]), Notes())
    blocks.add_document(Fields(home_assistant_intents.get_intents(language), "the package", place))
    return blocks.source(place)


def _files(path: Path, sign: str) -> list[Path]:
    if (path / "custom_sentences").is_dir():  # the rest of a configuration folder is not ours to read
        path /= "custom_sentences"
    return files_with(path, (*YAML, ".json"), sign)


def _language(file: Path, document: Fields, notes: Notes) -> str | None:
    """Home Assistant goes by the folder under `custom_sentences`, whatever the file says."""
    stated = shapes.optional_word(*document["language"])
    stated = stated and language_code(stated, document["language"][2])
    folders = (folder.name for folder in file.absolute().parents if folder.parent.name == "custom_sentences")
    if not re.fullmatch(r"[a-z]{2,3}(-\w+)?", folder := next(folders, "")):
        return stated
    if stated and not same_language(stated, folder):
        notes.add(document.place, f"its language is read as {quote(folder)}, after its folder, as Home Assistant does.")
    return folder


def _choose(languages: list[str], asked: str | None, place: Path | str) -> str:
    if not languages or (asked is None and len(languages) == 1):
        return asked or next(iter(languages), "en")
    wanted = asked or "en"
    if found := next((language for language in languages if same_language(language, wanted)), None):
        return found
    raise SourceError(f"{place}: has no sentences in {quote(wanted)}. Give --language one of: {', '.join(languages)}.")
