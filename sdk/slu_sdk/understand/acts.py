"""What kind of sentence a clause is: an order, a question, a report, a musing or a negation.

A bundle made from the starting weights has a head for this. Any other has only the language's word table and the
author's own words.
"""

from collections.abc import Iterable

from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand.clause import Clause, covered
from slu_sdk.values.languages import lookup

ASKED_FOR = 0.7  # the chance that the intent takes this kind of sentence, to run
_DESPITE_THE_TABLE = 0.4  # of the heads' chance, if the sentence opens as another act does: enough to ask, not to run
_CERTAIN = 0.95  # of an order and of its intent, to outweigh an opening like a report's
_HARDLY = 0.1  # the chance that a clause asks for something
_UNLIKE = 0.5  # the chance of an order with several new words: enough to ask, not to run
SURE = 0.85  # confidence at which the wording is surely this intent's
_IN_ITS_WORDS = 2  # above `SURE`, the heads' odds that the intent takes the sentence are multiplied by this
_AS_WRITTEN = 12  # or by this, if it also opens as one of the author's sentences does
_ALL_AS_WRITTEN = 60  # or by this, if it does so for three words besides its values, and has no new one
# How much of the heads' chance of a kind counts against an intent that does not take it, above `SURE` and below.
# So an order to an intent that only tells may run, and a question to one that acts is at most asked about.
_IF_SURE = {Act.ORDER: 0.25, Act.QUESTION: 0.65}
_IF_UNSURE = {Act.ORDER: 0.5, Act.QUESTION: 1.0}


def act(clause: Clause) -> tuple[Act, float]:
    """The kind of sentence that a refusal would name, and the chance that it is of a kind which the intent takes."""
    if clause.act is None:
        clause.act = (Act.ORDER, 1.0) if clause.verbatim else _judged(clause)
    return clause.act


def _judged(clause: Clause) -> tuple[Act, float]:
    by_table, prediction = _act_by_table(clause), clause.prediction
    agrees = by_table is Act.ORDER or takes(clause, by_table)
    if by_table is Act.ORDER and rests_on_the_table(clause) and _is_unlike_an_order(clause):
        return by_table, _UNLIKE
    # The heads know whole sentences, and a follow-up is none.
    if not prediction.has_heads or clause.follows or by_table is Act.NEGATED:
        return by_table, float(agrees)
    others = {kind: chance for kind, chance in prediction.acts.items() if kind not in clause.profile.acts}
    taken = 1 - sum(others.values())
    if not agrees:
        return by_table, taken if by_table is Act.REPORT and _ends_in_an_order(clause) else taken * _DESPITE_THE_TABLE
    if taken >= ASKED_FOR:  # what follows could only raise it
        return by_table, taken
    others = _softened(clause, others)
    return max(others, key=others.__getitem__), max(1 - sum(others.values()), prediction.precedent)


def _ends_in_an_order(clause: Clause) -> bool:
    """As "I'm done with the saw, switch it off" does, and "the sign says switch it off" does not."""
    is_certain = min(clause.prediction.acts[Act.ORDER], clause.confidence) > _CERTAIN
    return is_certain and not any(map(clause.is_embedded, range(len(clause.keys))))


def _softened(clause: Clause, others: dict[Act, float]) -> dict[Act, float]:
    """The heads' chances of the kinds that the intent does not take, where the word table has no objection."""
    if clause.confidence > SURE:
        odds, against = _odds_for_the_author(clause), sum(others.values())
        others = {kind: chance / (odds * (1 - against) + against) for kind, chance in others.items()}
    # Only the verb tells an order from a question, and the intent's own score has weighed that: "bean level".
    shares = _IF_SURE if clause.confidence > SURE else _IF_UNSURE
    return {kind: chance * shares.get(kind, 1) for kind, chance in others.items()}


def _odds_for_the_author(clause: Clause) -> float:
    """The heads do not know that "how about a" or "I can't find" is how this intent is asked for. The author does."""
    keys = clause.keys
    kind, first, end = clause.opening
    written = clause.automaton.opening(clause.variant, keys, 0, clause.spans)
    if not clause.loose and len(set(range(written)) - covered(clause.spans)) > 2:
        return _ALL_AS_WRITTEN
    if kind is Act.ORDER and first < end:  # so does the word table: "I said ..."
        return _AS_WRITTEN
    is_telling = keys[0] not in clause.finder.small and covered(clause.spans).isdisjoint((0, 1))
    return _AS_WRITTEN if is_telling and written > 1 else _IN_ITS_WORDS


def is_for_somebody_else(clause: Clause) -> bool:
    """As "Mum, put the light on" is, and "play catch with me, Daddy"."""
    keys, kin = clause.keys, lookup(clause.schema.language).kin - clause.profile.words
    if kin.isdisjoint(keys) or clause.verbatim or clause.follows or not clause.profile.is_authored:
        return False
    first, end = clause.finder.content(keys)
    called = {first} - covered(span for span in clause.spans if span.slot in clause.form.texts)
    if end > 1 and clause.pauses(end - 1):
        called |= {end - 1} - covered(span for span in clause.spans if span.slot in clause.form.dictated)
    return first < end and any(keys[at] in kin for at in called - covered(clause.names))


def may_hold_an_order(whole: Clause, rest: Clause) -> bool:
    """Whether what is left without the asides was asked for. Of "the director hates the green one", nothing was."""
    # The word table takes a remark's "never" for the order's. The heads tell them apart.
    by_heads = whole.prediction.acts.get(Act.ORDER, 0) if whole.has(Cue.NEGATION) else 0
    if max(act(whole)[1], by_heads) >= _HARDLY:
        return True
    if whole.prediction.has_heads and not whole.has(Cue.REMARK):  # a story: "the inspector came to check the air"
        return False
    kind, first, end = rest.opening
    return (kind is Act.ORDER and first < end) or rest.automaton.opening(None, rest.keys, first) > first


def _act_by_table(clause: Clause) -> Act:
    """A sentence that opens as one of the author's does is an order, as "it's dark in here" may be."""
    if clause.has(Cue.NEGATION):
        return Act.NEGATED
    if not clause.profile.is_authored:
        return Act.ORDER
    roles = clause.roles
    first = next((at for at in range(len(clause.keys)) if roles.get(at) is not Role.ASIDE), 0) if roles else 0
    if clause.keys[first] in clause.schema.table.prepositions and rests_on_the_table(clause):
        first += 1  # a place may stand where the thing would: "im Bad ist Licht"
    kind, first, end = clause.finder.opening(clause.keys, clause.spans, first) if first else clause.opening
    if kind is Act.ORDER or clause.automaton.opening(clause.variant, clause.keys, first, clause.spans) >= end:
        return Act.ORDER
    return kind


def rests_on_the_table(clause: Clause) -> bool:
    """Whether the stricter rules for a bundle without heads apply.

    The first release's bundles, which have no `acts`, are spared them and go on running what they ran.
    """
    return bool(clause.profile.acts) and not clause.prediction.has_heads


def _is_unlike_an_order(clause: Clause) -> bool:
    """An order has room for a new verb. Talk that names the same things brings more new words than that."""
    if clause.follows or Act.QUESTION in clause.profile.acts:
        return False
    return len(set(clause.strange_words()).difference(clause.playing(Role.ASIDE))) > 1


def takes(clause: Clause, kind: Act) -> bool:
    """Whether the author's sentences for this intent are of that kind, as a weather intent's are questions."""
    if clause.profile.acts:
        return kind in clause.profile.acts
    # The first release's bundles do not say. One or two such openings may be only "how about" and "what about".
    if kind is not Act.QUESTION or not clause.profile.conditional:
        return False
    is_timed = any(spec.is_time or "duration" in spec.types for spec in clause.specs.values())
    return not is_timed or written_openings(clause, clause.schema.table.openings[Act.QUESTION]) > 2


def written_openings(clause: Clause, phrases: Iterable[str]) -> int:
    """How many of the phrases open one of the author's sentences for this variant."""
    said = (phrase.split() for phrase in phrases)
    return sum(clause.automaton.opening(clause.variant, words) == len(words) for words in said)
