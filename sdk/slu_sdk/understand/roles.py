"""What each word outside the slots does, by the starting weights' head, the word table and the author's own words."""

import re
from collections.abc import Iterator
from functools import lru_cache

from slu_sdk import values
from slu_sdk.text.cues import having
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand.acts import SURE, rests_on_the_table, written_openings
from slu_sdk.understand.clause import Clause, covered

_ROLE = {Role.VALUE: 0.8, Role.WHEN: 0.7, Role.ASIDE: 0.5, Role.EXCEPT: 0.5}  # probability at which a word has each


def roles(clause: Clause) -> list[Role]:
    """For each word. Those inside a slot do not matter."""
    found = [Role.WORDING] * len(clause.keys)
    if clause.verbatim:
        return found
    rules = _RULES if clause.profile.is_authored else _RULES_FOR_A_CORPUS
    for rule in rules:
        for role, first, end in rule(clause):
            found[first:end] = [role] * (end - first)
    return found


_Found = Iterator[tuple[Role, int, int]]  # a role, and its words


def _by_heads(clause: Clause) -> _Found:
    """A word that the author wrote for this intent is wording, whatever it is elsewhere."""
    if not clause.prediction.has_heads:
        return
    plain, finder = clause.profile.words | words_of(clause.intent), clause.finder
    known = covered([*clause.spans, *clause.phrases])
    for at, (word, chances) in enumerate(zip(clause.keys, clause.prediction.roles, strict=True)):
        role = next((role for role, least in _ROLE.items() if chances[role] > least), None)
        if role is Role.VALUE and clause.profile.spare:
            continue
        if role is Role.ASIDE or (role and not (word in plain or at in known or finder.is_function_word(word))):
            yield role, at, at + 1


@lru_cache(maxsize=256)
def words_of(intent: str) -> frozenset[str]:
    """The author wrote the name too: "grocery" is no value that `add_groceries` has missed."""
    words = intent.lower().split("_")
    return frozenset({*words, *(re.sub("ies$", "y", word).removesuffix("s") for word in words)})


def _unlisted_name(clause: Clause) -> _Found:
    """With no name in it a command is at its broadest, so a word that nothing explains may be one."""
    if clause.open_slot is None:
        return
    keys, finder, explained = clause.keys, clause.finder, covered([*clause.spans, *clause.phrases])
    kind, *opening = finder.opening(keys, clause.spans)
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
    """Even a common word is, if it follows "the" where the author has another, as in "the left light"."""
    keys, word = clause.keys, clause.keys[at]
    if clause.finder.is_strange(word, clause.profile):
        return True
    if not at or keys[at - 1] not in clause.schema.table.articles or not clause.profile.targets:
        return False
    first, end = clause.finder.content(keys)
    table = clause.schema.table
    if at == end - 1 > 1 and keys[at - 2] in table.prepositions - table.absolute - table.particles:  # "by the bed"
        return not clause.has(Cue.EVERYTHING) and clause.automaton.opening(clause.variant, keys, first) <= at
    if clause.automaton.opening(clause.variant, keys, first) != at:
        return False
    return clause.automaton.opening(clause.variant, keys[:at] + keys[at + 1 :], first) > at


def _cut_text(clause: Clause) -> _Found:
    """Without heads, a new word straight before a short text may be a part of it: "smoked" in "smoked tofu"."""
    if not rests_on_the_table(clause):
        return
    verb, strange = clause.finder.content(clause.keys)[0], clause.strange_words()
    for span in clause.spans:
        is_short = clause.spec(span).is_text and clause.name(span) not in clause.profile.dictated
        if is_short and span.first - 1 > verb and span.first - 1 in strange:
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
    kind, _, end = clause.finder.opening(keys, clause.spans)
    if kind is not Act.REPORT:
        return 0
    polite, taken = {phrase.first: phrase.end for phrase in having(clause.cues, Cue.POLITE)}, covered(clause.spans)
    for at in range(end, len(keys)):
        verb = polite.get(at, at)
        if at in taken or verb >= len(keys) or clause.finder.is_function_word(keys[verb]):
            continue
        written = keys[verb : clause.automaton.opening(None, keys, verb)]
        if (written and verb > at + 1) or not table.articles.isdisjoint(written[1:3]):  # "can you ...", "turn off the"
            governed = keys[at - 1] in table.governing or keys[at - 1] in table.stating
            return 0 if governed or clause.finder.opening(keys, (), at)[0] is not Act.ORDER else at
    return 0


def _numbers(clause: Clause) -> _Found:
    """As in "two or three minutes", or "at six"."""
    taken = covered([*clause.spans, *clause.phrases])
    new = {
        at for at, word in enumerate(clause.keys) if at not in taken and clause.finder.is_strange(word, clause.profile)
    }
    if not new:
        return
    for word, first, end in values.digits(clause.keys, clause.schema.language):
        if word[:1].isdigit() and first in new:
            yield Role.WHEN if first and clause.keys[first - 1] in clause.finder.small else Role.VALUE, first, end


def _other_actions(clause: Clause) -> _Found:
    """As in "skip the alarm at seven", where the intent sets one."""
    keys, undoing = clause.keys, clause.schema.table.undoing
    if clause.follows or undoing.isdisjoint(keys):
        return
    idioms = (phrase for phrase in clause.phrases if phrase.end - phrase.first > 1)
    taken = covered([*clause.spans, *idioms])
    takes_away = "from" in keys or any(
        clause.spec(s).is_amount and keys[s.end : s.end + 1] == ["off"] for s in clause.spans
    )
    if clause.prediction.has_heads and clause.confidence > SURE and not takes_away:  # "kick off the timer"
        undoing -= clause.schema.table.particles
    found = [(at, at + 1) for at, word in enumerate(keys) if word in undoing and word not in clause.profile.words]
    if found and not written_openings(clause, undoing):
        yield from ((Role.ACTION, first, end) for first, end in found if first not in taken)


def _opposites(clause: Clause) -> _Found:
    """As in "unlock the shop", where the author only locks it."""
    written, taken = clause.profile.words, covered(clause.spans)
    for at, word in enumerate(clause.keys):
        stem = re.sub("^(un|dis)(?=...)", "", word)
        if at not in taken and word not in written and clause.automaton.opening(clause.variant, [stem]):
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
        for at in (span.first - 2 for span in clause.spans if clause.name(span) in clause.profile.targets):
            joins = at >= everything.end and clause.keys[at + 1] in clause.schema.table.articles
            excepts = clause.prediction.has_heads and clause.prediction.roles[at][Role.EXCEPT] > _ROLE[Role.EXCEPT]
            if joins and (excepts or clause.finder.is_strange(clause.keys[at], clause.profile)):
                yield Role.EXCEPT, at, at + 1


# A later rule's finding takes the place of an earlier one's.
_RULES = (
    _unlisted_name,
    _cut_text,
    _numbers,
    _other_actions,
    _opposites,
    _asides,
    _by_heads,
    _times,
    _exceptions,
    _unknown_exceptions,
)
_RULES_FOR_A_CORPUS = (_exceptions,)
