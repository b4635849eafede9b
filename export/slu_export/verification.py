"""Trying a written bundle: against PyTorch, for calibration, and on the author's own sentences."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import torch

from slu_data.compile.drafts import Sample
from slu_data.scoring import has_fixed
from slu_sdk import Parser, values
from slu_sdk.errors import SluError
from slu_sdk.model.bundle import Bundle
from slu_sdk.model.network import Network, StepCache
from slu_sdk.model.prediction import Prediction
from slu_sdk.result import Result, Slot
from slu_sdk.schema import Schema, SlotSpec
from slu_sdk.text.lists import Lists
from slu_sdk.text.words import keys
from slu_sdk.understand.quantities import SOME_DAY
from slu_train.batches import Collator, predict
from slu_train.run import Run

# int8 may flip a near tie, and moves the probabilities by up to 0.03. A broken graph moves them far more.
_INT8_DRIFT, _FLOAT_DRIFT = 0.08, 0.001
_NAMED = 20  # sentences that are worth a line each
_NAMED_PAIRS = 5  # of confused intents
_RIVAL = 0.3  # the chance at which another intent counts as confused with the right one
_ENOUGH = 200  # real held-out sentences, for the temperature to raise confidence too


def verify(run: Run, bundle: Bundle, path: Path) -> tuple[float, str]:
    """Refuse a bundle that disagrees with PyTorch. Returns its calibrated temperature, and a line on the agreement."""
    lists = Lists(run.schema)
    collator, network = Collator(run.schema, run.vocabulary, lists, torch.device("cpu")), Network(bundle, lists)
    expected = predict(run, collator, run.held_out)
    got = {sample: StepCache(network, collator.context(sample)).close(sample.words) for sample in run.held_out}
    same = sum((got[s].variant, got[s].spans) == (r.variant, r.spans) for s, r in expected.items()) / len(got)
    drift = np.mean([_drift(got[sample], prediction) for sample, prediction in expected.items()], 0).max()
    if not drift <= (_INT8_DRIFT if bundle.manifest["int8"] else _FLOAT_DRIFT):  # so that NaN fails
        raise SluError(
            f"{path}: not written, since it agrees with PyTorch on only {same:.1%} of {len(got)} utterances and its "
            f"probabilities are off by {drift:.3f}. Try another --format, or export without --int8."
        )
    return _temperature(run, got), f"It agrees with PyTorch on {same:.1%} of {len(got)} utterances."


def replay(run: Run, path: Path) -> Iterator[str]:
    """Name the author's sentences that the finished bundle gets wrong, and the intents that it confuses."""
    if not run.authored:
        return
    parser, wrong, confused = Parser(path), [], Counter[tuple[str, str]]()
    for sample in run.authored:
        result = parser.parse(" ".join(sample.words), now=SOME_DAY)
        if fault := _fault(run.schema, sample, result):
            wrong.append((sample, fault))
            if sample.label < len(run.schema.variants):
                meant = run.schema.variants[sample.label].intent
                rivals = (other for other, chance in result.ranking[:2] if other != meant and chance > _RIVAL)
                confused.update((meant, other) for other in rivals)
    wrong.sort(key=lambda item: not item[0].place)  # examples first
    for sample, fault in wrong[:_NAMED]:
        where = sample.place or f"A template of {run.schema.variants[sample.label].intent}"
        yield f'{where}: "{" ".join(sample.words)}" {fault}.'
    if len(wrong) > _NAMED:
        yield f"... and {len(wrong) - _NAMED} more."
    for (meant, other), count in confused.most_common(_NAMED_PAIRS):
        yield f"{meant} is confused with {other} in {count} of its sentences. Add examples that tell them apart."
    counts = []
    for name, written in (("examples", True), ("fresh template samples", False)):
        if total := sum(bool(sample.place) == written for sample in run.authored):
            counts.append(f"{total - sum(bool(sample.place) == written for sample, _ in wrong)} of {total} {name}")
    yield f"{' and '.join(counts)} parse as written."


def _fault(schema: Schema, sample: Sample, result: Result) -> str | None:
    if sample.label == len(schema.variants):
        return f"is taken for {result.intent}" if result.intent else None
    variant = schema.variants[sample.label]
    if result.intent is None:
        return f"comes back {result.status}"
    if result.intent != variant.intent:
        return f"is taken for {result.intent}"
    if not has_fixed(result, variant.fixed):
        return f"is taken for another variant of {result.intent}"
    meant = [(schema.slots[slot], tuple(sample.words[first:end])) for slot, first, end in sample.spans or ()]
    if len(meant) != len(result.slots) or not all(
        slot.name == name and _is_as_meant(slot, words, variant.slots[name], schema.language)
        for slot, (name, words) in zip(result.slots, meant, strict=True)
    ):
        return f"gets the slots { {slot.name: slot.text for slot in result.slots} }"
    stuck = next((slot for slot in result.slots if not slot.resolved), None)
    return f'leaves {stuck.name} "{stuck.text}" unresolved' if stuck and sample.place else None


def _is_as_meant(slot: Slot, words: tuple[str, ...], spec: SlotSpec, language: str) -> bool:
    """Other edges are no fault if the value is the same: "{level} percent" may leave its unit in the slot or not."""
    if keys(slot.text) == words:
        return True
    for kind in filter(values.TYPES.__contains__, spec.types):
        with suppress(values.Unresolved):
            return bool(values.resolve(kind, " ".join(words), spec, language=language, now=SOME_DAY) == slot.value)
    return False


def _drift(got: Prediction, expected: Prediction) -> tuple[float, float]:
    """How much probability has moved: of the intent, and of a mean word's tag."""
    tags = [torch.from_numpy(prediction.scores).softmax(1) for prediction in (got, expected)]
    return float(np.abs(got.probs - expected.probs).sum() / 2), float((tags[0] - tags[1]).abs().sum(1).mean() / 2)


def _temperature(run: Run, got: dict[Sample, Prediction]) -> float:
    """The one that makes the held-out labels most likely."""
    if not run.natural and next(iter(got.values())).has_heads:  # likeness has already calibrated it
        return 1.0
    scores = torch.from_numpy(np.stack([prediction.probs for prediction in got.values()])).clamp(min=1e-30).log()
    meanings = torch.tensor([*run.schema.meanings, len(run.schema.variants)])
    right = meanings == meanings[[sample.label for sample in got]].unsqueeze(1)

    def log_likelihood(temperature: float) -> float:
        return float(((scores / temperature).softmax(1) * right).sum(1).add(1e-9).log().sum())

    # Variations of the training sentences are easier than real speech, so they may only ever lower the confidence.
    lowest = 0.7 if run.natural and len(got) >= _ENOUGH else 1.0
    return float(max(np.arange(lowest, 3.0, 0.05).round(2).tolist(), key=log_likelihood))
