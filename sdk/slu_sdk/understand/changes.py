"""Whether an amount is a change, as in "up by ten", where its slot takes a level."""

from slu_sdk.model.tags import Span
from slu_sdk.text.cues import having
from slu_sdk.text.table import Cue
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.groups import counts_an_item
from slu_sdk.understand.quantities import resolves


def is_a_change(clause: Clause, span: Span) -> bool:
    """An author who writes "by {amount}" has made that intent a relative one, however it is said."""
    if "duration" in clause.spec(span).types and _holds_a_change(clause, span):
        return not any(phrase.endswith("~") for phrase in clause.profile.phrases - {"add ~"})  # "add a timer"
    if not clause.has(Cue.RELATIVE, Cue.BY):
        return False
    if clause.spec(span).is_time:  # "by two hours" is no time of day
        after_by = any(phrase.end == span.first for phrase in having(clause.cues, Cue.BY))
        return after_by and resolves("duration", clause.keys[span.first : span.end], clause.schema.language)
    if not clause.spec(span).is_amount or counts_an_item(clause, span):
        return False
    said = clause.finder.relative(clause.keys, clause.cues, span, clause.spans)
    if said is None or "by ~" in clause.profile.phrases:
        return False
    # The author's "dimmer" may be a noun, and their "up" a part of "up to". Beside a level, either is a change.
    beside = (cue for cue in having(clause.cues, Cue.RELATIVE) if span.first == cue.end or cue.first == span.end)
    is_level = is_set_to(clause, span) and "duration" not in clause.spec(span).types
    return said not in clause.profile.phrases or (any(beside) and is_level)


def is_set_to(clause: Clause, span: Span) -> bool:
    """Whether the author sets something "to" this slot."""
    leads = [f" {word} {{{clause.name(span)}}}" for word in clause.schema.table.absolute]
    return any(lead in wording for wording in clause.profile.wordings for lead in leads)


def _holds_a_change(clause: Clause, span: Span) -> bool:
    """As "two more minutes" does."""
    inner = clause.keys[span.first + 1 : span.end]
    return clause.profile.is_authored and not clause.finder.comparatives.isdisjoint(inner)
