"""Driving a bundle's graphs: a step for each word, then the close."""

from collections.abc import Sequence

import numpy as np

from slu_sdk.bundle import Bundle
from slu_sdk.decoding import Decoder, Reading
from slu_sdk.lists import Lists, Match
from slu_sdk.tags import Floats
from slu_sdk.vocabulary import MAX_PIECES

_POSITIONS = np.arange(MAX_PIECES, dtype=np.int32)[None]


class Network:
    """All that streams share. It never changes."""

    def __init__(self, bundle: Bundle, lists: Lists) -> None:
        self.lists, self.vocabulary, self.graphs = lists, bundle.vocabulary, bundle.graphs
        self.decoder = Decoder(bundle.schema, bundle.transitions, bundle.manifest["temperature"])
        graphs = bundle.manifest["graphs"]
        self.first_state = np.zeros(graphs["step"]["inputs"]["state"]["shape"], np.float32)
        self.reads_pieces = "pieces" in graphs["close"]["inputs"]


class Trail:
    """The state after each word of one utterance, so that a revision costs only the words that changed."""

    def __init__(self, network: Network, context: Floats) -> None:
        self._network, self._context = network, context
        self._words: list[str] = []
        self._steps: list[Sequence[Floats]] = []

    def steps(self, words: list[str]) -> list[Sequence[Floats]]:
        """Each word's outputs of the step graph, in order: state, features, address, tags, intent."""
        same = min(len(words), len(self._words))
        if words[:same] != self._words[:same]:
            same = next(at for at in range(same) if words[at] != self._words[at])
        if same < len(words):
            step, steps = self._network.graphs["step"], self._steps[:same]
            state = steps[-1][0] if steps else self._network.first_state
            for word in self._network.vocabulary.matrix(words[same:])[:, None, None]:
                steps.append(step(word, self._context, state))
                state = steps[-1][0]
            self._words, self._steps = words, steps
        return self._steps[: len(words)]

    def partial(self, words: list[str]) -> Reading:
        steps = self.steps(words)
        return Reading(self._network.decoder, steps[-1][4][0, 0], [step[3] for step in steps])

    def close(self, words: list[str], matches: list[Match] | None = None) -> Reading:
        network = self._network
        matches = network.lists.find(words) if matches is None else matches
        features = np.concatenate([step[1] for step in self.steps(words)], 1)
        inputs = [features, network.lists.features(matches, len(words))[None], self._context]
        if network.reads_pieces:
            pieces, firsts = network.vocabulary.sentence(words)
            inputs += [np.array([pieces], np.int32), _POSITIONS[:, : len(pieces)], np.array([firsts], np.int32)]
        tags, intent, starts, follows = network.graphs["close"](*inputs)[:4]
        return Reading(network.decoder, intent[0], tags[0], matches, starts[0, :, 0], bool(follows[0, 0] > 0))
