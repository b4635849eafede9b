"""What each word outside the slots does, by the starting weights' head, the word table and the author's own words."""

import re
from collections.abc import Callable, Iterator

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand.acts import SURE, rests_on_the_table, written_openings
from slu_sdk.understand.clause import Clause, covered, in_order
from slu_sdk.values.languages import lookup

_ROLE = {Role.VALUE: 0.8, Role.WHEN: 0.7, Role.EXCEPT: 0.5}  # probability at which a word has each
_OPPOSITE = re.compile("(?:un|dis)(.{3,})")
_Found = Iterator[tuple[Role, int, int]]  # a role, and its words


def roles(clause: Clause) -> dict[int, Role]:
    """For the words that are more than wording. Those inside a slot do not matter."""
    found: dict[int, Role] = {}
    for rule in _rules(clause):  # a later rule's finding takes the place of an earlier one's
        for role, first, end in rule(clause):
            found |= dict.fromkeys(range(first, end), role)
    asides = {at for at, role in found.items() if role is Role.ASIDE}
    if any(clause.is_embedded(at + 1) for at in asides if at + 1 not in asides):
        return {at: role for at, role in found.items() if role is not Role.ASIDE}
    return found


def with_unlisted_name(clause: Clause) -> list[Span]:
    """A value that no slot holds, as in "turn off the lights outside", is taken for a name that is not listed."""
    words, slot = clause.playing(Role.VALUE), clause.open_slot
    if not words or slot is None or words[-1] - words[0] >= len(words):
        return clause.spans
    if clause.follows and not clause.finder.small.intersection(clause.keys[: words[0]]):  # "watch out" names nothing
        return clause.spans
    return in_order([*clause.spans, Span(slot, words[0], words[-1] + 1)])


def _rules(clause: Clause) -> list[Callable[[Clause], _Found]]:
    """Those that this clause may need."""
    if not clause.profile.is_authored:
        return [_exceptions]
    table: tuple[tuple[object, tuple[Callable[[Clause], _Found], ...]], ...] = (
        (clause.open_slot is not None, (_unlisted_name,)),
        (rests_on_the_table(clause), (_cut_text,)),
        (clause.loose, (_numbers,)),
        (not clause.schema.table.undoing.isdisjoint(clause.keys), (_other_actions,)),
        (clause.loose, (_opposites,)),
        (clause.cues or clause.opening[0] is Act.REPORT, (_asides,)),
        (clause.prediction.has_heads, (_by_heads,)),
        (clause.cues, (_times, _exceptions, _unknown_exceptions)),
    )
    return [rule for is_needed, rules in table if is_needed for rule in rules]


def _by_heads(clause: Clause) -> _Found:
    """A word that the author wrote for this intent is wording, whatever it is elsewhere."""
    chances = clause.prediction.roles
    for at in clause.loose:
        word = clause.keys[at]
        if chances[Role.WORDING][at] > 0.5 or word in clause.form.intent_words or clause.finder.is_function_word(word):
            continue
        for role, least in _ROLE.items():
            if chances[role][at] > least and not (role is Role.VALUE and clause.profile.spare):
                yield role, at, at + 1
    if max(chances[Role.ASIDE]) > 0.5:
        yield from ((Role.ASIDE, at, at + 1) for at, chance in enumerate(chances[Role.ASIDE]) if chance > 0.5)


def _unlisted_name(clause: Clause) -> _Found:
    """With no name in it a command is at its broadest, so a word that nothing explains may be one."""
    keys, finder, explained = clause.keys, clause.finder, covered([*clause.spans, *clause.phrases])
    kind, *opening = clause.opening
    if kind is Act.ORDER:  # "I said ..."
        explained.update(range(*opening))
    for name in clause.loose_names()[:1]:
        if covered([name]).isdisjoint(covered(clause.spans)):
            yield Role.VALUE, name.first, name.end
            return
    strange = [at not in explained and _is_strange(clause, at) for at in range(len(keys))]
    for first in (at for at in range(len(keys)) if strange[at]):
        end = next((at for at in range(first, len(keys)) if not strange[at]), len(keys))
        # After "the" or "in", at the end, or straight before a noun. Elsewhere it is more likely a verb.
        closes = first > 0 and end == len(keys) and not any(strange[:first])
        qualifies = end < len(keys) and end not in explained and not finder.is_function_word(keys[end])
        if (first > 0 and keys[first - 1] in finder.small) or closes or qualifies:
            yield Role.VALUE, first, end
            return


def _is_strange(clause: Clause, at: int) -> bool:
    """Even a common word is, if it follows "the" where the author has another: "the left light", "the back room"."""
    keys, table, opening = clause.keys, clause.schema.table, clause.automaton.opening
    if clause.finder.is_strange(keys[at], clause.profile):
        return True
    if not at or keys[at - 1] not in table.articles or not clause.profile.targets:
        return False
    first, end = clause.finder.content(keys)
    if at == end - 1 > 1 and keys[at - 2] in table.prepositions - table.absolute - table.particles:  # "by the bed"
        return not clause.has(Cue.EVERYTHING) and opening(clause.variant, keys, first) <= at
    if opening(clause.variant, keys, first) != at:
        return False
    is_last = end - at == 2 and at > 1 and keys[at - 2] in table.prepositions - table.particles
    if is_last and opening(clause.variant, keys, first, [Span(clause.form.targets[0], at, end)]) == end:
        return True  # it stands where a name would: "in the kids room"
    return any(opening(clause.variant, keys[:at] + keys[at + length :], first) > at for length in (1, 2))


def _cut_text(clause: Clause) -> _Found:
    """Without heads, a new word straight before a short text may be a part of it: "smoked" in "smoked tofu"."""
    verb, strange = clause.finder.content(clause.keys)[0], clause.strange_words()
    for span in clause.spans:
        if span.slot in clause.form.short_texts and span.first - 1 > verb and span.first - 1 in strange:
            yield Role.VALUE, span.first - 1, span.first


def _asides(clause: Clause) -> _Found:
    """A reason or a complaint: "it's dark" before the order, or "because I'm cold" after it."""
    keys, start = clause.keys, _after_a_remark(clause)
    yield Role.ASIDE, 0, start
    for remark in having(clause.cues, Cue.REMARK):
        if remark.first > start and keys[remark.first - 1] not in clause.schema.table.governing:
            yield Role.ASIDE, remark.first, len(keys)
            return


def _after_a_remark(clause: Clause) -> int:
    """Where an order starts in a clause that opens as a report; else 0."""
    keys, table = clause.keys, clause.schema.table
    kind, _, end = clause.opening
    if kind is not Act.REPORT:
        return 0
    polite, taken = {phrase.first: phrase.end for phrase in having(clause.cues, Cue.POLITE)}, covered(clause.spans)
    fillers = {phrase.first: phrase.end for phrase in having(clause.cues, Cue.FILLER)}  # "I'm cold, so ..."
    for at in range(end, len(keys)):
        verb = polite.get(at, fillers.get(at, at))
        if at in taken or verb >= len(keys) or clause.finder.is_function_word(keys[verb]):
            continue
        written = keys[verb : clause.automaton.opening(None, keys, verb)]
        is_led = verb > at + 1 or at in fillers  # "can you ..."
        if (written and is_led) or not table.articles.isdisjoint(written[1:3]):  # "turn off the"
            governed = keys[at - 1] in table.governing or keys[at - 1] in table.stating
            return 0 if governed or clause.finder.opening(keys, (), at)[0] is not Act.ORDER else at
    return 0


def _numbers(clause: Clause) -> _Found:
    """As in "two or three minutes", or "at six"."""
    if not (new := clause.strange_words()):
        return
    for word, first, end in values.digits(clause.keys, clause.schema.language):
        if word[:1].isdigit() and first in new:
            yield Role.WHEN if first and clause.keys[first - 1] in clause.finder.small else Role.VALUE, first, end


def _other_actions(clause: Clause) -> _Found:
    """As in "skip the alarm at seven", where the intent sets one."""
    keys, undoing = clause.keys, clause.schema.table.undoing
    if clause.follows:
        return
    idioms = (phrase for phrase in clause.phrases if phrase.end - phrase.first > 1)
    taken = covered([*clause.spans, *idioms])
    amounts = (span for span in clause.spans if span.slot in clause.form.amounts)  # "ten minutes off", "ten rpm off"
    takes_away = "from" in keys or any("off" in keys[span.end : span.end + 2] for span in amounts)
    if clause.prediction.has_heads and clause.confidence > SURE and not takes_away:  # "kick off the timer"
        undoing -= clause.schema.table.particles
    found = [(at, at + 1) for at, word in enumerate(keys) if word in undoing and word not in clause.profile.words]
    if found and not written_openings(clause, undoing):
        yield from ((Role.ACTION, first, end) for first, end in found if first not in taken)


def _opposites(clause: Clause) -> _Found:
    """As in "unlock the shop", where the author only locks it, and "keep mopping", where they only stop it."""
    verb = clause.finder.content(clause.keys)[0]
    goes_on = verb in clause.loose and clause.keys[verb] in lookup(clause.schema.language).continuing
    if goes_on and written_openings(clause, ("stop", "pause", "cancel")):
        yield Role.ACTION, verb, verb + 1
    for at in clause.loose:
        if (found := _OPPOSITE.fullmatch(clause.keys[at])) and clause.automaton.opening(clause.variant, [found[1]]):
            yield Role.ACTION, at, at + 1


def _times(clause: Clause) -> _Found:
    for phrase in having(clause.cues, Cue.CONDITION, Cue.RECURRING, Cue.TIME):
        if Cue.TIME not in phrase.cues or not clause.profile.words.issuperset(clause.keys[phrase.first : phrase.end]):
            yield Role.WHEN, phrase.first, phrase.end


def _exceptions(clause: Clause) -> _Found:
    for phrase in having(clause.cues, Cue.EXCEPTION):
        yield Role.EXCEPT, phrase.first, phrase.end


def _unknown_exceptions(clause: Clause) -> _Found:
    """In "every light save the kitchen", the word that joins "every" to a target is none that we know."""
    for everything in having(clause.cues, Cue.EVERYTHING):
        for at in (span.first - 2 for span in clause.spans if span.slot in clause.form.targets):
            joins = at >= everything.end and clause.keys[at + 1] in clause.schema.table.articles
            excepts = clause.prediction.has_heads and clause.prediction.roles[Role.EXCEPT][at] > _ROLE[Role.EXCEPT]
            if joins and (excepts or clause.finder.is_strange(clause.keys[at], clause.profile)):
                yield Role.EXCEPT, at, at + 1
