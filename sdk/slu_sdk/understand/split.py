"""Where a clause divides: between two commands, or at a correction."""

from collections.abc import Sequence
from dataclasses import replace

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import Phrase, having
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.text.words import Word
from slu_sdk.understand import doubts, particles
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.understand.command import Command, Outcome, Reason, Refusal, is_unknown, status
from slu_sdk.understand.inheritance import displaced

# In "is the hall light on, I mean the study light", the correction is still part of a question.
OUTLASTS_A_CORRECTION = (Reason.QUESTION, Reason.MUSING, Reason.LATER, Reason.RULED_OUT)
_BINDING = (Cue.CONDITION, Cue.EXCEPTION, Cue.CANCEL, Cue.TIME, Cue.RECURRING)
_SURELY_A_REPORT = 0.9  # probability


def seams(clause: Clause) -> list[int]:
    """Where the words alone show that another command begins, as between two of the author's sentences."""
    if clause.verbatim or not clause.profile.is_authored:
        return []
    keys, (first, end), meanings = clause.keys, clause.finder.content(clause.keys), clause.schema.meanings
    found, taken = particles.changes(clause), covered(clause.spans)
    for at, variant in clause.automaton.sentences(keys[: end - 2], first, clause.spans):
        rest = clause.automaton.sentences(keys, at, clause.spans)
        is_another = any(stop == end and meanings[other] != meanings[variant] for stop, other in rest)
        if is_another and at > first + 1 and not taken.issuperset(range(first, at)):  # a name alone may be a sentence
            found.append(at)
    return found


def cuts(clause: Clause, seams: Sequence[int]) -> list[tuple[Phrase, bool]]:
    """Each "and" that nothing else explains, and each place where a new command is heard (with True)."""
    found = {joiner: False for joiner in having(clause.cues, Cue.JOINER) if not _joins_values(clause, joiner)}
    for at in (*clause.starts, *seams):
        near = (joiner for joiner in having(clause.phrases, Cue.JOINER) if joiner.first <= at <= joiner.end)
        cut = next(near, Phrase(frozenset(), at, at))
        if not any(span.first < cut.first and cut.end < span.end for span in clause.shields):
            found[cut] = True
    return sorted((item for item in found.items() if _divides(clause, item[0])), key=lambda item: item[0].first)


def divided(clause: Clause, cut: Phrase, left: Outcome, right: Outcome, expected: bool) -> list[Outcome]:
    """What a clause comes to if it divides here; nothing if it does not.

    `expected`: the network hears a new command here, or is not sure of the clause as a whole.
    """
    if isinstance(left, Command) and isinstance(right, Command):
        if _is_repeat(cut, left, right):
            return [left]
        if right.clause and _borrows_its_verb(right.clause, clause.schema.variants[left.variant].intent):
            return [left, Refusal(Reason.UNSURE, right.clause)]
        return [] if _are_one(clause, cut, left, right) else [left, right]
    if isinstance(left, Refusal) and isinstance(right, Refusal):
        return [Refusal(right.reason if is_unknown(left) else left.reason, clause)] if expected else []
    if is_unknown(right) and _goes_on_with_a_list(clause, cut):
        return []
    if is_unknown(left) and _is_remark(clause, left, 0, cut.first):
        return [right]
    if is_unknown(right) and _is_remark(clause, right, cut.end, len(clause.keys)):
        return [left]
    # A network that has met real sentences with an "and" in them, as in a corpus, knows best where one ends.
    may_ramble = not expected and not clause.profile.is_authored and (is_unknown(left) or is_unknown(right))
    return [] if may_ramble else [left, right]


def _goes_on_with_a_list(clause: Clause, cut: Phrase) -> bool:
    """Nothing but more values for its repeatable slots follows, as in "and then the hall twice"."""
    values = covered(span for span in clause.spans if clause.spec(span).repeat and not clause.spec(span).is_text)
    rest = range(cut.end, len(clause.keys))
    return rest[-1] in values and all(at in values or clause.keys[at] in clause.schema.table.articles for at in rest)


def _borrows_its_verb(part: Clause, intent: str) -> bool:
    """A name alone may be a command of its own, but not in "turn off the lamp and the fan"."""
    if part.intent == intent or len(part.spans) != 1 or not part.spec(part.spans[0]).is_listed:
        return False
    explained = covered([*part.spans, *part.phrases])
    return all(
        at in explained or key in part.finder.small - part.schema.table.particles for at, key in enumerate(part.keys)
    )


def _are_one(clause: Clause, cut: Phrase, left: Command, right: Command) -> bool:
    """Whether the commands on both sides of a cut are halves of the clause's own."""
    if not left.variant == right.variant == clause.variant:
        return False
    if right.doubt and right.clause and right.clause.has_target and doubts.has_a_new_verb(right.clause):
        return False  # "... and dim the lamp"
    if any(clause.specs[slot.name].repeat for slot in right.slots):  # a repeatable slot wins over splitting
        return True
    if cut.first < cut.end and not right.follows and status(clause.schema, left)[0] == "missing":
        return False
    # "It's dark, and put the hall light on" is one command, said in two breaths.
    said = [{slot.name for slot in command.slots if not slot.carried} for command in (left, right)]
    return said[0].isdisjoint(said[1])


def _is_remark(clause: Clause, part: Outcome, first: int, end: int) -> bool:
    """Whether some of the words are only a reason or a complaint, as in "it's dark, and put the light on"."""
    first += clause.finder.content(clause.keys[first:end])[0]
    opens = any(remark.first == first for remark in having(clause.phrases, Cue.REMARK))
    opens = opens or bool(part.clause and part.clause.prediction.acts.get(Act.REPORT, 0) > _SURELY_A_REPORT)
    binding = covered([*clause.names, *having(clause.phrases, *_BINDING)])
    return opens and binding.isdisjoint(range(first, end)) and not clause.is_embedded(end)


def without_asides(clause: Clause) -> list[Word] | None:
    """The order's own words, if the others are reasons or complaints that name nothing."""
    asides = {at for at, role in clause.roles.items() if role is Role.ASIDE}
    if not asides:
        return None
    if len(whole := range(min(asides), max(asides) + 1)) < len(clause.words):  # with the things that it is about
        asides = set(whole)
    elif len(asides) < len(whole):  # on both sides of the order, whose own first word is then in doubt
        return None
    # The "you mustn't" before a verb is no remark of its own.
    last, governing = max(asides), clause.schema.table.governing
    negations = covered(having(clause.phrases, Cue.NEGATION))
    if last + 1 < len(clause.keys) and (clause.keys[last] in governing or last in negations):
        return None
    lists = {kind for spec in clause.specs.values() for kind in spec.types}
    names = (name for name in clause.names if any(clause.schema.views[view].name in lists for view in name.views))
    # The "blade" of "stop the saw so I can change the blade" is on no list, and the order has its own machine.
    had = {span.slot for span in clause.spans if span.first not in asides and span.slot in clause.form.listed}
    values = (span for span in clause.spans if not clause.spec(span).is_text and span.slot not in had)
    named = covered([*names, *values])
    if len(asides) == len(clause.words) or asides & named.union(clause.playing(Role.WHEN, Role.EXCEPT)):
        return None
    return [word for at, word in enumerate(clause.words) if at not in asides]


def _is_repeat(cut: Phrase, left: Command, right: Command) -> bool:
    """The same command again with no "and" is one that was transcribed twice."""
    said = [[(slot.name, slot.value) for slot in command.slots] for command in (left, right)]
    return cut.first == cut.end and left.variant == right.variant and said[0] == said[1]


def correction(clause: Clause) -> Phrase | None:
    """The last run of "no, sorry, I mean" that has words on both sides."""
    if not clause.has(Cue.CORRECTION):
        return None
    run: Phrase | None = None
    for phrase in reversed(having(clause.cues, Cue.CORRECTION, Cue.FILLER)):
        if run and phrase.end == run.first:
            run = run._replace(first=phrase.first)
        elif not run and Cue.CORRECTION in phrase.cues and phrase.end < clause.finder.content(clause.keys)[1]:
            run = phrase
    return run if run and run.first else None


def without_corrected(clause: Clause, correction: Phrase) -> list[Span] | None:
    """If a correction is simply another value for a slot, the spans without the old one."""
    earlier = [span for span in clause.spans if span.end <= correction.first]
    later = clause.spans[len(earlier) :]
    if not later or not clause.leads_to(correction, later[0]):
        return None
    last, spec = {span.slot: span for span in earlier}, clause.spec(later[0])
    # "Tomorrow at six, no, seven" changes a part of the value, which takes the earlier command to work out.
    if spec.is_time or "duration" in spec.types or later[0].slot not in last:
        return None
    dropped = [last.get(span.slot) for span in later]
    return [span for span in clause.spans if span not in dropped]


def past(clause: Clause, correction: Phrase, spans: list[Span]) -> Clause:
    """The clause once a correction has been dealt with, so that its "no" and the old value mean nothing more."""
    cues = [cue for cue in clause.cues if not correction.first <= cue.first < correction.end]
    earlier = [span for span in clause.spans if span.end <= correction.first]
    later = {clause.name(span) for span in spans if span not in earlier}
    gone = displaced(clause.schema.variants[clause.variant], map(clause.name, earlier), later)
    spans = [span for span in spans if span not in earlier or clause.name(span) not in gone]
    old = covered([correction, *(span for span in clause.spans if span not in spans)])
    return replace(clause, spans=spans, cues=cues, corrected=frozenset(old))


def as_corrected(command: Command, mistaken: Command) -> Command:
    """What was said before a correction was said in this turn, so it is not carried."""
    said = {(slot.name, slot.text): slot for slot in mistaken.slots}
    slots = []
    for slot in command.slots:
        old = said.get((slot.name, slot.text)) if slot.carried else None
        slots.append(old._replace(value=slot.value, resolved=slot.resolved, group=slot.group) if old else slot)
    return command._replace(slots=slots, follows=mistaken.follows)


def _joins_values(clause: Clause, joiner: Phrase) -> bool:
    """As in "the kitchen and the study", where the right side alone could be taken for anything."""
    spans = clause.shields
    left = next((span for span in spans if span.end == joiner.first), None)
    right = next((span for span in spans if clause.leads_to(joiner, span)), None)
    if left is None or right is None:
        return False
    # "A pasta timer for ten minutes and a rice timer ..." begins its slots again.
    spec = clause.specs.get(clause.name(right))
    again = right.slot != left.slot and any(span.slot == right.slot and span.end <= left.first for span in spans)
    return not (again and spec and not spec.repeat)


def _divides(clause: Clause, cut: Phrase) -> bool:
    if any(cut.first - 1 <= each.end and each.first <= cut.end + 1 for each in having(clause.cues, Cue.CORRECTION)):
        return False
    sides = clause.keys[: cut.first], clause.keys[cut.end :]
    return all(first < end for first, end in (clause.finder.content(s, Cue.JOINER, Cue.HARMLESS) for s in sides))
