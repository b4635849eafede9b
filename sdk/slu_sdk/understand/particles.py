"""The "on" or "off" of an order. It may be all that tells two orders apart, yet a network can overlook it."""

from itertools import islice, pairwise

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.values.languages import lookup


def changes(clause: Clause) -> list[int]:
    """Where an order with another particle begins, as in "lamp off fan on" and "turn on the lamp and the fan off"."""
    if len(clause.spans) < 2:
        return []
    keys, starts = clause.keys, []
    for at, later in pairwise(_particles(clause)):
        names = [span for span in clause.spans if at < span.first < later]
        if keys[at] != keys[later] and at > clause.spans[0].first:
            starts.append(at + 1)
        elif keys[at] != keys[later] and len(names) == 2 and names[0].slot == names[1].slot:  # one for each
            starts.append(names[1].first - (keys[names[1].first - 1] in clause.schema.table.articles))
    return starts


def is_contrary(clause: Clause) -> bool:
    """The author has the particle for another intent and not for this one: "cut the saw on" does not stop it."""
    return any(_is_anothers(clause, clause.keys[at], name) for at, name in _particles(clause).items())


def is_by_degrees(clause: Clause) -> bool:
    """A change by degrees, to an intent that switches: "turn the lamp down", "dim the lamp", "open the gate a bit"."""
    if any(span.slot in clause.form.amounts for span in clause.spans) or not _says_by_degrees(clause):
        return False
    alike = (at for at, variant in enumerate(clause.schema.variants) if variant.intent == clause.intent)
    is_whole = clause.keys[clause.finder.content(clause.keys)[0]] in ("open", "close", "shut")
    return is_whole or any(clause.automaton.particles(variant) & {"on", "off"} for variant in alike)


def _says_by_degrees(clause: Clause) -> bool:
    """In words that the author did not write at that place. To "shut it down" is no matter of degree."""
    keys, (verb, end) = clause.keys, clause.finder.content(clause.keys)
    if verb == end:
        return False
    gradual, taken = lookup(clause.schema.language).gradual, covered(clause.spans)
    said = [verb] if keys[verb] in gradual else []
    if keys[end - 1] in gradual and keys[end - 3 : end - 2] != ["for"]:  # "for a bit" is a while
        said.append(end - 1)
    if keys[end - 2 : end] == ["the", "way"]:  # "most of the way", "almost all the way"
        said += [at for at in range(max(end - 6, verb), end) if keys[at] in gradual]
    if keys[verb] == "turn" or verb in taken:
        free = (at for at, key in enumerate(keys) if key in clause.schema.table.particles and at not in taken)
        said += [at for at in islice(free, 1) if keys[at] in ("up", "down")]
    said = [at for at in said if at not in taken and clause.roles.get(at) is not Role.ASIDE]
    return any(clause.automaton.opening(clause.variant, keys, verb, clause.spans) <= at for at in said)


def _particles(clause: Clause) -> dict[int, Span]:
    """Each that ends what is said of a name, and then the verb's too, with the name. "On the desk" has none."""
    keys, particles = clause.keys, clause.schema.table.particles
    if clause.verbatim or particles.isdisjoint(keys[1:]) or Act.QUESTION in clause.profile.acts:
        return {}
    names = [span for span in clause.spans if span.slot in clause.form.listed]
    verb, end = clause.finder.content(keys)
    ends = {end, *(joiner.first for joiner in having(clause.phrases, Cue.JOINER))}
    taken, found = covered([*clause.spans, *clause.phrases]), {}
    for name in names:
        starts = {other.first for other in names if other.slot == name.slot}
        starts |= {at - 1 for at in starts if at and keys[at - 1] in clause.schema.table.articles}
        for at in range(name.end, min(name.end + 2, len(keys))):  # "the hall lights off"
            if keys[at] in particles and at not in taken and at + 1 in ends | starts:
                found[at] = name
    has_one = found and verb + 1 < names[0].first and keys[verb + 1] in particles
    return {verb + 1: names[0]} | found if has_one else found


def _is_anothers(clause: Clause, particle: str, name: Span) -> bool:
    schema = clause.schema

    def has_it(variant: int) -> bool:
        return particle in schema.profiles[variant].words and particle in clause.automaton.particles(variant)

    others = (at for at, other in enumerate(schema.variants) if other.intent != clause.intent)
    rivals = (at for at in others if clause.name(name) in schema.variants[at].slots)
    return not has_it(clause.variant) and any(map(has_it, rivals))
