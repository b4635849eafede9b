"""An endless stream of training samples: the author's commands, and all that people do to them."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from slu_data.assistant import Conversation
from slu_data.compile.drafts import ANY, Draft, Sample, from_example, from_template, spoken, values
from slu_data.compile.material import Material
from slu_data.compile.rows import Rows
from slu_data.compile.schema import shape, shared_sentences
from slu_sdk.model import context
from slu_sdk.schema import Schema
from slu_sdk.text.vocabulary import MAX_WORDS
from slu_train.curriculum.filling import Filler
from slu_train.curriculum.follow_ups import FollowUps
from slu_train.curriculum.mix import AUTHORED, AUTHORED_TINY, CORPUS, LARGE, SMALL_CORPUS, drawn
from slu_train.curriculum.negatives import Negatives
from slu_train.curriculum.repeats import Repeats
from slu_train.curriculum.wording import Wording
from slu_train.pretrained import Pretrained

_EXAMPLES = 60
_COMPARED = 1200  # of the author's sentences that the shipped negatives are held against


class Curriculum:
    def __init__(self, material: Material, schema: Schema, pretrained: Pretrained, model: str, rng: Random) -> None:
        corpus = CORPUS if material.size > LARGE else SMALL_CORPUS
        mix = corpus if material.corpus else AUTHORED if model == "base" else AUTHORED_TINY
        self._material, self._schema, self._mix, self._rng = material, schema, mix, rng
        self._rows, self._filler = Rows(material, schema), Filler(material, schema, pretrained, mix, rng)
        self.sample, self.lists = self._rows.sample, self._filler.lists
        self._wording = Wording(material, schema, mix, rng)
        self._follow_ups = FollowUps(material, schema, self._filler, self._wording, mix, rng)
        self._repeats = Repeats(material, schema, self._filler, mix, rng)
        self.shared = {} if material.corpus else shared_sentences(material, schema)
        self._reach = list(accumulate(material.sentences[number].weight ** mix.evenness for number in material.taught))
        self._turns = [
            (sample, from_example(turn))
            for dialog in material.assistant.dialogs
            for sample, turn in zip(self.conversation(dialog), dialog, strict=True)
            if sample.words
        ]
        self._unused_turns: list[tuple[Sample, Draft]] = []
        self._recent: dict[int, deque[Sample]] = defaultdict(lambda: deque(maxlen=300))

        each = max(8, min(60, _COMPARED // material.none))
        self.typical = [s for number in material.taught for _ in range(each) if (s := self.fresh(number))]
        self.typical += [sample for sample, _ in rng.sample(self._turns, min(len(self._turns), _COMPARED))]
        self.vectors = pretrained.sentences([sample.words for sample in self.typical])
        self.negatives = Negatives(material, schema, self._filler, self._wording, pretrained, self.vectors, mix, rng)

    def __iter__(self) -> Iterator[Sample]:
        material, mix, rng = self._material, self._mix, self._rng
        turns = min(mix.turns * len(self._turns) / material.size, mix.most_turns)
        while True:
            if rng.random() < turns:
                sample: Sample | None = self._turn()
            elif material.taught:
                variant = rng.choices(material.taught, cum_weights=self._reach)[0]
                sample = getattr(self, f"_{drawn(mix.kinds, rng)}")(variant)
            else:
                sample = self._far(0)
            if sample and 0 < len(sample.words) <= MAX_WORDS:
                yield sample

    def fresh(self, variant: int, template: str | None = None) -> Sample | None:
        """A sentence just as the author would expect it; None if two intents share it."""
        material = self._material
        draw = material.sentences[variant].draw
        draft = from_template(material.templates, template, self._rng) if template else draw(self._rng)
        if not draft or self.is_shared(draft, variant):
            return None
        return self.sample(self._filler.fill(draft, variant, fair=True), variant)

    def with_pronouns(self) -> list[Sample]:
        """A few of each class's sentences as "turn them off", where it has such."""
        drafts = ((n, self._material.sentences[n].draw(self._rng)) for n in self._material.taught for _ in range(4))
        pointing = ((n, self._wording.pointing(draft, n)) for n, draft in drafts if draft)
        return [self.sample(self._filler.fill(draft, n, fair=True), n) for n, draft in pointing if draft]

    def examples(self, variant: int) -> list[Sample]:
        """Some of them, as they were written."""
        return [self.sample(draft, variant) for draft, _ in self._material.sentences[variant].examples[:_EXAMPLES]]

    def unseen(self, variant: int) -> Sample | None:
        """A varied command, as a stand-in for a stranger's wording."""
        return self._command(variant, alone=True)

    def is_shared(self, draft: Draft, variant: int) -> bool:
        return bool(self.shared) and shape(draft, self._schema.variants[variant]) in self.shared

    def conversation(self, conversation: Conversation) -> Iterator[Sample]:
        for turn, sample in zip(conversation, self._rows.conversation(conversation), strict=True):
            if sample.follows and not self._material.corpus and not sample.actions:
                sample.follows = not self._follow_ups.stands_alone(from_example(turn), sample.label)
            yield sample

    def _draft(self, variant: int) -> Draft:
        draft = self._material.sentences[variant].draw(self._rng)
        if not draft or self.is_shared(draft, variant):
            return []
        return self._filler.fill(self._wording.vary(draft, variant), variant)

    def _command(self, variant: int, alone: bool = False) -> Sample | None:
        material, rng = self._material, self._rng
        if not (draft := self._draft(variant)):
            shared = material.sentences[variant].draw(rng)
            ambiguous = shared and self.is_shared(shared, variant) and not alone
            return self._nothing(spoken(self._filler.fill(shared, variant))) if ambiguous else None
        draft = self._repeats.repeated(draft, variant)
        sample = self.sample(self._wording.dress(draft, variant), variant)
        self._recent[variant].append(sample)
        return sample if alone else self._after_anything(sample)

    def _far(self, variant: int) -> Sample | None:
        return self._nothing(self.negatives.far())

    def _near(self, variant: int) -> Sample | None:
        words = self.negatives.near(variant)
        return self._nothing(words) if words else None

    def _scrambled(self, variant: int) -> Sample | None:
        words = self.negatives.scrambled(variant)
        return self._nothing(words) if words else None

    def _nothing(self, words: list[str]) -> Sample:
        draft = self._wording.dress(list(words), 0, self._mix.dressed_negatives)
        sample = self.sample(draft, self._material.none)
        sample.spans = None
        return self._after_anything(sample)

    def _several(self, variant: int) -> Sample | None:
        """Two or three commands in a row, of which one may be beyond the assistant."""
        material, rng = self._material, self._rng
        last = self._draft(variant)
        foreign = rng.random() < self._mix.foreign_first
        draft: Draft = list(self.negatives.far() if foreign else last)
        starts = []
        for _ in range(1 + (rng.random() < self._mix.third_command)):
            if not last or self._wording.ends_dictated(last, variant):
                break
            other = rng.choices(material.taught, cum_weights=self._reach)[0]
            joiner, more = material.say("joining", rng), self._draft(other)
            way = "joined" if foreign else drawn(self._mix.seconds, rng)
            if way == "foreign":
                more = list(self.negatives.far())
            elif way == "pointing":
                other = rng.choice(self._wording.relatives(last, variant))
                more = self._wording.pointing(self._draft(other), other) or more[:0]
            elif way == "elliptic":
                other, more = variant, self._follow_ups.elliptic(self._draft(variant)) or self._draft(variant)
            elif way == "unjoined" and (other != variant or (values(last) and values(more))):
                joiner = []
            if not more:
                break
            starts.append(len(self.sample(draft, ANY).words))
            draft, last, variant = [*draft, *joiner, *more], more, other
        sample = self.sample(draft, ANY)
        sample.starts = tuple(starts)
        return self._after_anything(sample) if starts and starts[-1] < len(sample.words) else None

    def _retracted(self, variant: int) -> Sample | None:
        """Negated, cancelled or corrected. The guards act on these, and need the intent and slots to be right."""
        rng, say = self._rng, self._material.say
        if not (draft := self._draft(variant)):
            return None
        way = drawn(self._mix.retractions, rng)
        if way == "negating":
            draft = say("negating", rng, x=draft)
        elif self._wording.ends_dictated(draft, variant) and way != "correcting":
            return None
        elif way == "cancelling":
            draft = say("cancelling", rng, x=draft)
        elif way == "excepting" and (found := values(self._draft(variant))):
            draft += say("excepting", rng, x=list(found[0][1].words)) if self._material.table["excepting"] else []
        elif way != "correcting":
            other = rng.choice(self._material.taught)
            return self.sample([*draft, *say("correcting", rng), *self._draft(other)], ANY)
        else:
            draft = self._follow_ups.corrected(draft, variant)
        return self.sample(draft, variant)

    def _follow_up(self, variant: int) -> Sample | None:
        rng = self._rng
        draft, asked = self._follow_ups.follow_up(variant)
        if not draft or not self._recent[variant]:
            return None
        if rng.random() < self._mix.orphan:  # with nothing before it, it means nothing
            if self._follow_ups.stands_alone(draft, variant):
                return None
            sample = self.sample(draft, self._material.none)
            other = rng.choice(self._material.taught)
            if self._follow_ups.is_foreign(draft, variant, other) and self._recent[other]:  # nor after such a command
                asked = self._follow_ups.askable(other) if rng.random() < self._mix.orphan_after_a_question else None
                sample.before = self._earlier(other, lacking=asked)
                sample.actions = (context.asking(asked),) if asked else ()
        else:
            sample = self.sample(draft, variant)
            sample.before = self._earlier(variant, lacking=asked)
            sample.actions = (context.asking(asked),) if asked else ()
        sample.follows = True
        return sample

    def _pointing(self, variant: int) -> Sample | None:
        whole = self._draft(variant)
        draft = self._wording.pointing(whole, variant)
        relative = self._rng.choice(self._wording.relatives(whole, variant))
        if not draft or not self._recent[relative]:
            return None
        sample = self.sample(self._wording.dress(draft, variant), variant)
        # With nothing before it, a command that can ask for its target still has an intent.
        if not self._schema.profiles[variant].targets or self._rng.random() < self._mix.pointing_at_something:
            sample.before = self._earlier(relative)
        return sample

    def _turn(self) -> Sample:
        self._unused_turns = self._unused_turns or self._rng.sample(self._turns, len(self._turns))
        turn, draft = self._unused_turns.pop()
        if turn.label == self._material.none or not values(draft):
            return turn
        sample = self.sample(self._filler.fill(draft, turn.label), turn.label)
        sample.before, sample.actions, sample.follows, sample.original = turn.before, turn.actions, turn.follows, turn
        return sample

    def _after_anything(self, sample: Sample) -> Sample:
        """What came before must not bend a whole command, nor make one out of chatter."""
        material, rng = self._material, self._rng
        if material.corpus and self._turns:
            turn = rng.choice(self._turns)[0]
            sample.before, sample.actions = turn.before, turn.actions
        elif rng.random() < self._mix.after_a_command and material.taught:
            variant = (
                sample.label
                if sample.label in material.taught and rng.random() < self._mix.after_the_same
                else rng.choice(material.taught)
            )
            asked = self._follow_ups.askable(variant) if rng.random() < self._mix.after_a_question else None
            if self._recent[variant]:
                sample.before = self._earlier(variant, lacking=asked)
                sample.actions = (context.asking(asked),) if asked else ()
        return sample

    def _earlier(self, variant: int, lacking: str | None = None) -> Sample:
        """A command that the network has probably read by now, so that its own output can be the context."""
        recent = self._recent[variant]
        earlier = recent[self._rng.randrange(len(recent))]
        earlier.before = earlier.before if earlier.prediction is None else None  # or else the chain never ends
        slot = self._schema.slots.index(lacking) if lacking else None
        kept = [span for span in earlier.spans or () if span.slot != slot]
        return earlier if len(kept) == len(earlier.spans or ()) else Sample(earlier.words, kept, variant)
