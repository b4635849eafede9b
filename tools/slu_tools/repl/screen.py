"""The REPL in a terminal: slots light up and the intent changes while you type."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from prompt_toolkit import PromptSession, prompt
from prompt_toolkit.application import get_app
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.styles import Style
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from slu_sdk import Result, Slot, SluError
from slu_sdk.schema import Variant
from slu_tools.lines import reason
from slu_tools.repl.session import COMMANDS, Session
from slu_tools.terminal import printable

_PROMPT = "> "
_COLOURS = ("cyan", "magenta", "yellow", "blue", "green")  # the terminal's own, so that they suit its theme
_STATUS = {"ready": "green", "several": "green", "missing": "yellow", "unresolved": "yellow", "confirm": "yellow"}


class Screen(Lexer):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._typed = Result("", "partial")

    def run(self, name: str) -> None:
        reader: PromptSession[str] = PromptSession(
            [("bold", _PROMPT)],
            lexer=self,
            bottom_toolbar=self._toolbar,
            history=history(),
            completer=WordCompleter(list(COMMANDS), sentence=True),
            complete_while_typing=False,
            erase_when_done=True,  # the line is printed again, with its final slots
            style=Style.from_dict({"bottom-toolbar": "noreverse"}),
        )
        self._console.print(printable(f"Talking to {name}. Type a command, :help, or Ctrl-D to leave."), style="dim")
        with suppress(EOFError):
            while True:
                try:
                    self._answer(" ".join(reader.prompt().split()))
                except SluError as error:
                    self._console.print(printable(str(error)), style="red")
                except KeyboardInterrupt:  # drops the line, or a :teach half done
                    continue

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        def line(number: int) -> StyleAndTextTuples:
            if document.line_count > 1:  # pasted: it is parsed as one line, on Enter
                return [("", document.lines[number])]
            pieces = self._pieces(document.text, self._partial(document.text))
            return [(colour and f"bold underline ansi{colour}", text) for text, colour in pieces]

        return line

    def _partial(self, text: str) -> Result:
        if text != self._typed.text:
            is_speech = text.strip() and not text.lstrip().startswith(":")
            self._typed = self._session.partial(text) if is_speech else Result(text, "partial")
        return self._typed

    def _toolbar(self) -> StyleAndTextTuples:
        result = self._partial(get_app().current_buffer.text)
        if result.intent is None:
            return [("ansibrightblack", "  ".join(COMMANDS))]
        bar: StyleAndTextTuples = [("bold", printable(result.intent)), ("", f" {result.confidence:.0%}")]
        for slot in result.slots:
            bar.append((f"ansi{self._colour(result, slot)}", printable(f"  {slot.name}={_value(slot)}")))
        return bar

    def _answer(self, line: str) -> None:
        if line.startswith(":"):
            self._console.print(Text.assemble((_PROMPT, "bold"), printable(line)))
            for reply in self._session.command(line, _ask):
                self._console.print(printable(reply))
        elif line:
            started = time.perf_counter()
            result = self._session.hear(line)
            self._show(result, time.perf_counter() - started)

    def _show(self, result: Result, seconds: float) -> None:
        pieces = ((printable(text), colour and f"bold {colour}") for text, colour in self._pieces(result.text, result))
        self._console.print(Text.assemble((_PROMPT, "bold"), *pieces))
        if self._session.as_json:
            self._console.print_json(data=result.to_dict(), ensure_ascii=True)
            return
        self._console.print(Text.assemble("  ", _heading(result), (f"  {seconds * 1000:.1f} ms", "dim")))
        for part in result.parts:
            self._console.print(Text.assemble("    ", _heading(part)))
            self._values(part, 6)
        self._values(result, 4)
        if result.prompt:
            self._console.print(f"  {printable(result.prompt)}", style="italic yellow")

    def _values(self, result: Result, indent: int) -> None:
        table = Table.grid(padding=(0, 2))
        for _ in range(3):
            table.add_column(overflow="fold")
        for slot in result.slots:
            remarks = [text for text, holds in (("carried", slot.carried), ("unresolved", not slot.resolved)) if holds]
            table.add_row(
                Text(printable(slot.name), self._colour(result, slot)),
                Text(printable(_value(slot))),
                Text(", ".join(remarks) or f"{slot.confidence:.0%}", "dim" if slot.resolved else "red"),
            )
        for name, value in result.to_dict()["values"].items():
            if all(slot.name != name for slot in result.slots):
                kind = "group" if any(name in variant.groups for variant in self._variants(result)) else "fixed"
                table.add_row(Text(printable(name)), Text(printable(_plain(value))), Text(kind, "dim"))
        if table.rows:
            self._console.print(Padding.indent(table, indent))

    def _pieces(self, text: str, result: Result) -> Iterator[tuple[str, str]]:
        """The text in runs, each with its slot's colour or none."""
        at = 0
        heard = [(part, slot) for part in result.parts or [result] for slot in part.slots]
        for part, slot in heard:
            if slot.start is not None and slot.end is not None and slot.start >= at:
                yield text[at : slot.start], ""
                yield text[slot.start : slot.end], self._colour(part, slot)
                at = slot.end
        yield text[at:], ""

    def _colour(self, result: Result, slot: Slot) -> str:
        """By the slot's place in its intent, so that those of one command differ."""
        names = list(dict.fromkeys(name for variant in self._variants(result) for name in variant.slots))
        return _COLOURS[names.index(slot.name) % len(_COLOURS)]

    def _variants(self, result: Result) -> list[Variant]:
        return [variant for variant in self._session.parser.schema.variants if variant.intent == result.intent]


def _heading(result: Result) -> Text:
    colour = _STATUS.get(result.status, "red") if result.commands or result.prompt else "red"
    heading = Text.assemble((result.status, f"bold {colour}"), (f" {reason(result)}".rstrip(), colour))
    if result.intent:
        heading.append(f"  {printable(result.intent)}", "bold")
    elif result.status == "unknown" and result.ranking:
        name, chance = result.ranking[0]
        return heading.append(f"  closest: {printable(name)} {chance:.0%}", "dim")
    return heading.append(f"  {result.confidence:.0%}") if result.intent or result.parts else heading


def _value(slot: Slot) -> str:
    return str(slot.value) if isinstance(slot.value, timedelta) else _plain(slot.to_dict()["value"])


def _plain(value: object) -> str:
    if isinstance(value, dict):  # a period or a schedule
        return ", ".join(f"{key} {part}" for key, part in value.items() if part is not None)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _ask(question: str, suggestion: str, choices: dict[str, str]) -> str:
    completer = WordCompleter(list(choices), meta_dict=choices, sentence=True, match_middle=True)
    try:
        return prompt(question, default=suggestion, completer=completer if choices else None)
    except EOFError:
        raise KeyboardInterrupt from None  # Ctrl-D leaves the question, not the REPL


class _History(FileHistory):
    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):  # a full disk must not end the session
            super().store_string(string)


def history() -> History:
    """What people say to an assistant is private, so only they may read the file. Without one, it is not kept."""
    try:
        file = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state", "slu", "history")
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.touch(0o600)
        file.chmod(0o600)
    except (OSError, RuntimeError):  # RuntimeError: there is no home folder
        return InMemoryHistory()
    return _History(file)
