"""The whole path, on small assistants. The starting weights ship, and a stand-in serves for a hub's encoder."""

import json
import signal
from itertools import islice

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from slu_data import sources
from slu_data.compile.drafts import Sample, Value
from slu_export import onnx_graph, verification, writer
from slu_sdk import Parser, SluError
from slu_sdk.model.prediction import Prediction
from slu_tools.cli import main
from slu_train.curriculum.mix import AUTHORED, AUTHORED_TINY, CORPUS
from slu_train.curriculum.negatives import Negatives
from slu_train.curriculum.stream import Curriculum
from slu_train.curriculum.wording import Wording
from slu_train.options import Options
from slu_train.recipes.streaming import StreamingRecipe
from slu_train.run import Run
from slu_train.trainer import Trainer

THINGS = ("gate", "window", "car", "jar", "oven", "tent")
ASSISTANT = """
lists:
  room: [kitchen, study, attic]
intents:
  lights_on:
    sentences: ["(turn|switch) on the {room} lights", "{room} lights [on]"]
  lights_off:
    sentences: ["(turn|switch) off the {room} lights", "{room} lights [off]"]
  start_timer:
    slots: {duration: {type: duration, ask: "How long?"}}
    examples: ["start a timer for [ten minutes](duration)"]
"""


def slu(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture(scope="module")
def assistant(tmp_path_factory):
    path = tmp_path_factory.mktemp("my assistant") / "assistant.yaml"
    path.write_text(ASSISTANT)
    return path


@pytest.fixture(scope="module")
def trained(assistant):
    told = slu("train", assistant, "-o", assistant.with_name("run"), "--steps", 250)
    assert told.exit_code == 0
    return assistant.with_name("run"), told.output


def test_the_build_names_a_shared_sentence(trained):
    assert 'share the sentence "{room} lights"' in trained[1]
    assert "lights_on (" in trained[1] and "assistant.yaml:" in trained[1]


@pytest.mark.parametrize("flags", [[], ["--int8"], ["--int8", "--format", "tflite"]])
def test_an_exported_run_parses(trained, tmp_path, flags):
    told = slu("export", trained[0], "-o", tmp_path / "home.slu", *flags)
    assert "MB" in told.output and "agrees with PyTorch" in told.output
    parser = Parser(tmp_path / "home.slu")
    result = parser.parse("Could you kill the lights in the attic?")  # no template has it
    assert (result.intent, result.values) == ("lights_off", {"room": "attic"})
    assert parser.parse("study lights").commands == []
    # The most words and the most pieces that an utterance can have.
    assert Parser(tmp_path / "home.slu", threshold=0).parse("xqzvwk " * 250).intent is not None


def test_a_bundle_that_disagrees_replaces_nothing(trained, tmp_path, monkeypatch):
    run, other, path = Run.load(trained[0]), Run.load(trained[0]), tmp_path / "home.slu"
    torch.nn.init.normal_(other.network.parse.intent.weight)
    wrong = {len(graph.outputs) + len(graph.inputs): graph for graph in other.network.graphs().values()}
    monkeypatch.setattr(
        writer, "converter", lambda _: lambda g, int8: onnx_graph.convert(wrong[len(g.outputs) + len(g.inputs)], int8)
    )
    path.write_bytes(b"the old bundle")
    with pytest.raises(SluError, match="not written"):
        writer.export(run, path, "onnx", True, print)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"the old bundle"]


def test_a_corpus_builds_without_a_development_split(encoder, tmp_path):
    for name, text in {
        "seq.in": "lights on in study\nlights off\n",
        "seq.out": "O O O B-room\nO O\n",
        "label": "on\noff\n",
    }.items():
        (tmp_path / name).write_text(text)
    told = slu("build", tmp_path, "-o", tmp_path / "x.slu", "--encoder", encoder, "--model", "tiny", "--steps", 60)
    assert "2 of 2 examples parse as written" in told.output


@pytest.mark.parametrize("model", ["kvmn", "rcnn"])
def test_a_published_model_learns_an_assistant(model, assistant, encoder, tmp_path):
    slu("build", assistant, "-o", tmp_path / "x.slu", "--encoder", encoder, "--model", model, "--steps", 300)
    result = Parser(tmp_path / "x.slu").parse("could you turn the attic lights off")  # no template has it
    assert (result.intent, result.values) == ("lights_off", {"room": "attic"})


def test_a_seed_fixes_the_weights(assistant, encoder):
    def weights(seed):
        return (
            Trainer(sources.read(assistant), Options("tiny", seed, str(encoder), 3)).train().network.parse.intent.weight
        )

    assert torch.equal(weights(1), weights(1))
    assert not torch.equal(weights(1), weights(2))


def test_ctrl_c_leaves_a_usable_run(assistant, encoder, tmp_path):
    trainer = Trainer(sources.read(assistant), Options("tiny", encoder=str(encoder), steps=10**6))
    trainer.train(lambda steps: signal.raise_signal(signal.SIGINT)).save(tmp_path / "run")
    assert trainer.interrupted
    assert slu("export", tmp_path / "run", "-o", tmp_path / "x.slu").exit_code == 0


@pytest.mark.parametrize("name", ["demo", "coffee", "workshop"])
def test_every_kind_of_sample_is_well_formed(name, encoder, request):
    source = sources.read(request.config.rootpath / "examples" / f"{name}.yaml")
    recipe = StreamingRecipe(source, Options("tiny", encoder=str(encoder)), print)
    schema = recipe.run.schema
    for sample in islice(recipe._curriculum, 8000):
        assert all(0 < start < len(sample.words) for start in sample.starts)
        for slot, first, end in sample.spans or ():
            assert 0 <= first < end <= len(sample.words)
            assert (
                not 0 <= sample.label < len(schema.variants)
                or schema.slots[slot] in schema.variants[sample.label].slots
            )


def test_free_text_without_examples_is_taught_both_short_and_long(encoder, tmp_path):
    (tmp_path / "a.yaml").write_text('intents: {start: {sentences: ["start a {name} timer"]}}')
    recipe = StreamingRecipe(sources.read(tmp_path / "a.yaml"), Options("tiny", encoder=str(encoder)), print)
    lengths = [end - first for _ in range(200) for _, first, end in recipe._curriculum.fresh(0).spans]
    assert sum(length <= 2 for length in lengths) > 60 and sum(length > 3 for length in lengths) > 30


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["build", "a.yaml", "-o", "x.slu", "--context", "slots"], "--context is for --model rcnn, not base"),
        (["build", "a.yaml", "-o", "x.slu", "--memory", "ungated"], "is for --model kvmn"),
        (["export", "nowhere", "-o", "x.slu"], "nowhere: not a run"),
        (["build", "a.yaml", "-o", "a.yaml"], "a.yaml: is the source itself"),
        (["build", "a.yaml", "-o", "a.yaml/x.slu"], "cannot be written"),
        (["build", "a.yaml", "-o", "x.slu", "--encoder", "."], "needs config.json"),
    ],
)
def test_bad_input_is_one_line(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.yaml").write_text(ASSISTANT)
    told = slu(*arguments)
    assert told.exit_code == 1 and message in told.output.splitlines()[-1]
    assert (tmp_path / "a.yaml").read_text() == ASSISTANT


def test_the_mix_names_only_what_the_curriculum_makes():
    for mix in (AUTHORED, AUTHORED_TINY, CORPUS):
        for names, maker in ((mix.kinds, Curriculum), (mix.variations, Wording), (mix.twists, Negatives)):
            assert all(hasattr(maker, f"_{name}") for name in names)


def test_nothing_to_refuse_is_one_of_the_authors_commands(assistant):
    recipe = StreamingRecipe(sources.read(assistant), Options("tiny"), print)
    commands = {tuple(sample.words) for sample in recipe._curriculum.typical}
    refused = [s for s in islice(recipe._curriculum, 6000) if s.label == recipe.run.schema.none]
    assert len(refused) > 1000 and commands.isdisjoint(tuple(sample.words) for sample in refused)


def test_a_text_slot_is_taught_in_anothers_place_but_not_after_its_preposition(tmp_path):
    (tmp_path / "a.yaml").write_text(
        """intents:
          haul:
            slots: {cargo: text, origin: text, goal: text, note: {type: text, dictated: true}}
            examples: ["haul [hay](cargo)", "go from [Hull](origin) to [York](goal) saying [mind the gate](note)"]"""
    )
    wording = StreamingRecipe(sources.read(tmp_path / "a.yaml"), Options("tiny"), print)._curriculum._wording

    def slots_after(word, slot):
        drafts = [wording._with_a_kindred_slot([word, Value(slot)], 0) for _ in range(50)]
        return {draft[1].slot for draft in drafts if draft}

    assert slots_after("haul", "cargo") == {"origin", "goal"}
    assert slots_after("from", "origin") == slots_after("saying", "note") == set()


def test_groups_and_a_schedule_in_two_pieces_are_taught(encoder, tmp_path):
    (tmp_path / "a.yaml").write_text(
        """intents:
          feed: {slots: {n: number}, groups: {lots: [n, pen]}, examples: ["feed [two](n) [goats](pen)"]}
          mist: {slots: {time: schedule}, sentences: ["mist the ferns at {time}"]}"""
    )
    recipe = StreamingRecipe(sources.read(tmp_path / "a.yaml"), Options("tiny", encoder=str(encoder)), print)
    taught = {
        tuple(recipe.run.schema.slots[span.slot] for span in s.spans or ())
        for s in islice(recipe._curriculum, 1500)
        if s.label >= 0
    }
    assert {("n", "pen", "n", "pen"), ("time", "time")} <= taught


def test_folds_train_on_some_rows_and_score_the_others(tmp_path):
    rows = [f"{verb} the {thing},{intent}" for verb, intent in (("open", "open"), ("wash", "wash")) for thing in THINGS]
    (tmp_path / "rows.csv").write_text("\n".join(["text,intent", *rows]))
    told = slu(
        "eval", tmp_path / "rows.csv", "--folds", 2, "--train-model", "tiny", "--steps", 40, "--threshold", 0, "--json"
    )
    scores = json.loads(told.stdout)
    assert scores["utterances"] == len(rows) and scores["intent_accuracy"] > 0.8


def test_calibration_cools_a_network_that_is_sure_and_often_wrong(trained):
    run = Run.load(trained[0])
    run.natural, tags = True, np.zeros((1, run.schema.tags), np.float32)

    def temperature(wrong):
        sure = Prediction(run.decoder(), 6 * np.eye(run.schema.classes, dtype=np.float32)[0], tags)
        return verification._temperature(run, {Sample(["x"], None, int(at < wrong)): sure for at in range(200)})

    assert temperature(wrong=0) < 1 < 1.8 < temperature(wrong=50)
