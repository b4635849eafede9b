"""One way in for every format."""

from pathlib import Path
from typing import Protocol

from slu_data import any_home, assistant_file, corpora, english, importers
from slu_data.assistant import Source
from slu_data.compile.language import is_english
from slu_data.importers.common import files_with
from slu_data.reading import YAML, language_code, quote
from slu_sdk.errors import SourceError


class Format(Protocol):
    """A module that reads one format."""

    NAME: str

    def recognises(self, path: Path) -> bool: ...

    def read(self, path: Path, language: str | None) -> Source: ...


# The assistant file is last: it takes any YAML, so that a misspelt key gets its own message.
_FORMATS: tuple[Format, ...] = (*corpora.FORMATS, *importers.FORMATS, assistant_file)


def read(path: Path, language: str | None = None, *, check_language: bool = True) -> Source:
    """Read a file or a folder. `language` chooses among a source's languages, or names that of one with none.

    The name `home-assistant`, if no file has it, is the built-in assistant for any home.
    A corpus may hold only development or test rows, and then has no lessons. A source that is read as English, and
    plainly is not, is refused; rows that are only to be scored need no `check_language`.
    """
    language = language and language_code(language, "--language")
    try:
        if path == Path("home-assistant") and not path.exists():
            return any_home.source(language)
        if not path.exists():
            raise SourceError(f"{path}: there is no such file or folder. Check the path.")
        if not (any(path.iterdir()) if path.is_dir() else path.stat().st_size):
            raise SourceError(f"{path}: is empty. Give an assistant file or a corpus.")
        reader = next((reader for reader in _FORMATS if reader.recognises(path)), None)
        if reader is None:
            known = "; ".join(reader.NAME for reader in _FORMATS)
            raise SourceError(f"{path}: is not in a known format. The formats are: {known}.")
        source = reader.read(path, language)
    except OSError as error:
        raise SourceError(f"{error.filename or path}: cannot be read: {error.strerror or error}.") from error
    if not (source.assistant.lessons or source.dev or source.test):
        raise SourceError(f"{path}: is empty: it holds no utterance with an intent. Add some.")
    if check_language and not language:
        _check_english(source, path, reader)
    return source


def _check_english(source: Source, path: Path, reader: Format) -> None:
    """Other tools write "en" into each new project, so only an assistant file's own `language` is beyond doubt."""
    if not is_english(source.assistant.language) or not (sentence := english.foreign_sentence(source.assistant)):
        return
    if reader is not assistant_file or not files_with(path, YAML, r"""^["']?language["']?\s*:[ \t]*\S"""):
        raise SourceError(
            f"{path}: would be read as English, but has sentences such as {quote(sentence)}. "
            "Give --language with its code, and correct any file that says 'en'. If it is English, give --language en."
        )
