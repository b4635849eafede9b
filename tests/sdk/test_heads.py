"""The decision in a bundle that has the starting weights' heads, on fixed scores."""

from dataclasses import replace
from datetime import timedelta

import pytest
from scripted import NOW, SCHEMA, commands, said, schema_for, scripted

from slu_sdk.text.words import keys


def parse(*lines, schema=SCHEMA, **heard):
    return scripted(*lines, schema=schema, heads={said(lines[0]).lower(): heard}).parse(said(lines[0]), now=NOW)


def with_profile(intent, **changes):
    pairs = zip(SCHEMA.variants, SCHEMA.profiles, strict=True)
    return replace(SCHEMA, profiles=tuple(replace(p, **changes) if v.intent == intent else p for v, p in pairs))


@pytest.mark.parametrize("act", ["report", "musing", "negated"])
def test_only_an_order_runs_although_no_table_objects(act):
    line = "start_timer: countdown [ten minutes](duration)"
    assert parse(line).ready
    assert (parse(line, acts={act: 1}).commands, parse(line, acts={act: 1}).reason) == ([], act)
    assert parse(line, acts={act: 0.5, "order": 0.5}).status == "confirm"


def test_a_fragment_that_sounds_like_a_question_is_asked_about_if_its_intent_is_sure():
    assert parse("start_timer: countdown [ten minutes](duration)", acts={"question": 1}).status == "confirm"
    assert parse("start_timer 0.8: countdown [ten minutes](duration)", acts={"question": 1}).reason == "question"


def test_the_heads_cannot_run_what_the_table_takes_for_no_order():
    result = parse("start_timer: should i time [ten minutes](duration)", precedent=True)
    assert result.status == "confirm"


def test_a_report_like_one_that_the_author_wrote_is_an_order():
    assert parse("cancel_timer: cooked at last", acts={"report": 1}, precedent=True).ready
    assert parse("cancel_timer: cooked at last", acts={"report": 1}).reason == "report"


def test_a_sentence_unlike_the_authors_is_unknown_however_the_classes_rank():
    result = parse("cancel_timer: drown my kittens", familiar=False)
    assert (result.status, result.reason) == ("unknown", "unsure")
    assert result.ranking[0] == ("cancel_timer", pytest.approx(result.confidence)) and result.confidence < 0.1


def test_a_value_that_no_slot_holds_stops_the_command_unless_the_author_has_no_use_for_such():
    line, roles = "cancel_timer: cancel my risotto timer", {"risotto": "value"}
    assert parse(line, roles=roles).reason == "unexplained"
    assert parse(line, roles=roles, schema=with_profile("cancel_timer", spare=True)).ready
    assert parse("cancel_timer: just cancel my timer now", roles={"timer": "value"}).ready  # the author's own word


def test_a_time_is_no_part_of_an_item():
    result = parse(
        "add_item: add [oats come whitsun](item) to the list",
        roles={"oats": "value", "come": "when", "whitsun": "when"},
    )
    assert (result.status, result.reason) == ("refused", "later")


def test_a_time_that_the_tagger_cut_short_is_made_whole():
    line = "set_alarm: wake me [two hours](time) from now"
    result = parse(line, roles=dict.fromkeys(["two", "hours", "from", "now"], "when"))
    assert [slot.text for slot in result.slots] == ["two hours from now"] and result.ready


def test_a_remark_that_only_the_heads_know_does_not_stop_the_order():
    lines = [
        "cancel_timer: pasta's done | cancel my timer",
        "cancel_timer: cancel my timer",
        "weather 0.01: pasta's done",
    ]
    result = scripted(*lines, heads={"pasta's done": {"acts": {"report": 1}}}).parse("pasta's done cancel my timer")
    assert commands(result) == [("cancel_timer", {})]


def test_a_command_that_was_cut_off_after_its_target_does_not_run():
    assert parse("lights_on: switch the [study](room) lights to").reason == "unfinished"


def test_a_message_that_may_have_been_taken_back_is_asked_about():
    assert parse("send_message: text [Ana](contact) [bring the ladder never mind](message)").status == "confirm"


def test_an_order_that_opens_as_the_table_or_the_author_says_outweighs_doubtful_heads():
    doubt = {"acts": {"negated": 0.7, "order": 0.3}}
    assert parse("start_timer: i said countdown [ten minutes](duration)", **doubt).ready
    assert parse("start_timer: countdown [ten minutes](duration)", **doubt).status == "confirm"


@pytest.mark.parametrize("line", ["switch the [kitchen](room) kettle", "dust the ledge in the [kitchen](room)"])
def test_another_thing_beside_the_target_is_asked_about(line):
    assert parse(f"lights_on 0.9: {line}").status == "confirm"


def test_the_opposite_of_the_authors_verb_does_not_run():
    assert parse("cancel_timer: uncancel my timer").reason == "unexplained"


def test_an_exception_stops_the_command_whatever_word_brings_it():
    line = "lights_off: turn off all lights need the [kitchen](room)"  # "need" is the author's word
    assert parse(line, roles={"need": "except"}).reason == "exception"


@pytest.mark.parametrize(
    "item",
    [
        *("but oats", "everything except oats", "all but oats", "anything but oats", "oats but not rye"),
        *("oats rather than rye", "oats for bo tomorrow", "oats in an hour"),
    ],
)
def test_a_short_text_that_holds_an_exception_or_a_time_does_not_run(item):
    assert not parse(f"add_item: put down [{item}](item)", roles={"oats": "value"}).commands


@pytest.mark.parametrize("item", ["oats without salt", "oats monday"])
def test_a_name_may_hold_one_such_word(item):
    assert parse(f"add_item: put down [{item}](item)", roles={"oats": "value"}).ready


def test_a_negation_that_the_heads_take_for_an_aside_is_not_dropped():
    whole, rest = "cancel_timer: you mustn't cancel my timer", "cancel_timer: cancel my timer"
    heads = {said(whole): {"roles": {"you": "aside", "mustn't": "aside"}}, said(rest): {}}
    assert scripted(whole, rest, heads=heads).parse(said(whole), now=NOW).reason == "negated"


def test_a_report_does_not_become_an_order_by_losing_its_subject():
    whole, rest = "cancel_timer: granny loathes my timer", "cancel_timer: loathes my timer"
    heads = {said(whole): {"roles": {"granny": "aside"}, "acts": {"report": 1}}, said(rest): {}}
    assert scripted(whole, rest, heads=heads).parse(said(whole), now=NOW).reason == "report"


def test_an_opening_like_an_orders_does_not_outweigh_heads_that_are_sure():
    line = "start_timer: i want to know about the countdown [ten minutes](duration)"
    assert not parse(line, acts={"question": 0.99, "order": 0.01}).commands


def test_a_word_of_the_intents_name_before_the_authors_noun_is_no_value():
    result = parse("add_item: add [oats](item) to the [item](item) list")
    assert commands(result) == [("add_item", {"item": "oats"})]


def test_two_halves_of_an_amount_are_one():
    assert parse("start_timer: countdown [ten](duration) [minutes](duration)").values == {
        "duration": timedelta(minutes=10)
    }


def test_a_dictation_does_not_open_with_the_verbs_particle():
    result = parse("send_message: write [Ana](contact) [down see you](message)", roles={"see": "value", "you": "value"})
    assert result.values["message"] == "see you"


@pytest.mark.parametrize(("roles", "values"), [({"tunes": "value"}, {"song": "tunes"}), ({}, {})])
def test_a_word_that_the_tagger_passed_over_is_picked_up_unless_the_heads_pass_over_it_too(roles, values):
    schema = schema_for(play={"slots": {"song": "text"}, "sentences": ["play {song}"]})
    assert parse("play: now play tunes again", schema=schema, roles=roles).values == values


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("stock: we are short of [lard](item)", "ready"),
        ("stock 0.7: we are short of [lard](item)", "unknown"),
        ("stock: we are scant of [lard](item)", "unknown"),
        ("stock: stock [lard](item)", "unknown"),
    ],
)
def test_several_of_the_authors_words_make_a_sentence_with_free_text_familiar(line, status):
    schema = schema_for(stock={"slots": {"item": "text"}, "sentences": ["we are short of {item}", "stock {item}"]})
    assert parse(line, schema=schema, familiar=False).status == status


def test_a_dictation_takes_more_confidence():
    assert parse("send_message 0.8: tell [Ana](contact) [we left](message)").status == "confirm"


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("add_item: Mum can you put down [oats](item)", False),
        ("add_item: put down [oats](item), Dad", False),
        ("add_item: put down [oats, Dad](item)", False),
        ("add_item: put down [flowers for dad](item)", True),
        ("send_message: ping [Bo](contact) [thank you, Mum](message)", True),
        ("send_message: [Mum](contact) needs telling [we are late](message)", True),
    ],
)
def test_an_order_to_a_relative_is_none_to_us(line, runs):
    assert scripted(line, heads={}).parse(said(line), now=NOW).ready == runs


def test_a_new_verb_after_the_authors_is_asked_about():
    assert parse("cancel_timer 0.9: cancel whistling").status == "confirm"
    assert parse("cancel_timer 0.9: cancel anything").ready


def test_a_negation_in_a_remark_does_not_stop_the_order():
    whole, rest = "lights_on: light the [study](room) it's never bright", "lights_on: light the [study](room)"
    heads = {said(whole): {"roles": dict.fromkeys(("it's", "never", "bright"), "aside")}}
    assert scripted(whole, rest, heads=heads).parse(said(whole), now=NOW).values == {"room": "study"}


@pytest.mark.parametrize(("order", "rooms"), [("light the [study](room)", ["study"]), ("light up", [])])
def test_an_unlisted_name_in_a_reason_is_dropped_only_if_the_order_has_its_own(order, rooms):
    whole, rest = f"lights_on: {order} so i can find the [loft](room)", f"lights_on: {order}"
    result = scripted(whole, rest, heads={}).parse(said(whole), now=NOW)
    assert [command.values.get("room") for command in result.commands] == rooms


@pytest.mark.parametrize(
    ("opening", "order", "status"),
    [
        ("we're through here", 0.99, "ready"),
        ("we're through here", 0.9, "confirm"),
        ("it says", 0.99, "confirm"),
    ],
)
def test_heads_that_are_certain_of_an_order_outweigh_an_opening_like_a_reports(opening, order, status):
    line = f"lights_off: {opening} darken the [study](room)"
    assert parse(line, acts={"order": order, "report": 1 - order}).status == status


@pytest.mark.parametrize(
    ("opening", "acts", "runs"),
    [
        ("gloomy weather, ", {"order": 1}, True),
        ("somebody whispered ", {"order": 0.4, "report": 0.6}, False),
        ('somebody mouthed "', {"order": 0.4, "report": 0.6}, False),
        ("wardens come round ", {"report": 1}, False),
    ],
)
def test_an_order_inside_a_story_does_not_run(opening, acts, runs):
    rest = "switch on the [study](room) lights"
    whole = f"lights_on 0.5: {opening}{rest}"
    heads = {" ".join(keys(said(whole))): {"roles": dict.fromkeys(keys(opening), "aside"), "acts": acts}}
    assert scripted(whole, f"lights_on: {rest}", heads=heads).parse(said(whole), now=NOW).ready == runs


def test_a_report_that_is_all_in_the_authors_words_runs():
    schema = schema_for(find={"examples": ["i can't find the [study](room) key anywhere"]})
    schema = replace(schema, profiles=tuple(replace(each, acts=frozenset({"order"})) for each in schema.profiles))
    heard = {"acts": {"report": 0.95, "order": 0.05}, "schema": schema}
    assert parse("find: i can't find the [garage](room) key", **heard).ready
    assert not parse("find: i can't find the [garage](room) key cheaply", **heard).ready


def test_a_second_name_in_a_remark_is_no_second_value():
    whole, rest = "lights_on: light the [study](room) we need the [loft](room)", "lights_on: light the [study](room)"
    heads = {said(whole): {"roles": dict.fromkeys(("we", "need", "loft"), "aside")}}
    assert scripted(whole, rest, heads=heads).parse(said(whole), now=NOW).values == {"room": "study"}


@pytest.mark.parametrize(
    ("example", "unit", "status"), [("it", " rpm", "ready"), ("it", "", "missing"), ("the motor", " rpm", "missing")]
)
def test_the_authors_unit_says_what_an_it_is_about(example, unit, status):
    sentences = ["run the {device} at {speed} rpm", f"run {example} at {{speed}} rpm"]
    schema = schema_for(spin={"slots": {"speed": "number"}, "sentences": sentences})
    assert parse(f"spin: whirl it at [900](speed){unit}", schema=schema).status == status


def test_the_no_of_a_remark_corrects_nothing():
    whole, rest = "cancel_timer: cancel my timer there's no hurry", "cancel_timer: cancel my timer"
    heads = {said(whole): {"roles": dict.fromkeys(("there's", "no", "hurry"), "aside")}}
    assert commands(scripted(whole, rest, heads=heads).parse(said(whole), now=NOW)) == [("cancel_timer", {})]


@pytest.mark.parametrize(("intent", "reason"), [("cancel_timer", None), ("weather", "exception")])
def test_a_question_with_no_slots_has_nothing_to_except(intent, reason):
    schema = with_profile(intent, acts=frozenset({"question"}))
    assert parse(f"{intent}: is it safe without a mask", schema=schema, acts={"question": 1}).reason == reason


@pytest.mark.parametrize(
    ("opening", "runs"),
    [("i'm watching him", False), ("we're not letting grown ups", False), ("i'm making soup,", True)],
)
def test_what_somebody_else_does_is_no_order(opening, runs):
    rest = "switch on the [study](room) lights"
    whole = f"lights_on: {opening} {rest}"
    heads = {" ".join(keys(said(whole))): {"roles": dict.fromkeys(keys(opening), "aside")}}
    assert scripted(whole, f"lights_on: {rest}", heads=heads).parse(said(whole), now=NOW).ready == runs
