"""One finished utterance to its commands: cancelled, corrected, split in parts or refused, as the guards find."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from slu_sdk import context
from slu_sdk.decoding import Reading
from slu_sdk.engine import Engine
from slu_sdk.frames import Frame, status
from slu_sdk.guards import Mark, having, inside
from slu_sdk.inheritance import inherited
from slu_sdk.network import Trail
from slu_sdk.result import Slot, Status
from slu_sdk.slots import AMOUNTS, unresolved
from slu_sdk.tags import Stretch
from slu_sdk.words import Word

MAX_REREADS = 24  # of parts and corrections; each is a pass of the network, so this bounds an utterance's cost


class Utterance:
    def __init__(self, engine: Engine, text: str, now: datetime, prompted: bool = False) -> None:
        """`prompted`: the system has just spoken, so a bare answer has a meaning even with no command before it."""
        self._engine, self._text, self._now, self._prompted = engine, text, now, prompted
        self._rereads = 0

    def frames(self, words: list[Word], trail: Trail, before: Frame | None, correcting: bool = False) -> list[Frame]:
        engine, guards = self._engine, self._engine.guards
        keys = [word.key for word in words]
        first, end = guards.core(keys)
        words, keys = words[first:end], keys[first:end]
        reading = trail.close(keys)
        stretches = engine.resolver.mend(reading, keys)
        if not engine.guarded:
            return [self._frame(words, reading, stretches, [], before, correcting)]

        found, habits = guards.find(keys), engine.schema.habits[reading.variant]
        sure = reading.confidence >= engine.threshold
        # Which words are free text cannot be taken from an intent that is in doubt, or that holds for one part only.
        spans = stretches if not found or (sure and not reading.starts) else reading.stretches_of(None)
        if guards.cancels(keys, found, spans, habits) or (not sure and guards.only(keys, "dismissals")):
            return [_refusal(reading, "cancelled")]
        marks = guards.active(found, keys, spans, habits)
        if parts := self._parts(words, reading, marks, spans, trail, before):
            return parts
        if correction := self._correction(keys, marks):
            kept = self._replaced(keys, correction, stretches) if sure else None
            if kept is None:
                return self._corrected(words, correction, trail, before)
            stretches = kept
            marks = [mark for mark in marks if not correction.first <= mark.first < correction.end]
        if having(marks, "negations", "exceptions") and reading.confidence >= engine.threshold / 2:
            return [_refusal(reading, "refused")]
        if not sure:
            return [_refusal(reading, "unknown")]
        return [self._frame(words, reading, stretches, marks, before, correcting)]

    def slots(self, words: Sequence[Word], reading: Reading, stretches: Sequence[Stretch]) -> list[Slot]:
        names, slots = self._engine.schema.slots, []
        for stretch in stretches:
            start, end = words[stretch.first].start, words[stretch.end - 1].end
            said = self._text[start:end]
            slots.append(Slot(names[stretch.slot], said, said, start, end, reading.certainty(stretch), False))
        return slots

    def _frame(
        self,
        words: list[Word],
        reading: Reading,
        stretches: list[Stretch],
        marks: list[Mark],
        before: Frame | None,
        correcting: bool,
    ) -> Frame:
        engine, schema = self._engine, self._engine.schema
        habits, specs = schema.habits[reading.variant], schema.variants[reading.variant].slots
        spoken = self.slots(words, reading, stretches)
        follows = before is not None and (reading.follows or correcting)
        points = bool(having(marks, "pronouns", "dummy_pronouns")) and not any(s.name in habits.targets for s in spoken)
        if engine.guarded and reading.follows:
            alone = before is None and not self._prompted and not points
            # Else any "right" or "good" that is taken for a follow-up would run the last command again.
            empty = before and before.variant == reading.variant and not (spoken or points or marks or habits.repeats)
            astray = before and schema.variants[before.variant].intent != schema.variants[reading.variant].intent
            if alone or empty or (astray and not (points or correcting or self._prompted)):
                return _refusal(reading, "unknown")

        everything = bool(having(marks, "everything"))
        kept = []
        # The author's own "make it ten" needs nothing to point at, but takes it if it is there.
        if before and (follows or engine.guards.points_back(engine.guards.find([w.key for w in words]), stretches)):
            kept = inherited(schema, before, reading.variant, spoken, follows, correcting, everything)
        revised = before.slots if before and (follows or kept) else ()
        slots, problems = engine.resolver.resolve(reading.variant, kept + spoken, self._now, revised)
        if having(marks, "relative", "by"):
            keys = [word.key for word in words]
            for at, stretch in enumerate(stretches, len(kept)):
                amount = not AMOUNTS.isdisjoint(specs[slots[at].name].types)
                if amount and engine.guards.is_relative(keys, marks, stretch, stretches, habits):
                    slots[at] = unresolved(slots[at])
                    problems[slots[at].name] = engine.resolver.reason("relative")
        wanted = before.wanted if before and follows and before.variant == reading.variant and not everything else None
        if points and not everything:
            wanted = next((name for name in specs if name in habits.targets), None)
        if any(slot.name in habits.targets for slot in slots):
            wanted = None
        return Frame(reading.variant, reading.confidence, slots, problems, wanted, follows=follows, reading=reading)

    def _parts(
        self,
        words: list[Word],
        reading: Reading,
        marks: list[Mark],
        spans: list[Stretch],
        trail: Trail,
        before: Frame | None,
    ) -> list[Frame]:
        """The commands on both sides of the first place where another begins; none if there is no such place."""
        for cut, learned in self._cuts([word.key for word in words], reading, marks, spans):
            left = self._reread(words[: cut.first], before, trail)
            right = self._reread(words[cut.end :], left[-1])
            a, b = left[-1], right[0]
            if a.refusal and b.refusal and len(left + right) == 2:
                if learned or reading.confidence < self._engine.threshold:
                    return [a if a.refusal != "unknown" else replace(b, reading=reading)]
                continue
            if not (a.refusal or b.refusal) and a.variant == b.variant:
                specs = self._engine.schema.variants[a.variant].slots
                if reading.variant == a.variant and any(specs[slot.name].repeat for slot in b.slots):
                    continue  # a repeatable slot wins over splitting
                said = [{slot.name for slot in frame.slots if not slot.carried} for frame in (a, b)]
                apart = cut.first < cut.end and not b.follows and status(self._engine.schema, a)[0] == "missing"
                if reading.variant == a.variant and not (said[0] & said[1] or apart) and len(left + right) == 2:
                    continue  # one command, said in two breaths
            return left + right
        return []

    def _cuts(
        self, keys: list[str], reading: Reading, marks: list[Mark], spans: list[Stretch]
    ) -> list[tuple[Mark, bool]]:
        """Where the network hears a new command, and each "and" that nothing else explains."""
        guards, joiners = self._engine.guards, having(marks, "joiners")
        if not reading.starts and not joiners:
            return []
        cuts = {mark: False for mark in joiners if not self._between_values(keys, mark, spans)}
        for at in reading.starts:
            near = [mark for mark in having(guards.find(keys), "joiners") if mark.first <= at <= mark.end]
            cut = near[0] if near else Mark(frozenset(), at, at)
            if not any(span.first < cut.first and cut.end < span.end for span in spans):
                cuts[cut] = True

        def stands(cut: Mark) -> bool:
            if any(cut.first - 1 <= mark.end and mark.first <= cut.end + 1 for mark in having(marks, "corrections")):
                return False
            ranges = (guards.content(side, ["joiners", "harmless"]) for side in (keys[: cut.first], keys[cut.end :]))
            return all(first < end for first, end in ranges)

        return sorted(((cut, learned) for cut, learned in cuts.items() if stands(cut)), key=lambda c: c[0].first)

    def _between_values(self, keys: list[str], mark: Mark, spans: Sequence[Stretch]) -> bool:
        """As in "the kitchen and the study", where the right side alone could be taken for anything."""
        left = next((span for span in spans if span.end == mark.first), None)
        right = next((span for span in spans if span.first >= mark.end), None)
        return bool(left and right and self._engine.guards.small.issuperset(keys[mark.end : right.first]))

    def _correction(self, keys: list[str], marks: list[Mark]) -> Mark | None:
        """The last run of "no, sorry, I mean" that has words on both sides."""
        run: Mark | None = None
        for mark in reversed(having(marks, "corrections", "fillers")):
            if run and mark.end == run.first:
                run = Mark(run.kinds, mark.first, run.end)
            elif not run and "corrections" in mark.kinds and mark.end < self._engine.guards.content(keys)[1]:
                run = mark
        return run if run and run.first else None

    def _replaced(self, keys: list[str], correction: Mark, stretches: list[Stretch]) -> list[Stretch] | None:
        """If the correction is simply another value for a slot, the spans without the old value."""
        new = next((stretch for stretch in stretches if stretch.first >= correction.end), None)
        if new is None or not self._engine.guards.small.issuperset(keys[correction.end : new.first]):
            return None
        earlier = [stretch for stretch in stretches if stretch.end <= correction.first]
        later = stretches[len(earlier) :]
        old = [stretch for stretch in earlier if stretch.slot == new.slot]
        if not old or inside(correction, stretches):
            return None
        # "Tomorrow at six, no, seven" changes a part of the time, which takes the earlier command to work out.
        specs = [variant.slots.get(self._engine.schema.slots[new.slot]) for variant in self._engine.schema.variants]
        if any(spec and "datetime" in spec.types for spec in specs):
            return None
        dropped = {
            max((s for s in earlier if s.slot == said.slot), default=None, key=lambda s: s.first) for said in later
        }
        return [stretch for stretch in stretches if stretch not in dropped]

    def _corrected(self, words: list[Word], correction: Mark, trail: Trail, before: Frame | None) -> list[Frame]:
        *done, mistaken = self._reread(words[: correction.first], before, trail)
        if mistaken.refusal == "unknown" and "no" in correction.kinds and correction.end - correction.first == 1:
            return [replace(mistaken, refusal="refused")]  # "there is no reason to ..." corrects nothing
        frames = self._reread(words[correction.end :], mistaken, correcting=True)
        # What was said before the correction was said in this turn, so it is not carried.
        said = {(slot.name, slot.text): slot for slot in mistaken.slots}
        frames[0].slots = [
            replace(old, value=slot.value, resolved=slot.resolved)
            if slot.carried and (old := said.get((slot.name, slot.text)))
            else slot
            for slot in frames[0].slots
        ]
        frames[0].follows = mistaken.follows
        return done + frames

    def _reread(
        self, words: list[Word], before: Frame | None, trail: Trail | None = None, correcting: bool = False
    ) -> list[Frame]:
        """Read some of the words afresh, with the command before them as their context."""
        self._rereads += 1
        if self._rereads > MAX_REREADS:
            return [Frame(0, 0.0, refusal="unknown")]
        engine = self._engine
        before = None if before and before.refusal else before
        if trail is None:
            heard = before.reading.heard() if before and before.reading else None
            trail = Trail(engine.network, context.vector(engine.schema, heard))
        return self.frames(words, trail, before, correcting)


def _refusal(reading: Reading, why: Status) -> Frame:
    return Frame(reading.variant, reading.confidence, refusal=why, reading=reading)
