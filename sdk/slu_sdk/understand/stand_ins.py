"""A name that training never saw can mislead the network: "timer plug" is no timer. So a clause that leaves one
without a slot is read again, with a known name in its place. So is one whose pronoun makes it unfamiliar."""

from slu_sdk.text.cues import having
from slu_sdk.text.lists import Lists, Match
from slu_sdk.text.words import Word, keys
from slu_sdk.understand.clause import POINTING, Clause
from slu_sdk.understand.command import Turn
from slu_sdk.understand.policy import Policy


def are_needed(clause: Clause, lists: Lists, policy: Policy) -> bool:
    if not any(map(lists.stand_in, clause.names)):
        return False
    return not policy.is_sure(clause) or not all(clause.holds(n) or _is_wording(clause, n) for n in clause.names)


def substituted(clause: Clause, lists: Lists) -> tuple[list[Word], list[Match]]:
    """The words with known names, and where those are. Offsets still point at each name as it was said."""
    words, names, done = list[Word](), list[Match](), 0
    for name in clause.names:
        if name.first >= done:  # names may overlap
            said = clause.words[name.first : name.end]
            known = [Word(key, said[0].start, said[-1].end) for key in lists.stand_in(name) or ()] or said
            words += clause.words[done : name.first]
            names.append(name._replace(first=len(words), end=len(words) + len(known)))
            words, done = words + known, name.end
    return words + clause.words[done:], names


def better(first: Clause, again: Clause, policy: Policy) -> Clause:
    if not policy.is_sure(again):  # if it stops being a command, it was one only because of a word inside the name
        common = first.schema.table.familiar  # in a long list, even "can" is a name
        misled = any(not common.issuperset(first.keys[name.first : name.end]) for name in first.loose_names())
        return again if misled else first
    held_before = sum(map(first.holds, first.names)) if policy.is_sure(first) else 0
    return again if sum(map(again.holds, again.names)) > held_before else first


def with_antecedent(clause: Clause, turn: Turn) -> list[Word] | None:
    """The words with "it" spelled out, as "start the lathe up again", if the command before has one target."""
    pronouns = having(clause.cues, *POINTING)
    if not turn.before or turn.distracted or not clause.points or len(pronouns) > 1:
        return None
    targets = [slot.text for slot in turn.before.slots if slot.name in clause.profile.targets]
    at, words = pronouns[0].end - 1, clause.words
    if len(targets) != 1 or at - 1 in clause.loose:  # a name would make even "wipe it down" seem familiar
        return None
    return [*words[:at], *(words[at]._replace(key=key) for key in ("the", *keys(targets[0]))), *words[at + 1 :]]


def _is_wording(clause: Clause, name: Match) -> bool:
    """In a long list even "play" and "on" are names, but not where they are the author's verb or its particle."""
    word = clause.keys[name.first]
    if name.end - name.first > 1 or word not in clause.profile.words:
        return False
    is_verb = name.first == clause.finder.content(clause.keys)[0] and bool(clause.spans)
    return is_verb or clause.finder.is_function_word(word)
