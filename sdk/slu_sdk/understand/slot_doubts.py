"""Signs that a slot holds the wrong words, or that its value means something else. `policy` weighs them."""

from itertools import pairwise

from slu_sdk import values
from slu_sdk.model.tags import Span
from slu_sdk.text.cues import Phrase, having, inside
from slu_sdk.text.table import Act, Cue, Role
from slu_sdk.understand.changes import is_set_to
from slu_sdk.understand.clause import Clause
from slu_sdk.understand.quantities import resolves
from slu_sdk.values.languages import lookup

_LONG_TEXT = 7  # words
_GUESSED = 0.15  # of readings that the tagger gives less than this, about six in seven are wrong
_LAST_HOUR, _LAST_STEP = 12, 5
_MOVING = ("move", "push", "pull", "bring", "shift", "bump", "slide", "reschedule", "postpone", "delay")


def dictates(clause: Clause) -> bool:
    """A message could hold anything."""
    return any(span.slot in clause.form.dictated for span in clause.spans)


def is_a_guess(clause: Clause) -> bool:
    """No list and no type checks a short text, so the tagger's own doubt counts. What a repair made has no odds."""
    prediction, short = clause.prediction, clause.form.short_texts
    is_tagged = clause.evidence is prediction and any(s.slot in short and s in prediction.spans for s in clause.spans)
    return is_tagged and not clause.corrected and prediction.certainty_of_all() < _GUESSED


def has_a_long_text(clause: Clause) -> bool:
    """A slot for short texts may hold another request."""
    return any(span.end - span.first >= _LONG_TEXT and span.slot in clause.form.short_texts for span in clause.spans)


def has_swallowed_a_cue(clause: Clause) -> bool:
    """A slot for short texts may hold an exception or a time: "Ana at six tonight"."""
    texts = [span for span in clause.spans if span.slot in clause.form.short_texts]
    return any(_is_swallowed(clause, phrase, text) for phrase in clause.phrases for text in texts)


def may_be_retracted(clause: Clause) -> bool:
    """A dictation that ends in "never mind" may hold those words, or be taken back by them."""
    if not clause.spans or (last := clause.spans[-1]).slot not in clause.form.dictated:
        return False
    cancels = having(clause.phrases, Cue.CANCEL)
    return any(last.first < cancel.first < cancel.end - 1 and cancel.end == len(clause.keys) for cancel in cancels)


def may_be_for_later(clause: Clause) -> bool:
    """In "text Ana tomorrow saying hello", the time is no part of the name or of the message."""
    keys, language, spans = clause.keys, clause.schema.language, clause.spans
    times = [(time.first, time.end) for time in having(clause.phrases, Cue.TIME, Cue.RECURRING)]
    numbers = ((first, end) for word, first, end in values.digits(keys, language) if word[:1].isdigit())
    times += [(first - 1, end) for first, end in numbers if keys[first - 1 : first] == ["at"]]
    names = [span for span in spans if span.slot in clause.form.short_texts]
    messages = [span.first for span in spans if span.slot in clause.form.dictated]
    openings = {*messages, *(at + 1 for at in messages if keys[at] in clause.schema.table.prepositions)}  # "on Friday"
    links = {at for at, word in enumerate(keys) if any(word == link[0] for link in lookup(language).links)}
    is_in_a_name = any(name.first < first < name.end for first, _ in times for name in names)
    return is_in_a_name or any(first in openings and end in links for first, end in times)


def holds_a_command(clause: Clause) -> bool:
    """In "tell Ana goodnight and turn off the lights", the end may be meant for the device."""
    keys, messages = clause.keys, [span for span in clause.spans if span.slot in clause.form.dictated]
    for at in (joiner.end for joiner in having(clause.phrases, Cue.JOINER) if inside(joiner, messages)):
        if at + 1 < len(keys) and clause.finder.opening(keys, (), at) == (Act.ORDER, at, at):
            return clause.automaton.opening(None, keys, at) >= min(at + 3, len(keys))
    return False


def holds_a_circumstance(clause: Clause) -> bool:
    """A short text ends in a place or a length that no slot holds: "jazz in the study", "jazz for ten minutes"."""
    keys, table, language = clause.keys, clause.schema.table, clause.schema.language
    names = {(name.first, name.end) for name in clause.names}
    for text in (span for span in clause.spans if span.slot in clause.form.short_texts):
        for at in range(max(text.first - 1, 0), text.end - 2):
            if at > text.first and keys[at] == "in" and keys[at + 1] in table.articles and (at + 2, text.end) in names:
                return True
            if keys[at] == "for" and resolves("duration", keys[at + 1 : text.end], language):
                return True
    return False


def is_only_an_article(clause: Clause) -> bool:
    """As the name in "tell the kids dinner is ready" may be cut. But an author may mark the "my" of "my list"."""
    texts = (span for span in clause.spans if span.slot in clause.form.short_texts)
    said = ((clause.name(text), clause.keys[text.first : text.end]) for text in texts)
    bare = (f"{slot} {words[0]}" for slot, words in said if words in (["the"], ["my"], ["our"]))
    return not clause.profile.small_values.issuperset(bare)


def names_a_purpose(clause: Clause) -> bool:
    """The cake in "add flour for the cake" is no second item."""
    texts = [span for span in clause.spans if span.slot in clause.form.short_texts]
    return any(one.slot == other.slot and clause.keys[one.end] == "for" for one, other in pairwise(texts))


def is_in_a_reason(clause: Clause) -> bool:
    """A value stands in a remark after the order: "lights off, I'm going to the study", "wake up, it's ten"."""
    remarks = [remark for remark in having(clause.cues, Cue.REMARK) if clause.roles.get(remark.first) is Role.ASIDE]
    if not remarks or remarks[0].first <= clause.finder.content(clause.keys)[0]:
        return False
    said = {span.slot for span in clause.spans if span.first < remarks[0].first}
    later = [span for span in clause.spans if span.first > remarks[0].first and span.slot not in clause.form.texts]
    if clause.prediction.has_heads and any(clause.prediction.roles[Role.ASIDE][s.first] > 0.5 for s in later):
        return True
    # A name that the order needs is meant for it: "switch it off, I'm done with the saw".
    names = (span for span in later if span.slot in clause.form.listed)
    return any(name.slot in said or not clause.spec(name).required for name in names)


def may_be_an_hour(clause: Clause) -> bool:
    """As in "turn the heating on at six". To "set it at six" is a level."""
    keys, (verb, end) = clause.keys, clause.finder.content(clause.keys)
    last = clause.spans[-1]
    if last.end != end or keys[last.first - 1 : last.first] != ["at"] or not 0 < _bare(clause, last) <= _LAST_HOUR:
        return False
    return keys[verb] not in ("set", "keep", "put", "run") or not {"on", "off"}.isdisjoint(keys)


def may_be_a_step(clause: Clause) -> bool:
    """A fan that is set "to three" is hardly meant to run at three percent."""
    keys, levels = clause.keys, (span for span in clause.spans if "percent" in clause.spec(span).types)
    bare = (span for span in levels if keys[span.first - 1] != "by" and "percent" not in keys[span.end :])
    return any(0 < _bare(clause, span) <= _LAST_STEP for span in bare)


def may_be_a_size(clause: Clause) -> bool:
    """The number in "18 mm plywood" or "size four nappies" counts nothing."""
    keys, measure = [*clause.keys, "", ""], lookup(clause.schema.language).measure
    texts = {span.first for span in clause.spans if span.slot in clause.form.short_texts}
    for count in (span for span in clause.spans if clause.spec(span).is_number):
        is_unit = keys[count.end] == "percent" or (count.end in texts and measure(keys[count.end]))
        if keys[count.first - 1] == "size" or (is_unit and keys[count.end + 1] != "of"):
            return True
    return False


def counts_from_elsewhere(clause: Clause) -> bool:
    """To "close it 80 percent" leaves 20, and to "push it back an hour" is not to put it an hour from now."""
    keys, verb = clause.keys, clause.finder.content(clause.keys)[0]
    for span in (span for span in clause.spans if span.first > verb):
        spec, before, said = clause.spec(span), keys[span.first - 1], keys[span.first : span.end]
        is_change = keys[verb] in ("close", "shut", "lower", "brighten") and before not in clause.schema.table.absolute
        if is_change and "percent" in spec.types and not said[0].startswith("half"):
            return True
        is_from_now = said[0] == "in" and keys[verb] not in _MOVING  # "wake me up in an hour"
        is_shift = before in ("back", "forward", "up", "by") and not is_from_now
        if spec.is_time and is_shift and resolves("duration", said, "en"):
            return True
    return False


def is_no_change(clause: Clause) -> bool:
    """The intent takes a change, as in "extend it by ten", and "to ten" is none."""
    if "by ~" not in clause.profile.phrases:
        return False
    amounts = (span for span in clause.spans if span.slot in clause.form.amounts)
    return any(clause.keys[span.first - 1] == "to" and not is_set_to(clause, span) for span in amounts)


def is_a_complaint(clause: Clause) -> bool:
    """Who says "too strong" does not want it strong."""
    names = (span for span in clause.spans if span.slot in clause.form.listed)
    return any(clause.keys[name.first - 1 : name.first] == ["too"] for name in names)


def drops_a_day(clause: Clause) -> bool:
    """Both "cancel tomorrow's order" and "move tomorrow's meeting to three" would act on today's."""
    keys, time = clause.keys, next((span for span in clause.spans if span.slot in clause.form.times), None)
    free = range(time.first) if time else (at for at in clause.loose if keys[at - 1] != "for")  # "for Friday's party"
    days, times = (keys[at][:-2] for at in free if keys[at].endswith("'s")), clause.schema.table.phrases[Cue.TIME]
    if not any(day in times or f"this {day}" in times or f"in the {day}" in times for day in days):
        return False
    return not (time and any(time.first <= day.first < time.end for day in having(clause.phrases, Cue.TIME)))


def divides_a_repeat(clause: Clause) -> bool:
    """The Thursday of "every Monday and Thursday at six" is no single date, whichever slot holds the Monday."""
    repeats = {each.end for each in having(clause.phrases, Cue.RECURRING)}
    joined = {joiner.end for joiner in having(clause.phrases, Cue.JOINER) if joiner.first in repeats}
    days = {day.first for day in having(clause.phrases, Cue.TIME) if day.first in joined}
    return any(span.first in days and "datetime" in clause.spec(span).types for span in clause.spans)


def _bare(clause: Clause, span: Span) -> int:
    """The whole number that is all of a span, or else 0. A time, a duration and a text have none."""
    spec, said = clause.spec(span), clause.keys[span.first : span.end]
    if len(said) > 1 or spec.is_time or spec.is_text or "duration" in spec.types:
        return 0
    word = next(iter(values.digits(said, clause.schema.language)))[0]
    is_all = clause.text[clause.words[span.first].start : clause.words[span.first].end].isalnum()  # no "5%"
    return int(word) if word.isdecimal() and len(word) < 3 and is_all else 0


def _is_swallowed(clause: Clause, phrase: Phrase, text: Span) -> bool:
    if not text.first <= phrase.first < text.end:
        return False
    excepts, is_long = Cue.EXCEPTION in phrase.cues, phrase.end - phrase.first > 1
    if excepts and is_long:  # many a title has a "but", and few an "apart from"
        return True
    if excepts and any(each.end == phrase.first for each in having(clause.phrases, Cue.EVERYTHING)):
        return True  # "everything except polkas"
    is_within = text.first < phrase.first and phrase.end < text.end
    if is_within and Cue.CORRECTION in phrase.cues and clause.keys[phrase.end] in clause.schema.table.articles:
        return True  # "the Beatles no the Stones"
    if not clause.prediction.has_heads:
        return False
    if clause.prediction.roles[Role.VALUE][text.first] < 0.5:
        return excepts and phrase.first == text.first
    is_after_a_name = phrase.first - text.first > (0 if is_long else 1)  # "Blue Monday" is one
    return Cue.TIME in phrase.cues and is_after_a_name and phrase.end == text.end
