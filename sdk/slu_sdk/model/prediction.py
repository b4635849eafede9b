"""From a network's scores to a class and its spans."""

from collections.abc import Sequence
from itertools import repeat
from math import exp, prod
from operator import truediv
from typing import NamedTuple

import numpy as np

from slu_sdk.lazy import lazy
from slu_sdk.model.context import TurnContext
from slu_sdk.model.tags import Chain, Floats, Span, occurrence, to_spans, to_tags
from slu_sdk.schema import Schema
from slu_sdk.text.lists import Match
from slu_sdk.text.table import ACTS, ROLES, Act, Role

_RANKED = 5  # intents
_LEAST_LOGIT = -20  # of likeness, which is divided by
_FOR_A_NAME = 1.5  # on the logit of likeness: the encoder may not know "Vega", but the author listed it


class General(NamedTuple):
    """The logits of the heads that only a bundle made from the starting weights has."""

    acts: Floats  # one for each of `ACTS`
    roles: Floats  # (words, one for each of `ROLES`)
    likeness: Floats  # to each class's sentences; then to those of them whose act the class does not take in general


class Decoder:
    """What all the predictions of one model share."""

    def __init__(self, schema: Schema, transitions: Floats, temperature: float = 1.0) -> None:
        self.schema, self.temperature, self.transitions = schema, temperature, transitions
        groups: dict[int, list[int]] = {}
        for variant, meaning in enumerate(schema.meanings):
            groups.setdefault(meaning, []).append(variant)
        self.alike = [groups[meaning] for meaning in schema.meanings]  # the variants that ask for the same as each
        self.pools = [group for group in groups.values() if len(group) > 1]
        self._chains: dict[int | None, Chain] = {}

    @lazy
    def views(self) -> list[frozenset[int]]:
        """For each variant, those of the lists that its slots take."""
        kinds = ({kind for spec in variant.slots.values() for kind in spec.types} for variant in self.schema.variants)
        return [frozenset(at for at, view in enumerate(self.schema.views) if view.name in own) for own in kinds]

    def chain(self, variant: int | None) -> Chain:
        """The CRF over one variant's slots, or over all."""
        if variant not in self._chains:
            slots = self.schema.slots
            names = slots if variant is None else self.schema.variants[variant].slots
            self._chains[variant] = Chain(self.transitions, map(slots.index, names))
        return self._chains[variant]


class Prediction:
    """One utterance as the network read it. Each costly part waits until it is asked for.

    On so few numbers, plain Python is mostly quicker than numpy's calls.
    """

    def __init__(
        self,
        decoder: Decoder,
        intent: Floats,
        tags: Floats | Sequence[Floats],
        matches: Sequence[Match] = (),
        starts: Floats | None = None,
        follows: bool = False,
        hidden: Floats | None = None,
        general: General | None = None,
        complete: bool = False,
    ) -> None:
        self._decoder, self._tags, self.hidden = decoder, tags, hidden
        self.matches, self.follows, self._general, self.complete = matches, follows, general, complete
        self.starts = [] if starts is None else [at for at, score in enumerate(starts.tolist()) if score > 0]
        scores, cooling = intent.tolist(), 1 / decoder.temperature
        top = max(scores)
        self._odds: list[float] = [exp((score - top) * cooling) for score in scores]
        pooled = self._odds[:-1]  # "none of these" is never the answer
        for pool in decoder.pools:  # variants that ask a program for the same thing do not compete
            pooled[pool[0]] = sum([self._odds[at] for at in pool])
        best = pooled.index(max(pooled))
        self.variant: int = max(decoder.alike[best], key=scores.__getitem__)
        self.confidence: float = min(pooled[best] / sum(self._odds), 1.0)
        self.lead = self.confidence  # over the other classes, however unfamiliar the sentence
        if general and not follows:  # a follow-up is like none of the author's whole sentences
            # However the classes rank, a sentence unlike the winner's own is probably none of them.
            named = any(not decoder.views[self.variant].isdisjoint(match.views) for match in matches)
            familiar = self._likeness(general, 0, _FOR_A_NAME * named)
            self._odds[-1] += sum(self._odds) * (1 / familiar - 1)
            self.confidence *= familiar

    @property
    def has_heads(self) -> bool:
        return self._general is not None

    @lazy
    def acts(self) -> dict[Act, float]:
        """The probability of each; empty if the bundle does not tell."""
        if not self._general:
            return {}
        odds = [*map(exp, self._general.acts.tolist())]
        return dict(zip(ACTS, map(truediv, odds, repeat(sum(odds))), strict=True))

    @lazy
    def roles(self) -> dict[Role, list[float]]:
        """Each word's probability of each."""
        if not self._general:
            return {}
        odds = [[*map(exp, scores)] for scores in self._general.roles.T.tolist()]
        totals = [*map(sum, zip(*odds, strict=True))]
        return {role: [*map(truediv, its, totals)] for role, its in zip(ROLES, odds, strict=True)}

    @lazy
    def precedent(self) -> float:
        """The chance that the author wrote a sentence like this one although it is no order: "it's dark in here"."""
        return self._likeness(self._general, len(self._odds)) if self._general else 0.0

    def _likeness(self, general: General, offset: int, bonus: float = 0.0) -> float:
        nearest = max([general.likeness.item(offset + at) for at in self._decoder.alike[self.variant]])
        return 1 / (1 + exp(-max(nearest + bonus, _LEAST_LOGIT)))

    @lazy
    def probs(self) -> Floats:
        return np.array(self._odds, np.float32) / np.float32(sum(self._odds))

    @lazy
    def scores(self) -> Floats:
        """(words, tags)."""
        return self._tags if isinstance(self._tags, np.ndarray) else np.concatenate(self._tags, 1)[0]

    @lazy
    def spans(self) -> list[Span]:
        return self.spans_of(self.variant)

    def spans_of(self, variant: int | None) -> list[Span]:
        return to_spans(self._decoder.chain(variant).best(self.scores))

    @lazy
    def marginals(self) -> Floats:
        return self._decoder.chain(self.variant).marginals(self.scores)

    def certainty(self, span: Span) -> float:
        """The least sure of the words' chances of lying in a slot. It costs a tenth of a parse."""
        rows = self.marginals[span.first : span.end, 2 * span.slot + 1 : 2 * span.slot + 3].tolist()
        return min(1.0, *(float(begins + goes_on) for begins, goes_on in rows))

    def certainty_of_all(self) -> float:
        """The product of the words' chances of their tags. It falls for a value that was nearly seen, too."""
        return prod(map(self.marginals.item, enumerate(to_tags(self.spans, len(self.scores)))))

    def heard(self) -> TurnContext:
        return TurnContext(self.probs, occurrence(self.marginals), self.hidden)

    def ranking(self) -> list[tuple[str, float]]:
        return ranking(self._decoder.schema, self.probs)


def ranking(schema: Schema, probs: Floats) -> list[tuple[str, float]]:
    """The best few intents, from a probability for each class."""
    intents: dict[str, float] = {}
    for variant, chance in zip(schema.variants, probs.tolist(), strict=False):
        intents[variant.intent] = min(intents.get(variant.intent, 0.0) + chance, 1.0)
    return sorted(intents.items(), key=lambda item: -item[1])[:_RANKED]


def vote(scores: Floats) -> Floats:
    """From each word's intent scores to the utterance's. The class that most words put first wins.

    The words' mean probability breaks a tie and is the confidence, except that no class may pass the winner.
    """
    odds = np.exp(scores - scores.max(1, keepdims=True))
    probs = (odds / odds.sum(1, keepdims=True)).mean(0)
    winner = (np.bincount(scores.argmax(1), minlength=len(probs)) + probs / 2).argmax()
    capped = np.minimum(probs, 0.999 * probs[winner])
    capped[winner] = probs[winner]
    logs: Floats = np.log(capped + 1e-30)
    return logs
