"""The `intents` and `dialogs` of an assistant file, as lessons and conversations."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from slu_data import markup
from slu_data.assistant import Assistant, Example, Lesson
from slu_data.assistant_file import shapes
from slu_data.assistant_file.lists import add_synonyms, kinds_of
from slu_data.assistant_file.relations import Relations
from slu_data.assistant_file.slots import Slot, check_only, read_settings, settle
from slu_data.reading import quote, suggest
from slu_data.template_syntax import TemplateError
from slu_data.templates import Templates
from slu_sdk import values
from slu_sdk.errors import SourceError
from slu_sdk.schema import SlotSpec, Variant
from slu_sdk.text import words

_TEMPLATE_SYNTAX = re.compile(r"\{\w+(:\w+)?\}|<\w+>|\([^()|]*+\|")  # {slot}, <rule> or (this|that)
_MARK = re.compile(r"\[[^\[\]]++\]\((\w+)\)")  # [words](slot)


@dataclass
class _Draft:
    """A lesson whose slots are still being found."""

    lesson: Lesson
    slots: dict[str, Slot] = field(default_factory=dict)
    in_templates: dict[str, str] = field(default_factory=dict)  # slot to its first place
    valued: list[tuple[Example, markup.Mark]] = field(default_factory=list)
    confirm_place: str = ""
    relations: Relations = field(default_factory=Relations)

    def slot(self, name: str, place: str) -> Slot:
        return self.slots.setdefault(name, Slot(name, place))


class IntentReader:
    """Give it each intent, then each dialog; `finish` puts the lessons in the assistant."""

    def __init__(self, assistant: Assistant, rule_places: dict[str, str]) -> None:
        self.assistant = assistant
        self.rule_places = rule_places
        self.templates = Templates(assistant.rules)
        self.kinds = {name: kinds_of(entries) for name, entries in assistant.lists.items()}
        self.drafts: dict[str, list[_Draft]] = {}
        self.notes: list[str] = []
        for name, place in rule_places.items():
            self._check(assistant.rules[name], place)

    def add_intent(self, name: str, node: Any, place: str) -> None:
        if isinstance(node, list):
            raise SourceError(f"{place}: intent {quote(name)} is a list. Put its sentences under 'examples:'.")
        intent = shapes.Record(node, "intent", f"intent {quote(name)}", place)
        variants = [
            shapes.Record(variant, "variant", f"a variant of {quote(name)}", at)
            for variant, at in shapes.items(*intent["variants"])
        ]
        has_own = not variants or intent["examples"][0] or intent["sentences"][0]
        own = [self._draft(name, intent)] if has_own else []
        self.drafts[name] = own + [self._draft(name, intent, variant) for variant in variants]

    def add_dialog(self, node: Any, place: str) -> None:
        turns: list[Example] = []
        actions: list[str] = []
        for item, at in shapes.items(node, "a dialog", place):
            if isinstance(item, dict) and "system" in item:
                system = shapes.Record(item, "system_turn", "a system turn", at)
                actions += (action for action, _ in shapes.words(*system["system"]))
                continue
            turn = shapes.Record(item, "user_turn", "a user's turn", at)
            if "user" not in turn or "intent" not in turn:
                raise SourceError(f"{at}: a turn needs 'user' and 'intent', or else 'system'. Add what is missing.")
            intent = shapes.optional_word(*turn["intent"])
            if intent is not None and intent not in self.drafts:
                hint = suggest(intent, self.drafts, "Add it under 'intents'.")
                raise SourceError(f"{at}: the intent {quote(intent)} is not defined. {hint}")
            example, marks = markup.parse_marks(shapes.word(*turn["user"]), intent, at)
            # A turn names no variant, so it goes with those that have its slots, or else with all.
            drafts = self.drafts[intent] if intent else []
            for draft in [each for each in drafts if all(mark.span.name in each.slots for mark in marks)] or drafts:
                self._learn_marks(draft, example, marks)
            turns.append(replace(example, actions=tuple(actions)))
            actions = []
        if not turns:
            raise SourceError(f"{place}: a dialog has no turn of the user's. Add {{user: ..., intent: ...}}.")
        self.assistant.dialogs.append(tuple(turns))

    def finish(self) -> None:
        in_dialogs = {turn.intent for dialog in self.assistant.dialogs for turn in dialog}
        synonyms: dict[str, dict[Any, dict[str, None]]] = {}
        for name, drafts in self.drafts.items():
            for draft in drafts:
                lesson = draft.lesson
                if not (lesson.examples or lesson.sentences or (name in in_dialogs and len(drafts) == 1)):
                    what = "a variant of" if len(drafts) > 1 else "intent"
                    raise SourceError(
                        f"{lesson.place}: {what} {quote(name)} has no 'examples' or 'sentences'. Add some."
                    )
                slots = {slot.name: self._settle(draft, slot) for slot in draft.slots.values()}
                lesson.variant = draft.relations.applied(replace(lesson.variant, slots=slots))
                _check_confirm(lesson.variant, draft.confirm_place)
                self._find_synonyms(draft, synonyms)
                self.assistant.lessons.append(lesson)
        for name, found in synonyms.items():
            self.assistant.lists[name] = add_synonyms(self.assistant.lists[name], found)

    def _draft(self, intent: str, *layers: shapes.Record) -> _Draft:
        """The last layer gives the sentences. Settings come from every layer, a later one over an earlier."""
        draft = _Draft(lesson := Lesson(Variant(intent), place=layers[-1].place))
        fixed: dict[str, Any] = {}
        confirm = None
        for layer in layers:
            for name, node, at in shapes.pairs(*layer["slots"]):
                slot = draft.slot(name, at)
                slot.place, slot.settings = at, (slot.settings or {}) | read_settings(name, node, at)
            fixed |= {name: shapes.plain(value) for name, value, _ in shapes.pairs(*layer["fixed"])}
            draft.relations.read(layer)
            if "confirm" in layer:
                confirm, draft.confirm_place = shapes.question(*layer["confirm"]), layer["confirm"][2]
            lesson.follow_ups += self._templates(draft, shapes.words(*layer["follow_ups"]))
        lesson.variant = Variant(intent, fixed=fixed, confirm=confirm)
        lesson.sentences = self._templates(draft, shapes.words(*layers[-1]["sentences"]))
        for text, at in shapes.words(*layers[-1]["examples"]):
            example, marks = markup.parse_marks(text, intent, at)
            if not words.split(example.text):
                raise SourceError(f"{at}: the example {quote(text)} has no words. Remove it.")
            if _TEMPLATE_SYNTAX.search(example.text):
                self.notes.append(f"{at}: the example {quote(text)} is taken literally. Templates go in 'sentences'.")
            self._learn_marks(draft, example, marks)
            lesson.examples.append(example)
        return draft

    def _templates(self, draft: _Draft, templates: list[tuple[str, str]]) -> list[str]:
        for template, at in templates:
            self._check(template, at)
            repeated = self.templates.repeated(template)
            ranges = self.templates.ranges(template)
            for name, named_type in self.templates.blanks(template):
                slot = draft.slot(name, at)
                draft.in_templates.setdefault(name, at)
                slot.repeated |= name in repeated
                slot.ranges |= (own := {(low, high) for other, low, high in ranges if other == name})
                if named_type:
                    slot.named_types.setdefault(named_type, at)
                elif not own:
                    slot.bare = True
            if (mark := _MARK.search(template)) and self._is_slot(draft, mark[1]):
                self.notes.append(f"{at}: {quote(mark[0])} marks no slot in a template. Move it to 'examples'.")
        return [template for template, _ in templates]

    def _is_slot(self, draft: _Draft, name: str) -> bool:
        return name in draft.slots or self._is_type(name)

    def _is_type(self, name: str) -> bool:
        return name in self.assistant.lists or name in values.TYPES

    def _check(self, template: str, place: str) -> None:
        try:
            self.templates.count(template)
        except TemplateError as error:
            where = f"{self.rule_places[error.rule]}: in rule {quote(error.rule)}," if error.rule else f"{place}:"
            raise SourceError(f"{where} {error}") from error

    def _learn_marks(self, draft: _Draft, example: Example, marks: list[markup.Mark]) -> None:
        times = Counter(mark.span.name for mark in marks)
        for mark in marks:
            slot = draft.slot(mark.span.name, example.place)
            slot.repeated |= times[slot.name] > 1
            if slot.settings is None and mark.entity != slot.name and self._is_type(mark.entity):
                slot.named_types.setdefault(mark.entity, example.place)
            else:
                slot.bare = True
            if mark.value is not None:
                draft.valued.append((example, mark))

    def _settle(self, draft: _Draft, slot: Slot) -> SlotSpec:
        spec = settle(slot, self.assistant.lists, self.assistant.language)
        is_free = slot.settings is None and spec.types == ("text",) and "text" not in (slot.name, *slot.named_types)
        if is_free and (place := draft.in_templates.get(slot.name)):
            declared = [other.name for other in draft.slots.values() if other.settings is not None]
            hint = suggest(slot.name, [*declared, *self.assistant.lists], "Declare it under 'slots' if that is meant.")
            self.notes.append(f"{place}: slot {quote(slot.name)} is not declared, so it is free text. {hint}")
        elif is_free and (hint := suggest(slot.name, self._could_be_meant(draft, slot))):
            self.notes.append(f"{slot.place}: slot {quote(slot.name)} is not declared, so it is free text. {hint}")
        if note := check_only(slot, spec, self.kinds):
            self.notes.append(note)
        in_pieces = any(values.TYPES[name].in_pieces for name in spec.types if name in values.TYPES)
        if slot.repeated and not (spec.repeat or in_pieces or draft.relations.group_of(slot.name)):
            self.notes.append(
                f"{slot.place}: a sentence has slot {quote(slot.name)} twice, and two values leave it unresolved. "
                "Give it 'repeat: true'."
            )
        return spec

    def _could_be_meant(self, draft: _Draft, slot: Slot) -> list[str]:
        """Names that a mark may be a slip for. One that is marked beside it is another slot."""
        marked = ({span.name for span in example.spans} for example in draft.lesson.examples)
        beside = {slot.name}.union(*(names for names in marked if slot.name in names))
        declared = (name for name, other in draft.slots.items() if other.settings is not None)
        return [name for name in (*declared, *draft.in_templates, *self.assistant.lists) if name not in beside]

    def _find_synonyms(self, draft: _Draft, synonyms: dict[str, dict[Any, dict[str, None]]]) -> None:
        for example, mark in draft.valued:
            spoken = example.text[mark.span.start : mark.span.end]
            types = draft.lesson.variant.slots[mark.span.name].types
            if name := next((name for name in types if name in self.assistant.lists), None):
                value = shapes.scalar(mark.value, f"the value of {quote(spoken)}", example.place)
                synonyms.setdefault(name, {}).setdefault(value, {})[spoken] = None
            else:
                self.notes.append(
                    f"{example.place}: the value {quote(mark.value)} is not used, because slot "
                    f"{quote(mark.span.name)} has no list to hold the synonym {quote(spoken)}."
                )


def _check_confirm(variant: Variant, place: str) -> None:
    known = [*variant.slots, *variant.fixed, *variant.groups]
    for name in re.findall(r"\{([^{}]*)\}", variant.confirm or ""):
        if name not in known:
            hint = suggest(name, known, "Declare it under 'slots', or remove it.")
            raise SourceError(f"{place}: 'confirm' names {quote(name)}, which is no slot of this intent. {hint}")
