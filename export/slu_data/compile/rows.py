"""Labelled sentences to samples, just as they were written."""

from collections.abc import Iterator

from slu_data.assistant import Conversation
from slu_data.compile.drafts import Draft, Sample, from_example, to_sample
from slu_data.compile.material import Material
from slu_sdk.model.tags import Span
from slu_sdk.schema import Schema
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.lists import Match


class Rows:
    def __init__(self, material: Material, schema: Schema) -> None:
        self._material, self._schema, self._finder = material, schema, CueFinder(schema)

    def conversation(self, conversation: Conversation) -> Iterator[Sample]:
        before = None
        for turn, label in zip(conversation, self._material.labels(conversation), strict=True):
            sample = self.sample(self._with_known_slots(from_example(turn)), label)
            sample.before, sample.place = before, turn.place
            sample.actions = tuple(action for action in turn.actions if action in self._schema.actions)
            sample.follows = before is not None and before.label == label < self._material.none
            yield (before := sample)

    def _with_known_slots(self, draft: Draft) -> Draft:
        """A held-out turn may have slots that training never saw. Their words become plain ones."""
        known: Draft = []
        for item in draft:
            known += [item] if isinstance(item, str) or item.slot in self._schema.slots else item.words
        return known

    def sample(self, draft: Draft, label: int) -> Sample:
        """Trimmed as the device trims, unless that would cut a slot."""
        sample = to_sample(draft, label, self._schema.slots)
        first, end = self._finder.for_network(sample.words)
        spans = sample.spans or []
        if end - first < len(sample.words) and all(first <= s.first and s.end <= end for s in spans):
            sample.words = sample.words[first:end]
            sample.spans = [Span(s.slot, s.first - first, s.end - first) for s in spans]
            sample.matches = [Match(m.first - first, m.end - first, m.views) for m in sample.matches]
        return sample
