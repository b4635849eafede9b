"""Repairs to the spans of listed names."""

from slu_sdk.model.tags import Span
from slu_sdk.text.lists import Match
from slu_sdk.understand.clause import Clause, covered, in_order
from slu_sdk.values.languages import lookup


def fit_names(clause: Clause, spans: list[Span]) -> list[Span]:
    """Fit spans to the listed names in them, and pick up a name that the tagger passed over."""
    for name in clause.names:
        touching = [span for span in spans if span.first < name.end and name.first < span.end]
        first = name.first - 1 if _is_qualified(clause, name) else name.first
        is_fitted = len(touching) == 1 and touching[0][1:] == (first, name.end) == name[:2]
        if not is_fitted and (slot := _slot_for(clause, name, touching)) is not None:
            fitted = Span(slot, first if slot in clause.form.targets else name.first, name.end)
            spans = in_order([*(span for span in spans if span not in touching), fitted])
    return spans


def add_props(clause: Clause, spans: list[Span]) -> list[Span]:
    """The "one" of "the red one" goes with the name, and is no number that is left over."""
    keys, props = clause.keys, lookup(clause.schema.language).props
    if props.isdisjoint(keys):
        return spans
    whole = []
    for span in spans:
        follows = keys[span.end] if span.end < len(keys) else ""
        if follows in props and follows not in clause.profile.words and span.end not in covered(spans):
            has_article = span.first > 0 and keys[span.first - 1] in clause.schema.table.articles
            is_name = all(kind in clause.schema.lists for kind in clause.spec(span).types)
            span = span._replace(end=span.end + (has_article and is_name))
        whole.append(span)
    return whole


def _slot_for(clause: Clause, name: Match, touching: list[Span]) -> int | None:
    """The one slot that can take a listed name, in place of the spans that touch it."""
    schema, keys, plain = clause.schema, clause.keys, clause.profile.words
    # Any view of the list counts: a device that `only` rules out must come back unresolved, not vanish.
    lists = {schema.views[view].name for view in name.views}
    slots = {slot for slot, spec in clause.form.slots.items() if not lists.isdisjoint(spec.types)}
    if touching:
        first, end = touching[0].first, touching[-1].end
        # "The kitchen lights" is the kitchen, but "the guest bedroom" is not the bedroom.
        if set(keys[first : name.first] + keys[name.end : end]) - plain - clause.finder.small:
            return None
        if any(other.first != name.first and first <= other.first < end for other in clause.names):
            return None
        slots &= {span.slot for span in touching}
    elif plain.issuperset(keys[name.first : name.end]):
        return None
    return slots.pop() if len(slots) == 1 else None


def _is_qualified(clause: Clause, name: Match) -> bool:
    """Whether a word that nothing explains stands between "the" and a name, and so names another thing."""
    if name.first < 2 or clause.keys[name.first - 2] not in clause.finder.small:
        return False
    strange = clause.finder.is_strange(clause.keys[name.first - 1], clause.profile)
    return strange and name.first - 1 not in covered([*clause.spans, *clause.names])
