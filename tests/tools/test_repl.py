import json
import stat

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from test_commands import ON, READY, slu

from slu_sdk import Parser, SluError
from slu_tools.repl import repl
from slu_tools.repl.screen import Screen, history
from slu_tools.repl.session import Session


@pytest.fixture
def home(tmp_path):
    (tmp_path / "my home.yaml").write_text("lists: {room: [kitchen]}\nintents:\n  cosy:\n    sentences: ['{room}']\n")
    return tmp_path / "my home.yaml"


def typing(keys, tmp_path, monkeypatch, assistant=None):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        keyboard.send_text(f"{keys}\x04")
        Screen(Session(Parser(), assistant=assistant)).run("the demo")


def test_piped_input_holds_a_dialog():
    result = slu("repl", stdin=f"{ON}\n\nturn them off\n:json\n:reset\nturn them off\n:quit\n{ON}\n")
    first, second, third = result.stdout.splitlines()
    assert (first, second) == (READY, 'ready lights_off(room="kitchen")')
    assert not json.loads(third)["ready"]
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [(":rest", "Did you mean ':reset'"), (":action Nope", "This model knows: "), (":teach", "--assistant FILE")],
)
def test_a_slip_does_not_end_the_session(line, message):
    result = slu("repl", stdin=f"{line}\n{ON}\n")
    assert message in result.stderr
    assert (result.exit_code, result.stdout) == (1, f"{READY}\n")


def test_closed_input_gets_a_message(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(SluError, match="standard input: is closed"):
        repl.main([], standalone_mode=False)


def test_an_action_holds_for_one_turn(monkeypatch):
    given, session = [], Session(Parser())
    monkeypatch.setattr(
        "slu_sdk.dialog.dialog.Dialog.parse", lambda self, text, system_action: given.append(system_action)
    )
    session.command(f":action {session.parser.schema.actions[0]}")
    session.hear(ON)
    session.hear(ON)
    assert given == [[session.parser.schema.actions[0]], []]


def test_teach_from_a_pipe(home):
    result = slu("repl", stdin=f'make the kitchen cosy\n:teach "{home}" cosy\n:teach cosy warm it up\n')
    assert result.exit_code == 0
    assert home.read_text().endswith("    examples:\n      - make the [kitchen](room) cosy\n      - warm it up\n")


def test_teach_asks_in_a_terminal(home, tmp_path, monkeypatch):
    typing("make the kitchen cosy\r:teach\r\x15cosy\r now\r", tmp_path, monkeypatch, home)
    assert home.read_text().endswith("- make the [kitchen](room) cosy now\n")


def test_slots_light_up_while_typing():
    pieces = Screen(Session(Parser())).lex_document(Document(ON))(0)
    assert "".join(text for _, text in pieces) == ON
    assert [text for style, text in pieces if style] == ["kitchen"]


def test_the_screen_shows_what_was_carried_and_keeps_text_as_text(tmp_path, monkeypatch, capsys):
    typing(f"{ON}\rturn them off\r[/red] :smile: \x1b[200~\x1b]0;x\x07\x1b[201~\r", tmp_path, monkeypatch)
    shown = capsys.readouterr().out
    assert "room  kitchen  carried" in shown
    assert r"[/red] :smile: \x1b]0;x\x07" in shown
    assert "turn them off" in list(history().load_history_strings())
    assert stat.S_IMODE((tmp_path / "slu/history").stat().st_mode) == 0o600


def test_history_is_optional(tmp_path, monkeypatch):
    (tmp_path / "slu").write_text("a file is in the way")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    kept = history()
    kept.append_string(ON)
    assert kept.get_strings() == [ON]
