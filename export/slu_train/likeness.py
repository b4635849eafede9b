"""What the author's sentences tell before any training: where each class lies, and which acts it takes."""

from collections import Counter
from dataclasses import replace

import torch
from torch import Tensor
from torch.nn.functional import normalize

from slu_data.compile.drafts import Sample
from slu_sdk.model.tags import to_tags
from slu_sdk.schema import Profile
from slu_sdk.text.table import ACTS, ROLES, Act, Role
from slu_train.curriculum.stream import Curriculum
from slu_train.features import Features
from slu_train.networks.fitted import EXEMPLARS
from slu_train.networks.streaming import Streaming

_NO_CLASS = 0.35  # a sentence less like any class's mean than this is none of them
_OWN = 0.45  # of an exemplar is its own sentences, and the rest its class's mean
# Cosines at which the odds are even, and the difference that makes them e to one.
_FAMILIAR, _FAMILIAR_TO_TINY, _PRECEDENT, _SOFTNESS = 0.34, 0.29, 0.75, 0.04
_FOREIGN = 0.5  # of the cosine to the nearest foreign intent counts against being familiar
_SAME = 0.5  # the cosine to a class's mean from which a foreign intent may be the author's own
# A class whose own sentences lie far apart, or hold dictation, has strangers' sentences further from them too.
_USUAL_COHESION, _WITH_COHESION, _DICTATED = 0.6, 0.4, 0.12
# A class takes any sentence of an act if this share of its own are so. Else, only ones like those that were written.
_SHARES = {Act.ORDER: 0.1, Act.QUESTION: 0.25, Act.REPORT: 0.5, Act.MUSING: 0.5, Act.NEGATED: 0.5}
_SPARING = 0.25  # of the examples


@torch.no_grad()
def fit(
    network: Streaming, features: Features, curriculum: Curriculum, profiles: tuple[Profile, ...]
) -> tuple[Profile, ...]:
    """Set the network's prototypes and exemplars. Returns the profiles with their acts."""
    typical = curriculum.typical + curriculum.with_pronouns()
    read = features.of(typical, ["sentence", "acts"] if network.likeness else ["sentence"])
    labels = torch.tensor([sample.label for sample in typical], device=read["sentence"].device)
    means, bias = network.parse.prototypes.weight, network.parse.prototypes.bias
    means.copy_(normalize(torch.zeros_like(means).index_add(0, labels, read["sentence"])))
    bias.zero_()
    bias[-1] = _NO_CLASS
    if network.likeness is None:
        return profiles

    layer, fitted = network.likeness.exemplars, []
    layer.weight.zero_()
    foreign, against = network.likeness.foreign.weight, network.likeness.against.weight
    foreign *= (foreign @ means.T).amax(1, keepdim=True) < _SAME
    against.zero_()[: len(means)] = -_FOREIGN / _SOFTNESS
    familiar, precedent = layer.weight.view(2, len(means), EXEMPLARS, -1)
    even = layer.bias.view(2, len(means), EXEMPLARS)
    even[0], even[1] = _FAMILIAR if network.sizes.layers else _FAMILIAR_TO_TINY, _PRECEDENT
    for variant, profile in enumerate(profiles):
        own, acts = read["sentence"][labels == variant], read["acts"][labels == variant].argmax(1)
        taken = [at for at, act in enumerate(ACTS) if (acts == at).sum() >= _SHARES[act] * max(len(own), 1)]
        # An intent for "no" and "not really" is known from the word table: the heads never met a bare answer.
        names = profile.acts & {Act.NEGATED} | {ACTS[at].value for at in taken}
        # A question changes nothing, and is full of things that it is only about: "do I need an *umbrella*".
        spare = Act.QUESTION in names or _has_spare_values(features, curriculum.examples(variant))
        fitted.append(replace(profile, acts=names, spare=spare))
        familiar[variant] = normalize(_OWN * _centres(own) + (1 - _OWN) * means[variant])
        cohesion = (own @ own.T).mean().nan_to_num().clamp(max=_USUAL_COHESION)
        even[0, variant] += _WITH_COHESION * (cohesion - _USUAL_COHESION) - _DICTATED * bool(profile.dictated)
        precedent[variant] = _centres(own[~torch.isin(acts, acts.new_tensor(taken))])
    layer.weight.div_(_SOFTNESS)
    even /= -_SOFTNESS
    return tuple(fitted)


def _has_spare_values(features: Features, examples: list[Sample]) -> bool:
    """As when "add milk to my [shopping](list) list" marks no item. A word in several examples is wording."""
    counts, sparing = Counter(word for example in examples for word in set(example.words)), 0
    for example in examples:
        is_value = features.of([example])["roles"][0].argmax(1) == ROLES.index(Role.VALUE)
        tags = to_tags(example.spans or (), len(example.words))
        words = zip(example.words, is_value.tolist(), tags, strict=True)
        sparing += any(value and not tag and counts[word] == 1 for word, value, tag in words)
    return sparing >= max(2, _SPARING * len(examples))


def _centres(vectors: Tensor) -> Tensor:
    """Unit vectors that stand for these, by k-means from far-apart starts, which needs no luck. Zeros for none."""
    if not len(vectors):
        return vectors.new_zeros(EXEMPLARS, vectors.shape[1])
    centres = vectors[(vectors @ vectors.mean(0)).argmax()].unsqueeze(0)
    while len(centres) < EXEMPLARS:
        centres = torch.cat([centres, vectors[(vectors @ centres.T).amax(1).argmin()].unsqueeze(0)])
    for _ in range(4):
        centres = normalize((1e-3 * centres).index_add(0, (vectors @ centres.T).argmax(1), vectors))
    return centres
