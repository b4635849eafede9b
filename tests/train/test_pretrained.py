"""Our encoder and our cutting of words, against the references that the weights were made with."""

import json
from random import Random

import pytest
import torch
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, models, pre_tokenizers

from slu_data import assistant_file
from slu_sdk import SluError
from slu_sdk.text.vocabulary import PIECES_A_WORD, SPECIAL, Vocabulary
from slu_sdk.text.words import keys
from slu_train import pretrained, weights
from slu_train.options import Options
from slu_train.trainer import Trainer


def cut(vocabulary, word):
    return [vocabulary.pieces[piece] for piece in vocabulary.ids(word)[1:] if piece]


def test_english_is_cut_as_by_wordpiece():
    vocabulary = pretrained.load(None, "en", "").vocabulary
    reference = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(vocabulary.pieces)}))
    reference.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    compiled = reference.compile()
    for word in keys("unmute the dehumidifier don't 6:45 1,200 bandsaw cappuccinos kubernetes o'clock x7b"):
        assert cut(vocabulary, word) == compiled.tokenize(word)[:PIECES_A_WORD]


def test_other_languages_are_cut_as_by_unigram():
    rng, letters = Random(0), "aełą'"
    pieces = {
        "▁",
        *letters,
        *(rng.choice(["▁", ""]) + "".join(rng.choices(letters, k=rng.randint(1, 4))) for _ in range(150)),
    }
    scored = [(piece, -rng.uniform(2, 12)) for piece in (*SPECIAL, *sorted(pieces))]
    reference = Tokenizer(models.Unigram(scored, 1)).compile()
    vocabulary = Vocabulary([piece for piece, _ in scored], [], [score for _, score in scored])
    for word in ("".join(rng.choices(letters, k=rng.randint(1, 9))) for _ in range(300)):
        ours, theirs = cut(vocabulary, word), reference.tokenize(f"▁{word}")
        assert ours == theirs[:PIECES_A_WORD] or len(set(word)) < len(word)  # "a aa" and "aa a" tie
        assert len(ours) == min(len(theirs), PIECES_A_WORD)
        assert len(theirs) > PIECES_A_WORD or sorted(ours) == sorted(theirs)


@pytest.mark.parametrize("text", ["बत्ती बंद करो", "விளக்கை அணை"])
def test_a_vowel_sign_divides_no_word(text):
    assert keys(text) == tuple(text.split())


def test_the_encoder_computes_what_a_bert_does(encoder):
    theirs, ours = load_file(encoder / "model.safetensors"), pretrained.published(str(encoder))
    layer = torch.nn.TransformerEncoderLayer(128, 2, 512, 0, "gelu", 1e-12, batch_first=True).eval()
    names = {"self_attn.out_proj": "attention.output.dense", "linear1": "intermediate.dense", "linear2": "output.dense"}
    names |= {"norm1": "attention.output.LayerNorm", "norm2": "output.LayerNorm"}
    state = {}
    for part in ("weight", "bias"):
        state |= {f"{name}.{part}": theirs[f"encoder.layer.0.{bert}.{part}"] for name, bert in names.items()}
        packed = [theirs[f"encoder.layer.0.attention.self.{name}.{part}"] for name in ("query", "key", "value")]
        state[f"self_attn.in_proj_{part}"] = torch.cat(packed)
    layer.load_state_dict(state)

    rows = json.loads((encoder / "tokenizer.json").read_text())["model"]["vocab"]
    ids = torch.tensor([rows[piece] for piece in ("[CLS]", "attic", "lights", "##s", "[SEP]")])
    word, place, kind = (theirs[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type"))
    expected = layer(torch.nn.functional.layer_norm(word[ids] + place[:5] + kind[0], (128,))[None])[0].mean(0)
    # A longer sentence beside it gives this one padding.
    got = ours.sentences([["attic", "lightss"], keys("turn off the study lights")])[0]
    assert torch.allclose(got, expected / expected.norm(), atol=2e-3)


def test_an_assistant_leaves_a_published_encoder_as_it_is_and_learns_the_rest(encoder):
    intents = {"up": {"examples": ["lights on"]}, "down": {"examples": ["lights off"]}}
    source = assistant_file.from_data({"intents": intents}, "lamp")
    short, long = (Trainer(source, Options(encoder=str(encoder), steps=n)).train().network for n in (1, 4))
    assert all(map(torch.equal, short.reader.parameters(), long.reader.parameters()))
    assert not torch.equal(short.recurrence.lstm.weight_hh_l0, long.recurrence.lstm.weight_hh_l0)


def test_the_first_berts_files_load(encoder, tmp_path):
    def old(name):
        return "bert." + name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta")

    save_file({old(n): x for n, x in load_file(encoder / "model.safetensors").items()}, tmp_path / "model.safetensors")
    (tmp_path / "config.json").write_bytes((encoder / "config.json").read_bytes())
    (tmp_path / "tokenizer.json").write_text(
        (encoder / "tokenizer.json").read_text().replace('"type": "WordPiece", ', "")
    )
    read = [pretrained.published(str(folder)).sentences([["attic"]]) for folder in (encoder, tmp_path)]
    assert torch.equal(*read)


def test_an_encoder_keeps_only_the_languages_pieces(encoder):
    assert cut(pretrained.published(str(encoder)).vocabulary, "timérs") == ["timer", "##s"]


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-1] + b"\x01", lambda data: b""])
def test_damaged_weights_are_one_line(damage, tmp_path):
    weights.write(path := tmp_path / "w.safetensors", {"x": torch.zeros(4)}, {})
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(SluError, match="starting weights are missing or damaged"):
        weights.read(path)
