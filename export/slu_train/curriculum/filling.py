"""Values for slots: listed, made up, borrowed from other examples, or of a kind that the slot must refuse."""

from collections import Counter, defaultdict
from functools import cache
from random import Random

import torch

from slu_data.compile.drafts import Value, spoken
from slu_data.compile.filling import PlainFiller
from slu_data.compile.language import Words, is_english, kinds, lines
from slu_data.compile.material import Material
from slu_data.compile.slot_names import kind_of
from slu_sdk.schema import Schema, View
from slu_sdk.text.lists import Lists
from slu_train.curriculum.borrowing import Lender, Source
from slu_train.curriculum.mix import Mix
from slu_train.pretrained import Pretrained

_NAMES = ("nouns", "names", "places", "rooms", "titles", "events")
_NEAR = 120  # shipped names that count as being like a slot's own


class Filler(PlainFiller):
    def __init__(self, material: Material, schema: Schema, pretrained: Pretrained, mix: Mix, rng: Random) -> None:
        super().__init__(schema, rng, mix.with_unit)
        self._material, self._pretrained, self._mix = material, pretrained, mix
        self.lists = Lists(schema)
        self._said: dict[str, list[Words]] = defaultdict(list)
        for sentences in material.sentences:
            for name, said in sentences.said.items():
                self._said[name] += said
        self._written = frozenset().union(*(sentences.words for sentences in material.sentences))
        self._names = [name for kind in _NAMES for name in lines(schema.language, kind)]
        self._names += [name for kind in kinds() for name in kind.values] if is_english(schema.language) else []
        self._vectors = pretrained.phrases(self._names)
        self._lender = Lender(schema.language, pretrained)
        self._like = cache(self._names_like)
        self._novelty, self._source = cache(self._novelty_of), cache(self._source_of)

    def _swaps(self, slot: str, variant: int) -> bool:
        is_text = self._schema.variants[variant].slots[slot].is_text
        return self._rng.random() < (self._mix.swapped_text if is_text else self._mix.swapped)

    def _name(self, slot: str, variant: int, view: View, fair: bool) -> Value:
        rng, mix, listed = self._rng, self._mix, self._listed(view)
        is_target = slot in self._schema.profiles[variant].targets
        strange = 0.0 if fair else mix.unlisted_target if is_target else mix.unlisted_other
        if listed and rng.random() >= strange:
            return Value(slot, rng.choice(listed))
        if (
            view.only and listed and rng.random() < mix.wrong_kind
        ):  # of the wrong kind: the verb still decides the variant
            return Value(slot, rng.choice(self._listed(View(view.name, ()))))
        words = rng.choice(self._like(slot, view))
        if rng.random() < mix.qualified:  # "the guest bedroom" is not the bedroom
            other = rng.choice(self._like(slot, view) if rng.random() < mix.qualified_alike else self._names)
            words = (other[0], *rng.choice(listed or [words]))
        if listed and rng.random() < mix.left_unlisted:
            return Value(slot, words)
        words = (*words, str(rng.randint(1, 12))) if rng.random() < mix.numbered else words
        wider = (at for at, other in enumerate(self._schema.views) if other.name == view.name and _admits(other, view))
        return Value(slot, words, views=frozenset(wider))

    def _text(self, slot: str, variant: int, before: str, fair: bool) -> Words:
        rng, mix, material = self._rng, self._mix, self._material
        own = material.sentences[variant].said[slot]
        said = own if own and (fair or rng.random() < mix.own_text) else self._said[slot]
        dictated = slot in self._schema.profiles[variant].dictated
        if said and (fair or rng.random() >= (mix.new_dictation if dictated else self._novelty(slot))):
            return rng.choice(said)
        if dictated and slot.endswith("command") and (command := self._another_command(variant)):
            return command
        # A slot with no examples and no telling name may as well hold a word or two, as a timer's name does.
        if dictated and (said or kind_of(slot) or rng.random() < mix.long_if_unknown):
            return self._dictation(fair)
        if source := self._source(slot):
            return source(rng, before)
        names = self._like(slot, None)
        kind, language = kind_of(slot), self._schema.language
        if fair or kind not in ("nouns", "titles", "events") or rng.random() >= mix.compound_text:
            return rng.choice(names)
        if self._schema.variants[variant].slots[slot].repeat:
            return rng.choice(names)
        if kind != "nouns" and rng.random() < mix.any_words_title:  # a title may be any few words
            return rng.choice(lines(language, rng.choice(["clauses", "negatives"])))[: rng.randint(3, 5)]
        if rng.random() < mix.clause_before_text:  # as in "get well cards"
            return (*rng.choice(lines(language, "clauses"))[: rng.randint(1, 2)], *rng.choice(names))
        person = list[str | Value](rng.choice(lines(language, "names")))
        wording = material.say("combining" if kind == "nouns" else "naming", rng, x=["*"], name=person)
        return tuple(word for item in spoken(wording) for word in (rng.choice(names) if item == "*" else [item]))

    def _dictation(self, fair: bool) -> Words:
        """A message may hold anything, another command above all."""
        rng, mix, material = self._rng, self._mix, self._material
        words = rng.choice(
            lines(self._schema.language, "clauses" if fair or rng.random() >= mix.dictated_request else "negatives")
        )
        variant = rng.choice(material.taught or [0])
        if (
            fair
            or rng.random() >= mix.dictated_command
            or self._schema.profiles[variant].dictated
            or not material.taught
        ):
            return words
        command = self.fill(material.sentences[variant].draw(rng), variant, fair=True)
        if rng.random() < mix.dictated_dressing:
            command = material.say(rng.choice(["politely", "negating"]), rng, x=command)
        lead = [*words, *material.say("joining", rng)] if rng.random() < mix.dictated_dressing else []
        return tuple(spoken([*lead, *command])) or words

    def _another_command(self, variant: int) -> Words:
        """For a slot that holds one, as in "{command} in ten minutes"."""
        material, slots = self._material, self._schema.variants[variant].slots.keys()
        plain = (n for n in material.taught if not self._schema.profiles[n].dictated)
        others = [n for n in plain if slots.isdisjoint(self._schema.variants[n].slots)]
        if not (others := [n for n in others if not self._schema.profiles[n].conditional]):  # as questions are
            return ()
        other = self._rng.choice(others)
        return tuple(spoken(self.fill(material.sentences[other].draw(self._rng), other, fair=True)))

    def _novelty_of(self, slot: str) -> float:
        """How often to make a value up: often if the few that were written are all different (Good-Turing)."""
        counts = Counter(self._said[slot])
        fresh = sum(count == 1 for count in counts.values()) / counts.total()
        if self._source(slot):
            return self._mix.new_lent_text * fresh * self._mix.enough / (self._mix.enough + len(counts))
        if kind_of(slot) and self._mix.new_named_text:
            return max(self._mix.new_named_text * fresh, self._mix.least_new_named_text)
        return self._mix.new_text * fresh * 20 / (20 + len(counts))

    def _source_of(self, slot: str) -> Source | None:
        beside = {name for variant in self._schema.variants if slot in variant.slots for name in variant.slots} - {slot}
        times = (self._said[name] for name in beside if not self._lender.holds(self._said[name], "number"))
        timed = not any(self._lender.holds(said, "datetime", "period") for said in times)
        return self._lender.source(slot, self._said[slot], timed)

    def _names_like(self, slot: str, view: View | None) -> list[Words]:
        """Shipped names that could stand in this slot, and that mean nothing else to this assistant."""
        known = (self._listed(view) if view else self._said[slot])[:500]
        kind = kind_of(slot) or (kind_of(view.name) if view else None)
        names = list(lines(self._schema.language, kind)) if kind in _NAMES and self._mix.new_named_text else []
        if known and (not names or (view and kind == "nouns")):
            likeness = (self._vectors @ self._pretrained.phrases(known).T).topk(min(3, len(known))).values.mean(1)
            names = [self._names[at] for at in torch.topk(likeness, _NEAR).indices.tolist()] + names[::4]
        names = names or self._names
        if view is None:
            return names
        return [n for n in names if self._written.isdisjoint(n) and not self.lists.find(n)] or names


def _admits(wide: View, narrow: View) -> bool:
    limits = dict(narrow.only)
    return all(tag in limits and set(limits[tag]) <= set(allowed) for tag, allowed in wide.only)
