"""The REPL's dialog and its : commands, whatever shows them."""

import re
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from slu_data.reading import quote, suggest
from slu_sdk import Parser, Result, SluError, Stream
from slu_sdk.dialog import TIMEOUT
from slu_sdk.text.words import keys
from slu_tools.lines import one_line

COMMANDS = {
    ":help": "Show this list.",
    ":why": "Explain the last result.",
    ":teach": "[FILE] [INTENT [SENTENCE]]  Add the last utterance to the assistant.",
    ":test": "[FILE] [INTENT [VALUES]]  Save the last turns as a case for slu test.",
    ":reset": "Forget the dialog so far.",
    ":action": "[NAME ...]  What the system did before the next turn. Alone, lists them.",
    ":json": "Show results as JSON, or stop doing so.",
    ":quit": "Leave, as Ctrl-D does.",
}
# A path is told from an intent by its quotes, its ending or a slash.
_FILE = re.compile(r"""(?:"([^"]+)"|'([^']+)'|(\S+\.(?:ya?ml|jsonl?)|[.~]*/\S*|\S+/))(?:\s+|$)""", re.IGNORECASE)
_KEPT = 20  # turns that a case may need

Ask = Callable[[str, str, dict[str, str]], str]  # answers a question, given a suggestion and the described choices


class Session:
    def __init__(self, parser: Parser, assistant: Path | None = None, cases: Path = Path("cases.jsonl")) -> None:
        self.parser, self.as_json = parser, False
        self._dialog, self._assistant, self._cases = parser.dialog(), assistant, cases
        self._actions: list[str] = []
        self._stream: Stream | None = None
        self._heard: list[Result] = []  # the turns of the last conversation
        self._heard_at = 0.0
        self._before = self._dialog.to_dict()  # as it was before the last turn

    def partial(self, text: str) -> Result:
        """What is being typed. It leaves the dialog as it is."""
        self._stream = self._stream or self._dialog.stream(system_action=self._actions)
        return self._stream.update(text)

    def hear(self, text: str) -> Result:
        # Not the stream's `finish`: its clock stopped at the first key, and the time shown is that of a whole parse.
        self._before = self._dialog.to_dict()
        result = self._dialog.parse(text, system_action=self._actions)
        earlier = self._heard[-_KEPT:] if self._remembers() else []
        self._heard, self._heard_at = [*earlier, result], time.time()
        self._actions, self._stream = [], None
        return result

    def command(self, line: str, ask: Ask | None = None) -> list[str]:
        """Carry out a : command, and return its reply. `:quit` raises EOFError."""
        name, arguments = _word_and_rest(line)
        self._stream = None
        match name:
            case ":help":
                return [f"{name:8}{text}" for name, text in COMMANDS.items()]
            case ":why":
                return list(_why(self._last("explain"), self.parser.threshold))
            case ":teach":
                return self._teach(arguments, ask)
            case ":test":
                return self._test(arguments)
            case ":reset":
                self._dialog.reset()
                self._actions, self._heard_at = [], 0.0
                return ["The dialog is forgotten."]
            case ":action":
                return self._act(arguments.split())
            case ":json":
                self.as_json = not self.as_json
                return [f"JSON is {'on' if self.as_json else 'off'}."]
            case ":quit":
                raise EOFError
        raise SluError(f"There is no command {quote(name)}. {suggest(name, COMMANDS, 'Type :help.')}")

    def _remembers(self) -> bool:
        return time.time() - self._heard_at <= TIMEOUT

    def _last(self, verb: str) -> Result:
        if not self._heard:
            raise SluError(f"There is nothing to {verb} yet. Say something first.")
        return self._heard[-1]

    def _act(self, actions: list[str]) -> list[str]:
        self._dialog.stream(system_action=actions)  # refuses a name that the model lacks
        self._actions = actions
        if actions:
            return [f"The next turn follows {', '.join(actions)}."]
        return [f"No action is set. This model knows: {', '.join(self.parser.schema.actions) or 'none'}."]

    def _test(self, arguments: str) -> list[str]:
        from slu_tools.repl.saving import save

        self._last("save")
        path, label = _file_and_rest(arguments)
        reply = save(path or self._cases, self.parser, self._heard, *_word_and_rest(label))
        self._cases = path or self._cases
        return [reply]

    def _teach(self, arguments: str, ask: Ask | None) -> list[str]:
        from slu_tools.repl.teaching import Teacher  # only now, because it needs YAML

        path, arguments = _file_and_rest(arguments)
        if (path := path or self._assistant) is None:
            raise SluError("Name the assistant file: type :teach FILE, or start with slu repl --assistant FILE.")
        teacher, self._assistant = Teacher(path), path
        target, sentence = _word_and_rest(arguments)
        if not sentence:
            last = self._last("teach")
            if not target and ask:
                target = ask("Intent (Tab lists them): ", last.intent or "", teacher.choices()).strip()
            if not target:
                raise SluError("Name the intent that was meant: type :teach INTENT.")
            sentence = teacher.suggestion(target, last)
            sentence = ask("Mark each slot as [words](slot): ", sentence, {}) if ask else sentence
        taught = teacher.teach(target, sentence)
        if (parser := taught.applied_to(self.parser)) is None:
            return [taught.reply, "This model was built without that intent or slot, so it needs `slu build`."]
        return [taught.reply, self._go_on_with(parser, taught.example.text)]

    def _go_on_with(self, parser: Parser, taught: str) -> str:
        """If the taught words are the last turn's, that turn is heard again, so that a follow-up has it to go on."""
        self.parser = parser
        if not self._remembers() or keys(taught) != keys(self._heard[-1].text):
            self._dialog = parser.dialog(state=self._dialog.to_dict())
            return f"Now: {one_line(parser.parse(taught), as_json=False)}"
        self._dialog = parser.dialog(state=self._before)
        return f"Now: {one_line(self.hear(self._heard.pop().text), as_json=False)}"


def _word_and_rest(text: str) -> tuple[str, str]:
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest


def _file_and_rest(arguments: str) -> tuple[Path | None, str]:
    if not (named := _FILE.match(arguments)):
        return None, arguments
    path = Path(named[1] or named[2] or named[3])
    if path.parts[:1] == ("~",):
        path = Path.home() / path.relative_to("~")
    return path, arguments[named.end() :]


def _why(result: Result, threshold: float) -> Iterator[str]:
    for part in result.parts or [result]:
        yield one_line(part, as_json=False)
        yield from (f"  {finding}: {quote(words)}" if words else f"  {finding}" for finding, words in part.evidence)
        if part.ranking:
            yield f"  ranking: {', '.join(f'{intent} {chance:.0%}' for intent, chance in part.ranking)}"
            yield f"  confidence: {part.confidence:.0%}, against a threshold of {threshold:.0%}"
