"""Making starting weights, from the model-written text and a stand-in encoder."""

import json
from itertools import islice
from random import Random

import pytest
from click.testing import CliRunner

from slu_data.compile.drafts import Value, spoken
from slu_sdk.text.table import Act
from slu_train import pretrained
from slu_train.pretraining import corpora
from slu_train.pretraining.__main__ import main, make
from slu_train.pretraining.frames import Frames
from slu_train.pretraining.rows import written
from slu_train.pretraining.stream import Stream


def test_a_missing_corpus_is_one_line(tmp_path):
    told = CliRunner().invoke(main, [str(tmp_path), "-o", str(tmp_path / "w.safetensors")])
    assert told.exit_code == 1 and "topv2: this corpus is missing" in told.output and told.output.count("\n") == 1


def test_a_parse_gives_its_outer_slots(tmp_path):
    parse = "[IN:GET_TIDE Is [SL:PLACE [IN:GET_PLACE [SL:CONTACT Bo ] 's bay ] ] low [SL:DATE_TIME at 6 ] ? ]"
    (tmp_path / "sea_train.tsv").write_text(f"domain\tutterance\tsemantic_parse\nsea\tx\t{parse}\n")
    (row,) = corpora._topv2(tmp_path)
    assert row.draft == ["is", Value("place", ("bo's", "bay")), "low", Value("when", ("at", "6"))]
    assert (row.intent, row.act) == ("get_tide", Act.QUESTION)


def test_a_test_sentence_is_not_trained_on(tmp_path, monkeypatch):
    monkeypatch.setattr(corpora, "_READERS", {})
    monkeypatch.setattr(corpora, "_BENCHMARKS", ())
    (tmp_path / "meetings").mkdir()
    words = spoken(corpora.read(tmp_path, [])["home/"][0].draft)
    (cases := tmp_path / "cases.jsonl").write_text(json.dumps({"turns": [" ".join(words).title() + "!"]}))
    assert all(spoken(row.draft) != words for rows in corpora.read(tmp_path, [cases]).values() for row in rows)


@pytest.mark.parametrize("act", list(Act))
def test_a_frame_keeps_the_commands_thing_and_leaves_no_blank(act):
    frames = Frames(Random(0))
    drafts = [frames.framed(["shut", "the", Value("which", ("aft",)), "hatch"], act) for _ in range(300)]
    assert sum(Value("which", ("aft",)) in draft for draft in drafts) > 270
    assert not any({"did", "done", "thing"} <= set(draft) or "<" in str(draft) for draft in drafts)


def test_the_stream_teaches_every_act_and_where_a_command_starts():
    rows = [row for _, row in islice(Stream(written("trades", Random(0)), Random(0)), 2000)]
    assert {row.act for row in rows} == {None, *Act}
    assert any(row.starts for row in rows) and all(0 < at < len(row.draft) for row in rows for at in row.starts)


def test_a_written_domain_is_a_corpus_whose_other_requests_are_none_of_its_intents(tmp_path, monkeypatch):
    monkeypatch.setattr("slu_train.pretraining.rows.TEXT", tmp_path)
    lines = ["## mill.grind order", "grind [rye](food)", "~ no flour left", "## mill.other order", "paint the mill"]
    (tmp_path / "x.txt").write_text("\n".join([*lines, "## mill.- report", "it ground all day"]))
    assert [(row.intent, row.act) for row in written("x", Random(0))["x/mill"][::6]] == [
        ("grind", Act.ORDER),
        ("grind", None),
        ("none", Act.ORDER),
        (None, Act.REPORT),
    ]


def test_a_finished_run_is_not_trained_again_and_its_weights_start_a_build(encoder, tmp_path, capsys):
    rows = {"machines/": written("machines", Random(0))["machines/"][:300]}
    for output in ("first", "again"):
        make(rows, pretrained.published(str(encoder)), tmp_path, tmp_path / output, 4e-6)
    assert capsys.readouterr().out.count("teacher: step") == 1
    first, again = (pretrained.load(str(tmp_path / name), "en", "").general for name in ("first", "again"))
    assert "heads.acts.weight" in first and all(again[name].equal(x) for name, x in first.items())
