"""`base` and `tiny`: a causal network that takes a word at a time, then a closing pass with hindsight.

Each has a general part, which the starting weights fill, and a part that is fitted to one assistant.
"""

import torch
from torch import Tensor, nn

from slu_sdk.text.table import ROLES, Role
from slu_sdk.text.vocabulary import PIECES_A_WORD
from slu_train.networks.crf import Crf
from slu_train.networks.fitted import Likeness, Parse, Sizes
from slu_train.networks.graph import Graph, Model
from slu_train.networks.memory import Gate
from slu_train.networks.readers import EncoderReader, LstmReader
from slu_train.networks.recurrence import CELL, FEATURES, HIDDEN, STATE, VECTOR, Recurrence, Scan

PRIOR = 3.0  # against "no slot", for a word that the starting weights take for a value


class Guess(nn.Module):
    """What the words so far seem to mean."""

    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.context = nn.Linear(sizes.context, HIDDEN, bias=False)
        self.gate = Gate(HIDDEN, CELL)
        self.tags = nn.Linear(HIDDEN + CELL, sizes.tags)
        self.intent = nn.Linear(HIDDEN, sizes.classes)
        self.complete = nn.Linear(HIDDEN, 1)

    def forward(self, hidden: Tensor, recalled: Tensor, context: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        hidden = hidden + self.context(context).unsqueeze(1)
        mixed = self.gate(hidden, recalled)
        return self.tags(torch.cat([hidden, recalled], 2)), self.intent(mixed), self.complete(mixed)


class Step(nn.Module):
    """At a length of one word this is the step graph."""

    def __init__(self, recurrence: Recurrence, guess: Guess) -> None:
        super().__init__()
        self.recurrence, self.guess = recurrence, guess

    def forward(self, word: Tensor, context: Tensor, state: Tensor) -> tuple[Tensor, ...]:
        state, features, address, hidden, recalled = self.recurrence(word, state)
        return state, features, address, *self.guess(hidden, recalled, context)


class Close(nn.Module):
    """The closing graph."""

    def __init__(self, network: "Streaming") -> None:
        super().__init__()
        self.network = network

    def forward(self, features: Tensor, matches: Tensor, context: Tensor, *pieces: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.network.closed(self.network.reread(features, *pieces), matches, context).values())


class Streaming(Model):
    def __init__(self, sizes: Sizes) -> None:
        super().__init__()
        self.sizes = sizes
        self.recurrence = Recurrence(sizes.pieces, sizes.own_words, sizes.memory)
        self.reader: EncoderReader | LstmReader = (
            EncoderReader(sizes.pieces, sizes.layers, sizes.width, sizes.heads, sizes.inner, sizes.positions)
            if sizes.layers
            else LstmReader()
        )
        self.guess = Guess(sizes)
        self.parse = Parse(sizes, self.reader.word, self.reader.sentence)
        self.likeness = Likeness(sizes, self.reader.sentence) if sizes.frozen else None
        if sizes.frozen:
            self.prior = nn.Linear(len(ROLES), sizes.tags, bias=False).requires_grad_(False)
            self.prior.weight.zero_()[0] = torch.tensor([-PRIOR * (role in (Role.VALUE, Role.WHEN)) for role in ROLES])
        self.crf = Crf(sizes.tags)

    def forward(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        return self.fitted(self.general(inputs), inputs)

    def general(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """All that depends on the words alone. While it is frozen, a recipe needs it only once for a sentence."""
        words = inputs["words"]
        features = self.recurrence(words, torch.zeros(len(words), STATE, device=words.device))[1]
        return self.reread(features, inputs["pieces"], inputs["positions"], inputs["firsts"])

    def fitted(self, general: dict[str, Tensor], inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        hidden, recalled = torch.split(general["words"][:, :, VECTOR:FEATURES], [HIDDEN, CELL], 2)
        guessed = self.guess(hidden, recalled, inputs["context"])
        early = dict(zip(("early_tags", "early_intent", "complete"), guessed, strict=True))
        return self.closed(general, inputs["matches"], inputs["context"]) | early

    def reread(self, features: Tensor, *pieces: Tensor) -> dict[str, Tensor]:
        words, sentence = self.reader(features, *pieces)
        sentence = sentence / (sentence * sentence).sum(1, keepdim=True).add(1e-6).sqrt()
        general = {"words": torch.cat([features, words], 2), "sentence": sentence}
        if self.sizes.frozen:
            general |= zip(("acts", "roles", "starts"), self.reader.heads(words), strict=True)
        return general

    def closed(self, general: dict[str, Tensor], matches: Tensor, context: Tensor) -> dict[str, Tensor]:
        if self.likeness:  # what is a value in any assistant is a strong hint, as a listed name is
            roles = general["roles"].softmax(-1)
            matches = torch.cat([matches, 2 * roles], 2)
        scores = self.parse(general["words"], general["sentence"], matches, context)
        outputs = dict(zip(_CLOSED, scores, strict=True))
        if self.likeness:
            outputs["tags"] = outputs["tags"] + self.prior(roles)
            outputs["starts"] = outputs["starts"] + general["starts"]
            outputs |= {"acts": general["acts"], "roles": general["roles"]}
            outputs["likeness"] = self.likeness(general["sentence"])
        return outputs

    @property
    def transitions(self) -> Tensor:
        return self.crf.transitions

    def graphs(self) -> dict[str, Graph]:
        context = torch.zeros(1, self.sizes.context)
        word = torch.ones(1, 1, 1 + PIECES_A_WORD, dtype=torch.int32)
        step = {"word": word, "context": context, "state": torch.zeros(1, STATE)}
        scan = {"words": word.repeat(1, 3, 1)}
        close = {
            "features": torch.zeros(1, 3, FEATURES),
            "matches": torch.zeros(1, 3, self.sizes.matches),
            "context": context,
        }
        lengths = {"features": "words", "matches": "words"}
        if self.sizes.layers:
            order = torch.arange(5, dtype=torch.int32).unsqueeze(0)
            close |= {"pieces": order + 1, "positions": order, "firsts": order[:, 1:4].clone()}
            lengths |= {"pieces": "pieces", "positions": "pieces", "firsts": "words"}
        return {
            "step": Graph(Step(self.recurrence, self.guess), step, _STEPPED),
            "scan": Graph(Scan(self.recurrence), scan, ("features",), {"words": "words"}),
            "close": Graph(Close(self), close, _CLOSED + _GENERAL * self.sizes.frozen, lengths),
        }


_STEPPED = ("next_state", "features", "address", "tags", "intent", "complete")
_CLOSED = ("tags", "intent", "starts", "follows")
_GENERAL = ("acts", "roles", "likeness")
