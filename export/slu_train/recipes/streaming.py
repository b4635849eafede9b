"""`base` and `tiny`. No setting needs tuning: the source decides between two ways.

An assistant's few sentences would undo what the starting weights know. So the general parts stay frozen, are run once
on a pool of samples, and the rest is fitted on those features. An encoder from the hub is used so too, but comes with
no recurrence, which must then be learned. On a large corpus the general parts are tuned.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import torch
from torch import Tensor, nn
from torch.nn import functional

from slu_data import mistakes
from slu_data.assistant import Source
from slu_data.compile.drafts import ANY, Sample
from slu_data.compile.material import Material
from slu_data.compile.schema import schema_of
from slu_data.compile.slot_names import assumptions
from slu_sdk.model import context
from slu_sdk.text.vocabulary import Vocabulary
from slu_train import checks, likeness, pretrained, weights
from slu_train.batches import BATCH, Collator, batched, predict, predictions
from slu_train.curriculum.mix import LARGE
from slu_train.curriculum.stream import Curriculum
from slu_train.features import Features
from slu_train.networks.fitted import Sizes
from slu_train.networks.readers import EncoderReader
from slu_train.networks.recurrence import FEATURES, STATE
from slu_train.networks.streaming import Streaming
from slu_train.options import Options
from slu_train.recipes.recipe import WARM_UP, Recipe
from slu_train.run import Run

_TUNED_LAYERS = 4  # the encoder's last, unless it is cut; the others stay as they are, which is quicker
_TAGGING_LAYERS = 6
_RATE, _GENERAL_RATE, _ENCODER_RATE = 3e-3, 1e-3, 2e-4
_EARLY = 0.2  # the share of the loss for the step graph's own scores
_DISAGREEMENT = 0.5  # the weight in the loss of what two readings of a sample differ by
_OWN_WORDS, _OWN_WORD_DROPOUT = 4000, 0.25
_REPEATS = {"base": 5, "tiny": 3}  # of each sample in the pool; an encoder makes new ones dear
_ONLY_POOL = 8000  # samples, for an encoder from the hub, which is far larger than the starting weights'
_LESS_NONE = 2.0  # off the logit of "none of these", since likeness counts against the same sentences again
_CHECKS = (0.5, 1.0)  # shares of the run after which the development split is scored


class StreamingRecipe(Recipe):
    def __init__(self, source: Source, options: Options, say: Callable[[str], None]) -> None:
        super().__init__(source, options, say)
        material, schema = self.material, schema_of(self.material)
        start = pretrained.load(options.encoder, schema.language, material.letters())
        keeps = not (material.corpus and material.size > LARGE) and options.memory != "none"
        frozen = keeps and bool(start.general)
        self._is_pooled = frozen or (keeps and options.model == "base")
        self._reads_twice = bool(start.general) and not keeps and options.model == "base"  # `tiny` gains nothing
        self._curriculum = Curriculum(material, schema, start, options.model, self.rng)
        counts = [] if frozen else material.counts().most_common(_OWN_WORDS)
        own = [word for word, count in counts if count > 1 or not source.corpus]
        vocabulary, lists = Vocabulary(start.vocabulary.pieces, own, start.vocabulary.scores), self._curriculum.lists
        sizes = Sizes(
            pieces=len(vocabulary.pieces),
            own_words=len(own) + 1,
            tags=schema.tags,
            classes=schema.classes,
            context=context.vector(schema).shape[1],
            matches=lists.features((), 1).shape[1],
            memory=options.memory != "none",
            frozen=frozen,
            foreign=len(start.general["intents.base"]) if frozen else 0,
            **(_encoder_shape(material, start) if options.model == "base" else {}),
        )
        self._network = _started(sizes, start, self._is_pooled).to(self.device)
        self._collator = Collator(schema, vocabulary, lists, self.device)
        self._features = Features(self._network, self._collator)
        profiles = likeness.fit(self._network, self._features, self._curriculum, schema.profiles)
        self._dev = checks.development(source, self._curriculum)
        schema = replace(schema, profiles=profiles)
        self.run = Run(options.model, self._network, schema, vocabulary, natural=bool(self._dev))
        self.steps = options.steps or _steps(material, options.model, self._is_pooled, self._reads_twice)
        self.optimizer, self._decoder = self._optimizer(bool(start.general)), self.run.decoder()
        for line in [*mistakes.find(material), *assumptions(material)]:
            say(line)

    def losses(self) -> Iterator[Tensor]:
        batches = batched(self._pooled() if self._is_pooled else self._curriculum)
        for share in _CHECKS:
            self._train_mode()
            while self.done < share * self.steps:
                progress = self.done / self.steps
                self.pace(min((progress + 0.002) / WARM_UP, (1 - progress) / (1 - WARM_UP)))
                yield self._loss(batch := next(batches))
                self.done += len(batch) / BATCH
            self._decoder = self.run.decoder()
            if self._dev:
                scores = checks.scores(self.run.schema, predict(self.run, self._collator, self._dev))
                self.say(f"Step {round(self.done)}: development {checks.told(self.run.schema, scores)}")

    def finish(self) -> Run:
        if self._network.sizes.frozen and self._network.sizes.layers:
            self._network.parse.intent.bias.data[-1] -= _LESS_NONE
        self.run.authored = checks.authored(self.material, self._curriculum)
        self.run.held_out = self._dev or checks.variations(self.material, self._curriculum)
        return self.run

    def _pooled(self) -> Iterator[Sample]:
        """Pool after pool, each gone through a few times. The author's examples are in every one."""
        repeats = _REPEATS[self.options.model]
        size = min(self.steps * BATCH // repeats + 1, Features.MOST)
        if not self._network.sizes.frozen and size > _ONLY_POOL:
            size, repeats = _ONLY_POOL, self.steps * BATCH // _ONLY_POOL + 2
        examples = 2 * [each for variant in self.material.taught for each in self._curriculum.examples(variant)]
        examples += 2 * [Sample(list(words), None, self.material.none) for words in self._curriculum.negatives.own]
        while True:
            pool = self.rng.sample(examples, min(len(examples), size // 8))
            pool += islice(self._curriculum, size - len(pool))
            self._features.keep(pool)
            for _ in range(repeats):
                yield from self.rng.sample(pool, len(pool))

    def _loss(self, batch: list[Sample]) -> Tensor:
        readings = 2 if self._reads_twice else 1
        batch = readings * batch
        inputs = self._collator.situation(batch, self.rng)
        outputs = self._network.fitted(self._general(batch), inputs)
        if self.material.assistant.dialogs or not self.material.corpus:
            for sample, prediction in zip(batch, predictions(self._decoder, outputs, inputs), strict=True):
                (sample.original or sample).prediction = prediction
        loss = _loss(self._network, outputs, self._collator.targets(batch)) / readings
        if self._reads_twice:
            loss = loss + _DISAGREEMENT * (_disagreement(outputs["tags"]) + _disagreement(outputs["intent"]))
        return loss / BATCH

    def _general(self, batch: list[Sample]) -> dict[str, Tensor]:
        """Only the parts that learn are run again."""
        if self._network.sizes.frozen:
            return self._features.of(batch)
        said = self._collator.said(batch)
        # Without its own vector now and then, a word must be understood from its pieces, as new words will be.
        said["words"][:, :, 0] *= torch.rand(said["words"].shape[:2], device=self.device) >= _OWN_WORD_DROPOUT
        if not self._is_pooled:
            return self._network.general(said)
        known = self._features.of(batch)
        stepped = self._network.recurrence(said["words"], torch.zeros(len(batch), STATE, device=self.device))[1]
        return known | {"words": torch.cat([stepped, known["words"][:, :, FEATURES:]], 2)}

    def _train_mode(self) -> None:
        """Dropout is only for what learns."""
        network = self._network.train()
        fixed: list[nn.Module] = [network.recurrence] if network.sizes.frozen else []
        if self._is_pooled:
            fixed.append(network.reader)
        if isinstance(network.reader, EncoderReader):
            fixed += [layer for layer in network.reader.encoder.layers if not next(layer.parameters()).requires_grad]
        for module in fixed:
            module.eval()

    def _optimizer(self, pretrained_lstms: bool) -> torch.optim.Optimizer:
        network, general = self._network, _GENERAL_RATE if pretrained_lstms else _RATE
        rates: dict[nn.Module, float] = {
            network: _RATE,
            network.recurrence: general,
            network.recurrence.own: _RATE,
            network.reader: _ENCODER_RATE if network.sizes.layers else general,
            network.parse.prototypes: _GENERAL_RATE,
        }
        peaks = {weight: rate for module, rate in rates.items() for weight in module.parameters()}  # the last wins
        groups = [
            {"params": [weight for weight in peaks if peaks[weight] == rate and weight.requires_grad], "peak": rate}
            for rate in dict.fromkeys(rates.values())
        ]
        return torch.optim.AdamW([group for group in groups if group["params"]], betas=(0.9, 0.99), fused=True)


def _encoder_shape(material: Material, start: pretrained.Pretrained) -> dict[str, int]:
    """A deep encoder's upper layers hold a sentence's meaning, which few examples cannot teach. A corpus with slots
    gains more from tuning the lower ones, which hold the words, and is then quicker without the rest."""
    tagging = material.corpus and material.size > LARGE and any(lesson.variant.slots for lesson in material.lessons)
    return start.shape | ({"layers": min(start.shape["layers"], _TAGGING_LAYERS)} if tagging else {})


def _steps(material: Material, model: str, pooled: bool, reads_twice: bool) -> int:
    """Enough for a few passes over a large corpus, and for many variations of a small assistant."""
    size, more = material.size, 15 * max(material.none - 15, 0)
    if model == "tiny" and material.corpus:  # with more steps, a few dozen sentences would be learned by heart
        return round(min(400 + 1.6 * size, 1000 + 0.35 * size, 5000))
    if model == "tiny":
        return round(min(2000 + size, 6000))
    if material.corpus and reads_twice and size > LARGE:  # two readings that must agree go on gaining for longer
        return int(min(max(round(0.78 * size, -2), 900), max(8000, 6 * material.none)))
    if material.corpus and not pooled:
        return round(min(max(0.35 * size, 900), max(4000, 6 * material.none)))
    examples = sum(len(sentences.examples) for sentences in material.sentences)
    wanted = 450 + max(more, 2 * (examples - 150)) if pooled else 800 + more
    return round(min(wanted, max(2400, 6 * material.none)))


@torch.no_grad()
def _started(sizes: Sizes, start: pretrained.Pretrained, pooled: bool) -> Streaming:
    """A network that holds all that is known before training."""
    network = Streaming(sizes)
    network.recurrence.table.fill(start.vectors)
    network.recurrence.load_state_dict(weights.part(start.general, "recurrence"), strict=False)
    if isinstance(reader := network.reader, EncoderReader):
        reader.encoder.load_state_dict(start.encoder.state_dict(), strict=False)  # it may have fewer layers
        reader.heads.load_state_dict(weights.part(start.general, "heads"), strict=False)
        reader.requires_grad_(False)
        is_cut = sizes.layers < start.shape["layers"]
        reader.encoder.layers[0 if is_cut else -_TUNED_LAYERS :].requires_grad_(True)
    else:
        reader.load_state_dict(weights.part(start.general, "reader"), strict=False)
    if network.likeness:
        network.likeness.foreign.weight.copy_(start.general["intents.base" if sizes.layers else "intents.tiny"])
        network.recurrence.requires_grad_(False)
    if pooled:
        reader.requires_grad_(False)
        network.parse.prototypes.requires_grad_(False)
    return network.eval()


def _loss(network: Streaming, outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    labels, tags, tagged = targets["label"], targets["tags"], targets["tagged"]
    length = tags.shape[1]

    def intent(scores: Tensor, labels: Tensor) -> Tensor:
        return functional.cross_entropy(scores, labels, ignore_index=ANY, reduction="none", label_smoothing=0.02)

    def yes_or_no(name: str) -> Tensor:
        return functional.binary_cross_entropy_with_logits(outputs[name].squeeze(-1), targets[name], reduction="sum")

    closing = 2 * intent(outputs["intent"], labels).sum() + network.crf(outputs["tags"], tags) @ tagged
    early_tags = functional.cross_entropy(outputs["early_tags"].transpose(1, 2), tags, reduction="none").sum(1)
    early_intent = intent(outputs["early_intent"].transpose(1, 2), labels.unsqueeze(1).expand(-1, length))
    rising = torch.arange(1.0, length + 1, device=tags.device)  # the first words cannot tell the intent yet
    early = early_tags @ tagged + 2 * (early_intent @ (rising / rising.sum())).sum() + yes_or_no("complete")
    total: Tensor = closing + yes_or_no("starts") + yes_or_no("follows") + _EARLY * early
    return total


def _disagreement(scores: Tensor) -> Tensor:
    """Between the halves of a batch, which hold the same samples under other dropout: R-Drop (Liang et al., 2021)."""
    first, second = scores.log_softmax(-1).chunk(2)
    return ((first.exp() - second.exp()) * (first - second)).sum()
