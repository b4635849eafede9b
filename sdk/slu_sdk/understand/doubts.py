"""Signs that a sentence may not mean what its intent does. `policy` says how much confidence outweighs each."""

import re

from slu_sdk.text.cues import having
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand.clause import POINTING, Clause, covered
from slu_sdk.understand.command import Turn
from slu_sdk.values.languages import lookup

_NO_NOUN = re.compile("[aeiouy].*(?:(?<!e)ed|ing|ly)$")  # "get the hall mopped"; "shed" and "wing" have no stem
_GERUND = re.compile("[aeiouy].*(?<!th)ing$")


def has_a_loose_name(clause: Clause) -> bool:
    """A listed name that the intent has no use for may be the real subject."""
    return any(name.first not in clause.corrected for name in clause.loose_names())


def asks_for_several(clause: Clause) -> bool:
    """No slot holds the count of "a few lattes", so one would be made."""
    keys, listed = clause.keys, {span.first for span in clause.spans if span.slot in clause.form.listed}
    counts = (at for at in clause.loose if keys[at] in lookup(clause.schema.language).several)
    return any(at + 1 + (keys[at + 1 : at + 2] == ["of"]) in listed for at in counts)


def names_another_thing(clause: Clause) -> bool:
    """As "the blade on the saw" does beside its target.

    So do "the water tank" and "turn off keep warm", where only another intent is about water, or about warmth.
    """
    keys, is_aimed = clause.keys, clause.has_target and Act.QUESTION not in clause.profile.acts
    ends = {span.end for span in clause.spans}
    for at in clause.strange_words():
        if not at or clause.roles.get(at) is Role.ASIDE or _NO_NOUN.search(keys[at]):
            continue
        is_last, is_named = at == len(keys) - 1, keys[at - 1] in clause.schema.table.articles
        if is_aimed and (is_named or (is_last and at in ends)):
            return True
        if keys[at] in clause.form.other_topics and (is_named or is_last):
            return True
    return False


def runs_on(clause: Clause) -> bool:
    """One word more makes a name in an author's sentence another thing: "the lathe lamp", "the hall reading light"."""
    keys, (first, end) = clause.keys, clause.finder.content(clause.keys)
    for span in clause.spans:
        if span.end >= end or span.end not in clause.loose or span.slot not in clause.form.listed:
            continue
        word, is_last = keys[span.end], span.end == end - 1
        if word in lookup(clause.schema.language).adverbs or clause.finder.is_function_word(word):
            continue
        may_name = not _NO_NOUN.search(word) if is_last else span.slot in clause.form.targets and word[-2:] != "ly"
        longer = [each._replace(end=each.end + (each == span)) for each in clause.spans]
        if may_name and clause.automaton.is_sentence(keys[:end], first, longer):
            return Act.QUESTION not in clause.profile.acts
    return False


def stops_short(clause: Clause) -> bool:
    """The words are only the opening that the author's sentences of two meanings share: "turn the lathe"."""
    if clause.loose:
        return False
    first, end = clause.finder.content(clause.keys)
    variants = clause.automaton.opened(clause.keys[:end], first, clause.spans)
    meanings = {clause.schema.meanings[each] for each in variants}
    return len(meanings) > 1 and clause.schema.meanings[clause.variant] in meanings


def is_only_a_value(clause: Clause) -> bool:
    """A number or a time with no command before it may answer somebody else: "at seven", "ten suits me"."""
    if any(span.slot not in clause.form.amounts + clause.form.times for span in clause.spans):
        return False
    taken, small = covered(clause.spans), clause.finder.small - clause.schema.table.particles
    said = [at for at in clause.loose if at > clause.spans[0].first]  # new words after it ask for nothing
    rest = (clause.keys[at] for at in range(*clause.finder.content(clause.keys)) if at not in taken and at not in said)
    language = lookup(clause.schema.language)
    units = ("degrees", "percent")  # which the slot for a plain number leaves outside, as it does a measure
    return all(word in small or language.measure(word) or language.meanings.get(word, word) in units for word in rest)


def asks_for_a_change(clause: Clause) -> bool:
    """Nothing holds the "less" of "a latte with less milk", and the author has no such word for this intent."""
    keys, finder = clause.keys, clause.finder
    changes = [cue for cue in having(clause.cues, Cue.RELATIVE) if not finder.is_function_word(keys[cue.first])]
    if not changes or not finder.comparatives.isdisjoint(clause.profile.words) or clause.opening[0] is Act.QUESTION:
        return False
    if any(span.slot in clause.form.amounts for span in clause.spans):  # `slots` tells a change from a level
        return False
    verb = finder.content(keys)[0]
    changes = [cue for cue in changes if cue.first > verb and clause.roles.get(cue.first) is not Role.ASIDE]
    # "Some more jazz" is jazz, but "less strong" is not strong.
    return any(keys[cue.first] == "less" or not any(clause.leads_to(cue, s) for s in clause.spans) for cue in changes)


def has_a_new_verb(clause: Clause) -> bool:
    """A name or a number makes its intent likely, whatever is to be done with it: "paint the lathe"."""
    keys, first = clause.keys, clause.finder.content(clause.keys)[0]
    things = clause.spans or (having(clause.cues, *POINTING) if clause.follows else [])  # "oil it again"
    if first not in clause.loose or len(things) != 1 or any(span.slot in clause.form.texts for span in clause.spans):
        return False
    name = things[0]
    is_verb = not (keys[first] in lookup(clause.schema.language).adverbs or clause.finder.is_function_word(keys[first]))
    between = set(keys[first + 1 : name.first]) - clause.schema.table.articles
    return is_verb and first < name.first and between <= clause.form.intent_words


def has_a_new_object(clause: Clause) -> bool:
    """A verb and a value make their intent likely, whatever they are about: "set the shower to ninety degrees"."""
    keys, at = clause.keys, clause.finder.content(clause.keys)[0] + 2
    at += not clause.schema.table.particles.isdisjoint(keys[at - 1 : at])  # "turn off the"
    if at not in clause.strange_words() or keys[at - 1] not in ("the", "my", "our") or clause.has_target:
        return False
    is_last = all(span.first != at + 1 for span in clause.spans)  # in "the usual latte" it is no object
    return is_last and keys[at] not in clause.form.intent_words


def has_a_second_verb(clause: Clause) -> bool:
    """A new verb after the author's says what is really to start or stop: "start oiling the lathe", "stop barking"."""
    keys = clause.keys
    verbs = (at for at in clause.loose if at and _GERUND.search(keys[at]) and clause.roles.get(at) is not Role.ASIDE)
    return any(at - 1 not in clause.loose and clause.automaton.opening(clause.variant, [keys[at - 1]]) for at in verbs)


def is_in_the_past(clause: Clause) -> bool:
    """The author's verb as in "just started the lathe", which may be a report, or only misheard."""
    first = clause.finder.content(clause.keys)[0]
    at = next((span.end for span in clause.spans if span.first == first), first)  # "lathe started"
    if at not in clause.loose or not (verb := clause.keys[at]).endswith("ed"):
        return False
    return any(clause.automaton.opening(clause.variant, [verb[:-cut]]) for cut in (1, 2, 3))  # "closed", "stopped"


def leaves_a_choice(clause: Clause) -> bool:
    """An "or" between values, as in "the hall or the study", does not ask for both."""
    ors = (at for at in clause.loose if clause.keys[at] in lookup(clause.schema.language).alternatives)
    return any(clause.spans and clause.spans[0].first < at < clause.spans[-1].first for at in ors)


def takes_away(clause: Clause) -> bool:
    """A verb that the author never wrote, a thing and a "from": "scratch bread from the list" adds none."""
    keys, starts = clause.keys, {span.first for span in clause.spans}
    texts = (span for span in clause.spans if span.slot in clause.form.short_texts)
    is_from = any(keys[span.end : span.end + 1] == ["from"] and span.end + 1 not in starts for span in texts)
    return is_from and clause.finder.content(keys)[0] in clause.loose and Act.QUESTION not in clause.profile.acts


def may_share_a_target(clause: Clause, turn: Turn) -> bool:
    """With the command before: "in the hall, lights off and close the blinds", "start the radio and set the volume"."""
    before = turn.before.clause if turn.before and turn.joined else None
    if not before or not before.has_target or clause.follows or not clause.form.targets:
        return False
    if before.keys[before.finder.content(before.keys)[0]] in clause.schema.table.prepositions:
        return before.spans[0].slot in set(clause.form.targets) - {span.slot for span in clause.spans}
    return not clause.has_target and not lookup(clause.schema.language).properties.isdisjoint(clause.keys)
