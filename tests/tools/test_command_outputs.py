"""No command costs its user a file, and `slu build --test` compares two bundles."""

import json

import pytest
from scripted import scripted
from test_commands import slu

from slu_tools.cases.comparison import Comparison

FILES = {
    "home/main.yaml": "intents: {stop: {examples: [stop]}}",
    "notes.txt": "mine",
    "index.html": "<!doctype html><p>mine",
    "logo.svg": '<svg width="1"/>',
    "cases.jsonl": '{"turns": ["stop"]}',
    "run/run.safetensors": "weights",
}


@pytest.mark.parametrize(
    "command",
    [
        "build home -o home/main.yaml",
        "build home -o home/new.yaml",
        "build home -o notes.txt",
        "build home -o cases.jsonl --test cases.jsonl",
        "train home -o home",
        "export run -o run/run.safetensors",
        "export run -o notes.txt",
        "eval home --report home/main.yaml",
        "eval home --report home/new.yaml",
        "eval home --report index.html",
        "heatmap -o logo.svg stop",
    ],
)
def test_a_users_file_needs_force(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    result = slu(*command.split())
    assert result.exit_code == 1 and "--force" in result.stderr
    assert {f.relative_to(tmp_path).as_posix(): f.read_text() for f in tmp_path.rglob("*") if f.is_file()} == FILES


def test_a_heat_map_replaces_an_earlier_one(tmp_path):
    assert [slu("heatmap", "-o", tmp_path / "map.svg", word).exit_code for word in ("lights", "timer")] == [0, 0]
    assert "timer" in (tmp_path / "map.svg").read_text()


def compared(tmp_path, monkeypatch, before, after):
    """Each word is a case that must switch the lights on."""
    cases = (json.dumps({"turns": [word], "intent": "lights_on"}) for word in ("shine", "glow", "beam"))
    (tmp_path / "cases.jsonl").write_text("\n".join(cases))
    if before:
        (tmp_path / "home.slu").touch()
    parsers, said = [scripted(*script) for script in (before, after) if script], []
    monkeypatch.setattr("slu_tools.cases.comparison.Parser", lambda path: parsers.pop(0))
    return Comparison([tmp_path / "cases.jsonl"], tmp_path / "home.slu").holds(said.append), "\n".join(said)


def test_a_build_names_only_what_has_begun_to_fail(tmp_path, monkeypatch):
    holds, said = compared(tmp_path, monkeypatch, ["lights_on: shine"], ["lights_on: glow"])
    assert not holds
    assert "shine" in said and "glow" not in said and "beam" not in said
    assert "Begun to fail: 1. Still failing: 1. Now right: 1." in said


def test_an_old_failure_counts_again_only_as_a_wrong_action(tmp_path, monkeypatch):
    assert compared(tmp_path, monkeypatch, ["lights_on: shine"], ["lights_on: shine"])[0]
    assert not compared(tmp_path, monkeypatch, ["lights_on: shine"], ["lights_on: shine", "lights_off: glow"])[0]


def test_a_first_build_names_every_failure(tmp_path, monkeypatch):
    holds, said = compared(tmp_path, monkeypatch, [], ["lights_on: shine"])
    assert not holds and "glow" in said and "beam" in said


def test_bad_cases_are_named_before_training(tmp_path, monkeypatch):
    monkeypatch.setattr("slu_tools.building.fit", None)
    (tmp_path / "home.yaml").write_text(FILES["home/main.yaml"])
    result = slu("build", tmp_path / "home.yaml", "-o", tmp_path / "x.slu", "--test", tmp_path / "none.jsonl")
    assert "none.jsonl: cannot be read" in result.stderr


def test_the_built_in_source_trains_into_a_folder_that_exists(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("slu_tools.building._read", lambda path, language: None)
    monkeypatch.setattr("slu_tools.building.fit_into", lambda folder, source, **options: False)
    (tmp_path / "run").mkdir()
    assert slu("train", "home-assistant", "-o", "run").stdout.startswith("Wrote run.")
