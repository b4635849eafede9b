"""Which slots a command takes over from the one before it, and which it must ask for because a pronoun found none."""

from collections.abc import Iterable, Sequence

from slu_sdk.schema import SlotSpec, Variant
from slu_sdk.text.cues import having, inside
from slu_sdk.text.table import Act, Cue
from slu_sdk.understand import acts
from slu_sdk.understand.clause import POINTING, Clause
from slu_sdk.understand.command import Command, Filler, Turn, status


def inherited(clause: Clause, turn: Turn, before: Command, spoken: Sequence[Filler]) -> list[Filler]:
    """For a follow-up, a correction or a pronoun. Slots come back unresolved where the new intent must judge them."""
    old, new = clause.schema.variants[before.variant], clause.schema.variants[clause.variant]
    same = (clause.follows or turn.correcting) and old.intent == new.intent
    # A command that has not run yet keeps all that was said for it.
    unfinished = same and (turn.correcting or status(clause.schema, before)[0] != "ready")
    named = {slot.name for slot in spoken}
    replaced = named | clause.profile.targets if clause.has(Cue.EVERYTHING) else named
    replaced = replaced | displaced(new, (slot.name for slot in before.slots), named)

    kept = []
    for slot in before.slots:
        was = old.slots[slot.name]
        name = slot.name if slot.name in new.slots else _twin(clause, was)
        if name is None or name in replaced:
            continue
        if slot.group is not None and not unfinished:  # a follow-up starts a new group
            continue
        if unfinished or (_carries(clause, was, name, same) and not _is_outdated(clause, name, named)):
            taken = slot.as_carried()._replace(name=name)
            kept.append(taken if new.slots[name] == was else taken.as_unresolved())
    return kept


def displaced(variant: Variant, old: Iterable[str], new: set[str]) -> set[str]:
    """Another member of `one_of` takes the place of those that were said: "five minutes, no, ten laps"."""
    return set() if new.difference(old).isdisjoint(variant.one_of) else set(variant.one_of)


def _twin(clause: Clause, was: SlotSpec) -> str | None:
    """A target of another name that takes the same list."""
    targets = (name for name in clause.specs if name in clause.profile.targets)
    return next((name for name in targets if was.is_listed and clause.specs[name].types == was.types), None)


def _carries(clause: Clause, was: SlotSpec, name: str, same_intent: bool) -> bool:
    spec = clause.specs[name]
    if not (was.carry and spec.carry) or name in clause.profile.dictated:
        return False
    # Across intents, only what names a thing goes along: a brightness is no temperature.
    return same_intent or was.is_listed or (was.is_text and spec.is_text)


def _is_outdated(clause: Clause, name: str, named: set[str]) -> bool:
    """Whether a new value leaves this old one meaningless."""
    specs, order = clause.specs, list(clause.specs)
    if specs[name].repeat and any(specs[other].repeat for other in named):  # "and bread" is not two litres of it
        return True
    if specs[name].is_number:  # after "fifty screws", "and some glue" is not fifty of glue
        return any(specs[other].is_text for other in named)
    if _is_content(clause, name) and not any(spec.required for spec in specs.values()):
        # After a song, "now some queen" asks for something else, and "by queen" for the same song.
        new = [span for span in clause.spans if _is_content(clause, clause.name(span))]
        return any(
            not span.first or clause.keys[span.first - 1] not in clause.schema.table.prepositions for span in new
        )
    earlier = named.intersection(order[: order.index(name)])
    return specs[name].is_time and any("datetime" in specs[other].types for other in earlier)  # the end, by a new start


def _is_content(clause: Clause, name: str) -> bool:
    """A listed name that says what is wanted, and not where."""
    spec = clause.specs[name]
    return spec.is_listed and not spec.is_amount and name not in clause.profile.targets


def points_back(clause: Clause) -> bool:
    return any(not inside(phrase, clause.spans) for phrase in having(clause.phrases, *POINTING))


def wanted_slot(clause: Clause, before: Command | None, follows: bool, slots: Sequence[Filler]) -> str | None:
    """The slot that a pronoun stood for, if nothing has filled it."""
    targets = clause.profile.targets
    wanted = before.wanted if before and follows and before.variant == clause.variant else None
    if clause.points:
        wanted = next((name for name in clause.specs if name in targets), None) or _unnamed(clause, before)
    if wanted is None or clause.has(Cue.EVERYTHING) or any(slot.name in (wanted, *targets) for slot in slots):
        return None
    return wanted


def _unnamed(clause: Clause, before: Command | None) -> str | None:
    """In "cancel it", the name that a timer may have, if the command before was about no such thing."""
    names = [name for name, spec in clause.specs.items() if spec.is_text and name not in clause.profile.dictated]
    if len(clause.specs) != 1 or not names or acts.takes(clause, Act.QUESTION):
        return None
    return None if before and names[0] in clause.schema.variants[before.variant].slots else names[0]
