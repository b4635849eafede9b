"""`slu check`."""

import subprocess
import sys

import pytest
from test_commands import slu

SOUND = """\
lists: {blind: [north, south]}
intents:
  raise:
    sentences: ["{blind} blind up"]
  tilt:
    slots: {angle: {type: number, max: 90}}
    examples:
      - tilt to [forty](angle)
"""


def check(tmp_path, text):
    (tmp_path / "blinds.yaml").write_text(text)
    return slu("check", tmp_path / "blinds.yaml")


def test_a_sound_source(tmp_path):
    result = check(tmp_path, SOUND)
    assert (result.exit_code, result.stderr) == (0, "")
    assert "2 intents, 1 example, 1 template, 2 list values. It can be built, with no warnings." in result.stdout


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ("  lower: {sentences: ['{blind} blind (up|down)']}", 'share the sentence "{blind} blind up"'),
        ("      - tilt it [a bit](angle)", "blinds.yaml:9: 'a bit' gives slot 'angle' no value"),
        ("      - tilt by [120](angle)", "blinds.yaml:9: '120' gives slot 'angle' no value"),
        ("  lower: {examples: ['[east](blind) down', '[Norths](blind) shut']}", "Add it to the list 'blind'"),
        ("out_of_scope: [Tilt to forty!]", "tilt has the sentence 'Tilt to forty!', and so has out_of_scope"),
        ("  lower: {sentences: ['{blnd} down']}", "Did you mean 'blind'"),
    ],
)
def test_a_warning(tmp_path, more, warning):
    result = check(tmp_path, SOUND + more)
    assert warning in result.stderr
    assert result.exit_code == 0 and "with 1 warning." in result.stdout


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ("      - tilt to [ten", "blinds.yaml:9"),
        ("      - " + "tilt " * 300, "blinds.yaml:9: an example has more than"),
        ("words: {filers: [um]}", "Did you mean 'fillers'"),
        ("words: {politely: ['(kindly {x}']}", "in 'politely', the template '(kindly {x}' has unbalanced brackets"),
        ("words: {asides: ['<sigh> {x}']}", "in 'asides', the rule 'sigh' is not defined"),
        ("words: {compounds: ture}", "'compounds' is 'ture'. Write true or false"),
    ],
)
def test_what_a_build_would_refuse(tmp_path, more, error):
    result = check(tmp_path, SOUND + more)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert error in result.stderr


def test_a_guess_is_told_but_is_no_warning(tmp_path):
    result = check(tmp_path, SOUND + "  say: {slots: {message: text}, sentences: ['say {message}']}")
    assert "dictated: false" in result.stdout and "no warnings" in result.stdout


def test_it_loads_neither_torch_nor_a_runtime(tmp_path):
    (tmp_path / "blinds.yaml").write_text(SOUND)
    script = "import sys; sys.modules.update(torch=None, onnxruntime=None); from slu_tools.cli import main; main()"
    assert subprocess.run([sys.executable, "-c", script, "check", tmp_path / "blinds.yaml"]).returncode == 0


def test_a_corpus_row_that_is_too_long_is_found(tmp_path):
    rows = ["go", "go on", "go " * 300]
    (tmp_path / "seq.in").write_text("\n".join(rows))
    (tmp_path / "seq.out").write_text("\n".join("O " * len(row.split()) for row in rows))
    (tmp_path / "label").write_text("start\n" * len(rows))
    result = slu("check", tmp_path)
    assert result.exit_code == 1 and "seq.in:3: an example has more than" in result.stderr
