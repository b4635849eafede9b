"""Things to refuse, for an author who wrote none."""

import string
from collections import Counter
from random import Random

from torch import Tensor

from slu_data.compile.drafts import Draft, carrier, spoken, values
from slu_data.compile.language import Words, lines
from slu_data.compile.material import Material
from slu_data.made_up import made_up
from slu_sdk.schema import TIMES, Schema, SlotSpec
from slu_sdk.text.words import keys
from slu_sdk.values import supported
from slu_train.curriculum.filling import Filler
from slu_train.curriculum.mix import Mix, drawn
from slu_train.curriculum.wording import Wording
from slu_train.pretrained import Pretrained

_TOO_CLOSE = 0.5  # the cosine between sentences above which a shipped one may be the author's own intent
_EVERYDAY = 14_000  # the first word pieces, which are the most frequent
_COMMON = 120  # most frequent words, which say nothing about a subject


class Negatives:
    def __init__(
        self,
        material: Material,
        schema: Schema,
        filler: Filler,
        wording: Wording,
        pretrained: Pretrained,
        authored: Tensor,
        mix: Mix,
        rng: Random,
    ) -> None:
        """`authored` holds the vectors of some of the author's sentences."""
        self._material, self._schema, self._filler, self._wording, self._rng = material, schema, filler, wording, rng
        self._pretrained, self._mix, table = pretrained, mix, material.table
        replies = [words for kind in ("polite", "yes", "fillers") for phrase in table[kind] if (words := keys(phrase))]
        shipped = lines(schema.language, "negatives") + replies
        drawn_on = rng.sample(shipped, min(len(shipped), mix.shipped))
        nearest = (pretrained.sentences(drawn_on) @ authored.T).amax(1).tolist()
        self.own = [words for text in material.assistant.out_of_scope if (words := keys(text))]
        self.shipped = [words for words, cosine in zip(drawn_on, nearest, strict=True) if cosine < _TOO_CLOSE]
        self._opposites: dict[Words, list[Words]] = {}
        for pair in table["opposites"]:
            for side, other in (pair, pair[::-1]):
                self._opposites |= {keys(phrase): list(map(keys, other)) for phrase in side}
        frequent = Counter(word for words in shipped for word in words).most_common(_COMMON)
        self._common = {word for word, _ in frequent}.union(wording.small, *self._opposites)
        written = frozenset().union(*(sentences.words for sentences in material.sentences))
        self._things = [
            noun for noun in lines(schema.language, "nouns") if written.isdisjoint(noun) and not filler.lists.find(noun)
        ]
        everyday = pretrained.vocabulary.pieces[:_EVERYDAY]
        self._words = [word for word in everyday if len(word) > 3 and word.isalpha() and word not in written] or ["x"]
        self._thing_vectors = pretrained.phrases(self._things or [("thing",)])
        self._asks = list(map(material.is_question, material.sentences))
        self._defers = any(slot.endswith("command") for profile in schema.profiles for slot in profile.dictated)
        subjects = set(keys(" ".join(table["narrating"])))  # "I lost my keys" may be how an author's command goes
        self._told = [{d[1] for d in each.whole if d[1:] and d[0] in subjects} for each in material.sentences]

    def far(self) -> list[str]:
        """Something about another subject, or about none."""
        rng = self._rng
        if self.own and rng.random() < min(self._mix.most_out_of_scope, 0.1 + len(self.own) / 400):
            return list(rng.choice(self.own))
        kind = drawn(self._mix.noise, rng)
        if self.shipped and kind == "sentence":
            return list(rng.choice(self.shipped))
        if kind == "letters":
            return ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 6))) for _ in range(rng.randint(1, 4))]
        if kind != "numbers" or "number" not in supported(self._schema.language):
            return [rng.choice(rng.choice(self.shipped or [("x",)])) for _ in range(rng.randint(1, 3))]
        spec = SlotSpec(("number",), min=0, max=rng.choice([9, 100]))
        return [w for _ in range(rng.randint(1, 4)) for w in keys(made_up("number", spec, self._schema.language, rng))]

    def scrambled(self, variant: int) -> list[str] | None:
        """A sentence with its telling words replaced at random, so that its mere shape never makes a command."""
        rng = self._rng
        if self.shipped and rng.random() < self._mix.scrambled_shipped:
            words = [
                w if w in self._common or rng.random() >= self._mix.scrambled_word else rng.choice(self._words)
                for w in rng.choice(self.shipped)
            ]
            draft = self._material.sentences[variant].draw(rng)
            for at, value in (
                values(draft)[-1:] if rng.random() < self._mix.scrambled_with_a_value else ()
            ):  # nor does a place or a day
                first, end = self._wording.phrase_of(draft, at)
                if value.slot not in self._schema.profiles[variant].dictated:
                    words += spoken(self._filler.fill(draft[first:end], variant))
            return words
        draft = self._material.sentences[variant].draw(rng)
        kept: Draft = [word for word in carrier(draft) if word in self._common]
        specs = self._schema.variants[variant].slots
        telling = any(specs[value.slot].types[0] not in ("text", *TIMES) for _, value in values(draft))
        if (
            telling
            or len(kept) == len(carrier(draft))
            or (self._wording.has_command_verb(kept) and not self._asks[variant])
        ):
            return None
        changed = [item if item in kept or not isinstance(item, str) else rng.choice(self._words) for item in draft]
        return spoken(self._filler.fill(changed, variant))

    def near(self, variant: int) -> list[str] | None:
        """Something in the author's own words that is not this command, if this sentence lends itself."""
        rng = self._rng
        draft = self._material.sentences[variant].draw(rng)
        if not draft or any(value.slot in self._schema.profiles[variant].dictated for _, value in values(draft)):
            return None
        twisted = getattr(self, f"_{drawn(self._mix.twists, rng)}")(draft, variant)
        return spoken(self._filler.fill(twisted, variant)) if twisted else None

    def _another_thing(self, draft: Draft, variant: int) -> Draft | None:
        """ "Turn on the toaster", where only the noun said what the command was about."""
        nouns, specs = self._wording.nouns(draft), self._schema.variants[variant].slots
        if len(nouns) != 1 or not self._things or not self._common.issuperset(set(carrier(draft)) - {nouns[0]}):
            return None
        if any(specs[value.slot].types == ("text",) for _, value in values(draft)):
            return None
        at = self._rng.randrange(len(self._things))
        if self._thing_vectors[at] @ self._pretrained.phrases([nouns])[0] > 0.35:  # perhaps a synonym
            return None
        return [word for item in draft for word in (self._things[at] if item == nouns[0] else [item])]

    def _another_deed(self, draft: Draft, variant: int) -> Draft | None:
        """ "Repaint the lights": the author's thing in a sentence that has none of the author's other words."""
        other: Draft = list(self._rng.choice(self.shipped or [()]))
        thing, places = self._thing(draft, variant), self._wording.noun_phrases(other)
        # Whoever names "a latte" mostly wants one, in whatever words. "The lights" come up for many reasons.
        if not thing or not places or thing[0] not in self._material.table["definite"]:
            return None
        first, end = places[0]
        rest = other[:first] + other[end:]
        known = (self._material.sentences[n].words for n in self._wording.relatives(draft, variant))
        words = set(carrier(rest)) - self._wording.articles - self._wording.prepositions
        asks = other[0] in self._material.table["questions"] and self._asks[variant]
        if not words or asks or self._wording.has_command_verb(rest) or any(words <= each for each in known):
            return None
        if first and any(
            other[0] in self._material.sentences[n].words for n in self._wording.relatives(draft, variant)
        ):
            return None
        return [*other[:first], *thing, *other[end:]]

    def _recalled(self, draft: Draft, variant: int) -> Draft | None:
        """ "We had the heating at 25 last winter"."""
        places = self._wording.noun_phrases(draft)
        if not places or not self._material.table["recalling"] or self._asks[variant]:
            return None
        return self._material.say("recalling", self._rng, x=draft[places[0].first :])

    def _narrated(self, draft: Draft, variant: int) -> Draft | None:
        """ "I turned off the lights"."""
        past = next((forms[-1] for forms in self._material.table["past"] if forms[:1] == draft[:1]), None)
        if past is None or past in self._told[variant] or not self._material.table["narrating"]:
            return None
        return self._material.say("narrating", self._rng, x=[past, *draft[1:]])

    def _opposite(self, draft: Draft, variant: int) -> Draft | None:
        """ "Unlock the shop" is as near to "lock the shop" as a sentence can be, and must not lock it."""
        for (first, end), verb in self._wording.phrases_in(draft, self._opposites)[:1]:
            others = self._opposites[verb]
            known = (self._material.sentences[other].words for other in self._wording.relatives(draft, variant))
            # "Stop" and "cancel" undo each other's opposites too, so any undoing verb in a relative counts.
            undoing = [*others, *(w for phrase in self._opposites[others[0]] for w in self._opposites[phrase])]
            named = self._wording.nouns(draft) or values(draft)
            if named and not any(each.issuperset(phrase) for each in known for phrase in undoing):
                opposite: Draft = [*draft[:first], *self._rng.choice(others), *draft[end:]]
                words = set(carrier(opposite)) - self._wording.articles
                return None if any(words <= each.words for each in self._material.sentences) else opposite
        return None

    def _talk(self, draft: Draft, variant: int) -> Draft | None:
        if not (thing := self._thing(draft, variant)) or not self._material.table["talking"]:
            return None
        answers = any(self._asks[other] for other in self._wording.relatives(draft, variant))
        wonders = not answers and self._material.table["wondering"] and self._rng.random() < self._mix.wondering
        return self._material.say("wondering" if wonders else "talking", self._rng, x=thing)

    def _postponed(self, draft: Draft, variant: int) -> Draft | None:
        """ "Lights off in ten minutes" must not switch them off now. An intent that holds a command may take it."""
        rng, language = self._rng, self._schema.language
        relatives = (self._schema.variants[other] for other in self._wording.relatives(draft, variant))
        kinds = {kind for relative in relatives for spec in relative.slots.values() for kind in spec.types}
        if self._defers or self._asks[variant] or kinds & {*TIMES, "duration", "text"}:
            return None
        if "datetime" in supported(language) and rng.random() < self._mix.postponed_to_a_time:
            lead, kind = rng.choice([("at", "datetime"), ("in", "duration"), ("for", "duration")])
            return [*draft, lead, *keys(made_up(kind, SlotSpec((kind,)), language, rng, lead))]
        return [*draft, *tail] if (tail := self._material.say("postponing", rng)) else None

    def _reported(self, draft: Draft, variant: int) -> Draft | None:
        usable = self._material.table["reporting"] and not self._asks[variant]
        imperative = any(place.first == 0 for place, _ in self._wording.phrases_in(draft, self._opposites))
        return self._material.say("reporting", self._rng, x=draft) if usable and imperative else None

    def _fragment(self, draft: Draft, variant: int) -> Draft | None:
        """ "The kitchen lights" says neither on nor off."""
        thing = self._thing(draft, variant)
        if thing and thing[0] in self._material.table["definite"] and self._wording.could_be_another(thing, variant):
            return self._rng.choice([thing, thing[1:], [*keys(self._material.table["no"][0]), *thing[1:]]])
        return None

    def _thing(self, draft: Draft, variant: int) -> Draft | None:
        specs = self._schema.variants[variant].slots
        for first, end in self._wording.noun_phrases(draft)[:1]:
            if all(specs[value.slot].types[0] in self._schema.lists for _, value in values(draft[first:end])):
                return draft[first:end]
        return None
