"""Driving a bundle's graphs: an encoder of all the words, a step for each, a scan of all at once, and a close."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np

from slu_sdk.model.bundle import Bundle
from slu_sdk.model.prediction import Decoder, General, Prediction, vote
from slu_sdk.model.tags import Floats
from slu_sdk.text.lists import Lists, Match
from slu_sdk.text.vocabulary import MAX_PIECES

_POSITIONS = np.arange(MAX_PIECES, dtype=np.int32)[None]
_MOST_SCANNED = 32  # words in one call of the scan graph, whose memory cannot fade without end
_COMPLETE = -1.1  # as a logit, one chance in four that no word follows; a closing "please" is always possible


class Network:
    """All that streams share. It never changes."""

    def __init__(self, bundle: Bundle, lists: Lists) -> None:
        self.lists, self.vocabulary = lists, bundle.vocabulary
        self.decoder = Decoder(bundle.schema, bundle.transitions, bundle.manifest["temperature"])
        self.graphs = bundle.graphs
        described = bundle.manifest["graphs"]
        # For each graph: the names of its inputs in order, and the place of each of its outputs.
        self.takes = {name: list(graph["inputs"]) for name, graph in described.items()}
        self.gives = {name: {out: at for at, out in enumerate(graph["outputs"])} for name, graph in described.items()}
        if "step" in described:
            self.first_state = np.zeros(described["step"]["inputs"]["state"]["shape"], np.float32)
        self.is_causal = "step" in described and "encode" not in described  # a step sees no later word


class _Deferred(Prediction):
    """The graphs run when their output is first asked for. For a sentence that the author wrote, that may be never."""

    def __init__(self, matches: list[Match], has_heads: bool, predict: Callable[[], Prediction]) -> None:
        self.matches, self._has_heads, self._predict = matches, has_heads, predict

    @property
    def has_heads(self) -> bool:
        return self._has_heads

    def __getattr__(self, name: str) -> Any:
        prediction = self._predict()
        vars(self).update(vars(prediction))
        return getattr(prediction, name)


class StepCache:
    """The state after each word of one utterance, so that a revision costs only the words that changed."""

    def __init__(self, network: Network, context: Floats) -> None:
        self._network, self._context = network, context
        self._words: list[str] = []
        self._steps: list[Sequence[Floats]] = []

    @property
    def has_context(self) -> bool:
        return bool(np.count_nonzero(self._context))  # quicker than any()

    def each(self, output: str, words: list[str]) -> list[Floats]:
        """One of the step graph's outputs, for each word."""
        at = self._network.gives["step"][output]
        return [step[at] for step in self._stepped(words)]

    def partial(self, words: list[str]) -> Prediction:
        network = self._network
        if not network.is_causal:
            return self.close(words)
        steps, gives = self._stepped(words), network.gives["step"]
        tags, last = gives["tags"], steps[-1]
        complete = "complete" in gives and last[gives["complete"]].item() > _COMPLETE
        return Prediction(network.decoder, last[gives["intent"]][0, 0], [s[tags] for s in steps], complete=complete)

    def close(self, words: list[str], matches: list[Match] | None = None) -> Prediction:
        network = self._network
        matches = network.lists.find(words) if matches is None else matches
        return _Deferred(matches, "acts" in network.gives.get("close", ()), partial(self._predicted, words, matches))

    def _predicted(self, words: list[str], matches: list[Match]) -> Prediction:
        network = self._network
        if "close" not in network.graphs:
            intent = vote(np.concatenate(self.each("intent", words), 1)[0])
            return Prediction(network.decoder, intent, self.each("tags", words), matches)
        given = self._closed(words, matches, self._context)
        if "follows" in given:
            # With nothing to follow, likeness can tell whether "soy latte" is a command by itself.
            follows = given["follows"][0, 0] > 0 and ("likeness" not in given or self.has_context)
        else:  # it leans on the last turn if it means something else without it
            alone = self._closed(words, matches, 0 * self._context) if self.has_context else given
            follows = alone["intent"].argmax() != given["intent"].argmax()
        starts = given["starts"][0, :, 0] if "starts" in given else None
        hidden = given["hidden"][0] if "hidden" in given else None
        general = General(*(given[name][0] for name in General._fields)) if "acts" in given else None
        intent, tags = given["intent"][0], given["tags"][0]
        return Prediction(network.decoder, intent, tags, matches, starts, bool(follows), hidden, general)

    def _stepped(self, words: list[str]) -> list[Sequence[Floats]]:
        network = self._network
        if words == self._words:
            return self._steps
        if network.is_causal:
            same = min(len(words), len(self._words))
            if words[:same] != self._words[:same]:
                same = next(at for at in range(same) if words[at] != self._words[at])
            if same == len(words):
                return self._steps[:same]
            inputs: Iterable[np.ndarray] = map(network.vocabulary.row, words[same:])
        else:  # an encoder has read the later words too, so no step survives a change
            encoded = network.graphs["encode"](self._whole_words(words))[0]
            same, inputs = 0, encoded[0, :, None, None]  # each word's row, with the shape (1, 1, size)
        step, steps = network.graphs["step"], self._steps[:same]
        told = (self._context,) if "context" in network.takes["step"] else ()
        state = steps[-1][0] if steps else network.first_state  # the next state is a step's first output
        for word in inputs:
            steps.append(step(word, *told, state))
            state = steps[-1][0]
        self._words, self._steps = words, steps
        return steps

    def _closed(self, words: list[str], matches: list[Match], context: Floats) -> dict[str, Floats]:
        network = self._network
        inputs: dict[str, np.ndarray] = {"context": context}
        takes = network.takes["close"]
        if "words" in takes:
            inputs["words"] = self._whole_words(words)
        if "features" in takes:
            inputs["features"] = self._features(words)
            inputs["matches"] = network.lists.features(matches, len(words))[None]
        if "pieces" in takes:
            pieces, firsts = network.vocabulary.sentence(words)
            inputs["pieces"], inputs["firsts"] = np.array([pieces], np.int32), np.array([firsts], np.int32)
            inputs["positions"] = _POSITIONS[:, : len(pieces)]
        return dict(zip(network.gives["close"], network.graphs["close"](*[inputs[n] for n in takes]), strict=True))

    def _features(self, words: list[str]) -> Floats:
        """int8 rounds the two ways differently. So the words alone choose, and a stream ends just as a parse does."""
        network = self._network
        # ONNX Runtime 1.22 shifts a single row wrongly, and one word is one step anyway.
        if "scan" in network.graphs and 1 < len(words) <= _MOST_SCANNED:
            features: Floats = network.graphs["scan"](network.vocabulary.matrix(words)[None])[0]
            return features
        return np.concatenate(self.each("features", words), 1)

    def _whole_words(self, words: list[str]) -> np.ndarray:
        return np.array([[self._network.vocabulary.ids(word)[0] for word in words]], np.int32)
