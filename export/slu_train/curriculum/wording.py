"""Other ways to say what the author wrote. The word table supplies all that belongs to one language."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from random import Random
from typing import NamedTuple

from slu_data.compile.drafts import Draft, Value, carrier, values
from slu_data.compile.language import Words, lines
from slu_data.compile.material import Material
from slu_sdk.schema import Schema
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.words import keys
from slu_train.curriculum.mix import Mix


class Place(NamedTuple):
    first: int  # items of a draft
    end: int


class Wording:
    def __init__(self, material: Material, schema: Schema, mix: Mix, rng: Random) -> None:
        self._material, self._schema, self._mix, self._rng = material, schema, mix, rng
        table = material.table
        self.articles, self.prepositions = frozenset(table["articles"]), frozenset(table["prepositions"])
        self.particles = frozenset(table["particles"])
        self.small = self.articles | self.prepositions | self.particles
        self._synonyms: dict[Words, list[Words]] = defaultdict(list)
        for group in [*table["synonyms"], *(side for pair in table["opposites"] for side in pair)]:
            for phrase, other in permutations(group, 2):
                self._synonyms[keys(phrase)].append(keys(other))
        finder = CueFinder(schema)
        heard = (word for words in lines(schema.language, "clauses") for word in words)
        self._stray = [word for word in heard if word.isalpha() and word not in self.small and not finder.find([word])]
        self._nouns = [frozenset(n for draft in s.whole for n in self.nouns(draft)) for s in material.sentences]
        self._leads = [self._leads_of(variant) for variant in range(len(material.sentences))]

    def vary(self, draft: Draft, variant: int) -> Draft:
        """The same command in another shape, unless that shape could be another variant's."""
        for change, chance in self._mix.variations.items():
            if self._rng.random() < chance:
                changed = getattr(self, f"_{change}")(draft, variant)
                if changed and changed != draft and not self.could_be_another(changed, variant):
                    draft = changed
        return draft

    def dress(self, draft: Draft, variant: int, often: float = 1.0) -> Draft:
        """With what people say around a command."""
        rng, say, mix = self._rng, self._material.say, self._mix
        if len(draft) > 2 and rng.random() < mix.interrupted * often:
            at = rng.randrange(1, len(draft))
            # A stray word teaches that not every unknown word is a value. Beside a value it would be part of it.
            apart = not values(draft[at - 1 : at + 1]) and draft[at - 1] not in self.articles
            stray = rng.choice(self._stray)
            safe = apart and rng.random() < mix.stray and not any(stray in s.words for s in self._material.sentences)
            draft = [*draft[:at], *([stray] if safe else say("hesitations", rng)), *draft[at:]]
        for key, chance in (("politely", mix.politely), ("asides", mix.asides)):
            if rng.random() < chance * often:
                dressed = say(key, rng, x=draft)
                if dressed[-1] == draft[-1] or not self.ends_dictated(draft, variant):
                    draft = dressed
        if self._schema.wake_words and rng.random() < mix.closing_wake_word and not self.ends_dictated(draft, variant):
            draft = [*draft, *keys(rng.choice(self._schema.wake_words)), *say("hesitations", rng)]
        return draft

    def has_command_verb(self, draft: Draft) -> bool:
        return any(words[0] not in self.articles for _, words in self.phrases_in(draft, self._synonyms))

    def ends_dictated(self, draft: Draft, variant: int) -> bool:
        last = draft[-1]
        return isinstance(last, Value) and last.slot in self._schema.profiles[variant].dictated

    def could_be_another(self, draft: Draft, variant: int) -> bool:
        """Whether a variant that means something else has all these words and could hold these slots."""
        schema = self._schema
        words, specs = set(carrier(draft)) - self.articles, schema.variants[variant].slots
        held = {specs[value.slot].types for _, value in values(draft)}
        return any(
            words <= sentences.words
            and schema.meanings[other] != schema.meanings[variant]
            and held <= {spec.types for spec in schema.variants[other].slots.values()}
            for other, sentences in enumerate(self._material.sentences)
        )

    def relatives(self, draft: Draft, variant: int) -> list[int]:
        """The variants that are about the same things as this sentence, its own among them."""
        specs, nouns = self._schema.variants[variant].slots, set(self.nouns(draft))
        things = {name: specs[name].types for _, (name, *_) in values(draft) if self._is_thing(name, variant)}
        return [
            other
            for other in self._material.taught
            if other == variant
            or nouns & self._material.sentences[other].words
            or any(things.get(name) == spec.types for name, spec in self._schema.variants[other].slots.items())
        ]

    def nouns(self, draft: Draft) -> list[str]:
        return [word for first, end in self.noun_phrases(draft) for word in carrier(draft[first + 1 : end])]

    def noun_phrases(self, draft: Draft) -> list[Place]:
        """An article, then a value or a word or both: "the {room} lights"."""
        places = []
        for at, item in enumerate(draft):
            if item in self.articles:
                end = at + 1
                while end < len(draft) and isinstance(draft[end], Value):
                    end += 1
                end += end < len(draft) and draft[end] not in self.small
                if end > at + 1:
                    places.append(Place(at, end))
        return places

    def phrase_of(self, draft: Draft, at: int) -> Place:
        """A value with the article and the preposition that lead up to it."""
        first = at - (at > 0 and draft[at - 1] in self.articles)
        # In "turn on the {room}", "on" belongs to the verb.
        leads = (
            first > 0
            and draft[first - 1] in self.prepositions
            and (first > 2 or draft[first - 1] not in self.particles)
        )
        return Place(first - leads, at + 1)

    def pointing(self, draft: Draft, variant: int) -> Draft | None:
        """With a pronoun for what it acts on: "turn off the lights in the {room}" to "turn them off"."""
        things = [at for at, value in values(draft) if self._is_thing(value.slot, variant)]
        if things and draft[(place := self.phrase_of(draft, things[0])).first] in self.prepositions:
            draft = draft[: place.first] + draft[place.end :]
        for first, end in self.noun_phrases(draft)[:1]:
            whole = all(self._is_thing(value.slot, variant) for _, value in values(draft[first:end]))
            if (
                first
                and whole
                and draft[first] in self._material.table["definite"]
                and self._material.table["pointing"]
            ):
                verb = first - (first > 1 and draft[first - 1] in self.particles)
                return [*draft[:verb], *self._material.say("pointing", self._rng), *draft[verb:first], *draft[end:]]
        return None

    def phrases_in(
        self, draft: Draft, phrases: Iterable[Words] | dict[Words, list[Words]]
    ) -> list[tuple[Place, Words]]:
        """Where these phrases stand among the words, longest first; one inside a longer one does not count."""
        found: list[tuple[Place, Words]] = []
        for at in range(len(draft)):
            for end in range(min(at + 4, len(draft)), at, -1):
                words = tuple(carrier(draft[at:end]))
                if len(words) == end - at and words in phrases and (not found or found[-1][0].end <= at):
                    found.append((Place(at, end), words))
        return found

    def _is_thing(self, slot: str, variant: int) -> bool:
        types, profile = self._schema.variants[variant].slots[slot].types, self._schema.profiles[variant]
        return types[0] in self._schema.lists or (types == ("text",) and slot not in profile.dictated)

    def _with_a_synonym(self, draft: Draft, variant: int) -> Draft | None:
        # "Turn the lights off" holds no "turn off", and "put the lights on" must not become "add the lights on".
        found = [
            (place, words)
            for place, words in self.phrases_in(draft, self._synonyms)
            if place.first or len(words) > 1 or self.particles.isdisjoint([draft[-1], *draft[1:2]])
        ]
        if not found:
            return None
        (first, end), words = self._rng.choice(found)
        return [*draft[:first], *self._rng.choice(self._synonyms[words]), *draft[end:]]

    def _particle_moved(self, draft: Draft, variant: int) -> Draft | None:
        """ "Turn on the lights" to "turn the lights on", or just "lights on"."""
        if len(draft) < 3 or draft[1] not in self.particles or tuple(draft[:2]) not in self._synonyms:
            return None
        end = next((place.end for place in self.noun_phrases(draft) if place.first == 2), None)
        if end is None:
            return None
        if draft[1] in ("on", "off") and self._rng.random() < self._mix.verbless:
            return [*draft[3:end], draft[1], *draft[end:]]
        return [draft[0], *draft[2:end], draft[1], *draft[end:]]

    def _nounless(self, draft: Draft, variant: int) -> Draft | None:
        """ "The {room} lights off" to "the {room} off"."""
        if draft[-1] not in self.particles:
            return None
        for at, value in values(draft):
            if value.slot in self._schema.profiles[variant].targets and self._nouns[variant] & set(
                draft[at + 1 : at + 2]
            ):
                return draft[: at + 1] + draft[at + 2 :]
        return None

    def _compounded(self, draft: Draft, variant: int) -> Draft | None:
        """ "The lights in the {room}" to "the {room} lights"."""
        for at, value in values(draft) if self._material.table["compounds"] else ():
            first, end = self.phrase_of(draft, at)
            if value.slot in self._schema.profiles[variant].targets and draft[first] in self.prepositions:
                for noun in reversed(range(first)):
                    if draft[noun] in self._nouns[variant] and self.particles.issuperset(draft[noun + 1 : first]):
                        return [*draft[:noun], value, *draft[noun:first], *draft[end:]]
        return None

    def _fronted(self, draft: Draft, variant: int) -> Draft | None:
        phrase = self._closing_phrase(draft, variant)
        return phrase + draft[: -len(phrase)] if phrase else None

    def _with_another_slot(self, draft: Draft, variant: int) -> Draft | None:
        phrase = self._closing_phrase(self._rng.choice(self._material.sentences[variant].whole), variant)
        if not phrase or self.ends_dictated(draft, variant):
            return None
        names = [value.slot for _, value in values(draft + phrase)]
        return draft + phrase if len(set(names)) == len(names) else None

    def _with_a_kindred_slot(self, draft: Draft, variant: int) -> Draft | None:
        """ "Play {song}" to "play {artist}", so that the words tell the slot, and not only their place."""
        leads, found = self._leads[variant], values(draft)
        if not (texts := [at for at, value in found if value.slot in leads]):
            return None
        at, taken = self._rng.choice(texts), {value.slot for _, value in found}
        lead = self._lead(draft, at)  # "from {origin}" is never "from {destination}"
        others = [slot for slot, own in leads.items() if slot not in taken and (not lead or lead in own)]
        return [*draft[:at], Value(self._rng.choice(others)), *draft[at + 1 :]] if others else None

    def _leads_of(self, variant: int) -> dict[str, set[str]]:
        """The slots for short texts, and the prepositions that the author put before each."""
        specs, dictated = self._schema.variants[variant].slots, self._schema.profiles[variant].dictated
        leads = defaultdict(set)
        for draft in self._material.sentences[variant].whole:
            for at, value in values(draft):
                if specs[value.slot].is_text and value.slot not in dictated:
                    leads[value.slot].add(self._lead(draft, at))
        return dict(leads)

    def _lead(self, draft: Draft, at: int) -> str:
        first = draft[self.phrase_of(draft, at).first]
        return str(first) if first in self.prepositions else ""

    def _closing_phrase(self, draft: Draft, variant: int) -> Draft | None:
        """A sentence's last "in the {room}", which may stand elsewhere too."""
        if not isinstance(draft[-1], Value) or self.ends_dictated(draft, variant):
            return None
        first, _ = self.phrase_of(draft, len(draft) - 1)
        return draft[first:] if first > 1 and draft[first] in self.prepositions else None

    def _without_a_slot(self, draft: Draft, variant: int) -> Draft | None:
        if not (found := values(draft)):
            return None
        at, _ = self._rng.choice(found)
        first, end = self.phrase_of(draft, at)
        before_noun = end < len(draft) and draft[end] in self._nouns[variant]
        shorter = draft[: at if before_noun else first] + draft[end:]
        named = any(word in self._nouns[variant] for word in carrier(shorter))
        return shorter if named and (before_noun or draft[first] in self.prepositions) else None

    def _clipped(self, draft: Draft, variant: int) -> Draft | None:
        return [item for item in draft if item not in self.articles]
