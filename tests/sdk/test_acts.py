"""The decision to act from the word table alone, against a network that is sure of the wrong thing."""

import pytest
from scripted import NOW, commands, parse, said, schema_for, scripted

ON = "lights_on: switch on the [porch](room) lights"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("lights_on: is it wise to switch on the [porch](room) lights", "question"),
        ("set_alarm: did you wake me at [6 am](time)", "question"),
        ("lights_on: the [porch](room) lights are on", "report"),
        ("lights_on: she switched on the lights", "report"),
        ("lights_on: it's too early to switch on the lights", "report"),
        ("lights_on: he keeps saying switch on the lights", "report"),
        ("lights_off: we might switch off the lights", "musing"),
        ("lights_off: get ready to switch off the lights", "musing"),
        ("lights_on: want me to switch on the lights", "question"),
        ("lights_on: next time switch on the lights", "later"),
        ("lights_on: always switch on the lights", "later"),
        ("lights_on: never switch on the lights", "negated"),
        ("lights_on: quit switching on the lights", "negated"),
        ("lights_on: switch on every light besides the [study](room)", "exception"),
        ("lights_on: switch on every light barring the [study](room)", "exception"),
        ("lights_on: switch on the [porch](room) lights tonight", "later"),
        ("lights_on: switch on the [porch](room) lights at 9", "later"),
        ("set_alarm: wake me at [6 am](time) on weekdays", "later"),
        ("set_alarm: every sunday wake me at [6 am](time)", "later"),
        ("start_timer: timer for seven [eight minutes](duration)", "later"),
        ("set_alarm: delete wake me at [6 am](time)", "unexplained"),
        ("add_item: remove [rye](item) to the list", "unexplained"),
        ("start_timer: timer for [an hour](duration) and, um", "unfinished"),
    ],
)
def test_what_was_not_asked_for_is_refused_with_its_reason(line, reason):
    result = parse(line)
    assert (result.commands, result.reason, result.to_dict()["reason"]) == ([], reason, reason)


@pytest.mark.parametrize(
    "line",
    [
        "lights_on: i said switch on the lights",
        "lights_on: do you mind switching on the [porch](room) lights",
        "lights_on: we'd like the [porch](room) lights on",
        "lights_on: we're back switch on the [porch](room) lights",
        "weather: how is the weather in [Oslo](place)",
        "send_message: text [Ana](contact) [is the oven off every monday](message)",
    ],
)
def test_an_order_runs_however_it_opens(line):
    schema = schema_for(weather={"examples": ["what's the weather in [Oslo](place)"]})
    result = parse(line, schema=schema)
    assert result.ready and result.reason is None


def test_a_report_like_the_authors_is_an_order():
    schema = schema_for(lights_on={"examples": ["it's gloomy in here", "lights on", "light up", "some light"]})
    assert parse("lights_on: it's gloomy again", schema=schema).ready
    assert parse("lights_on: it's sunny again", schema=schema).reason == "report"


def test_an_intent_for_no_takes_any_negation():
    schema = schema_for(deny={"examples": ["no", "not at all", "never"]})
    assert parse("deny: not really", schema=schema).ready and parse("deny: no thanks", schema=schema).ready


@pytest.mark.parametrize(
    "line",
    [
        f"{ON} because I do not see my keys",
        "lights_on: I don't like the dark, switch on the [porch](room) lights",
        "lights_on: it's gloomy and switch on the [porch](room) lights",
    ],
)
def test_a_reason_does_not_stop_the_order_beside_it(line):
    assert commands(parse(line, ON)) == [("lights_on", {"room": "porch"})]


def test_a_reason_helps_no_order_that_fails_alone():
    assert parse("lights_on: make sure it's not on").commands == []
    assert parse(f"{ON} because it's dark when I leave", ON).reason == "later"


@pytest.mark.parametrize(
    "text", ["switch off the right lights", "switch off the lights by the day", "switch off the lights in the, er"]
)
def test_a_common_word_never_means_the_whole_house(text):
    schema = schema_for(lights_off={"sentences": ["switch off the [{room}] lights"]})
    assert parse(f"lights_off: {text}", schema=schema).asking == "room"


def test_a_name_that_is_in_no_list_is_not_dropped():
    schema = schema_for(play={"sentences": ["play {artist}", "play something"]}, lists={"artist": ["Mirabel"]})
    result = parse("play: play zorblax", schema=schema)
    assert (result.status, result.reason, result.values) == ("unresolved", "unlisted", {"artist": "zorblax"})


@pytest.mark.parametrize("joint", ["with no", "no"])
def test_a_no_before_a_new_value_is_no_correction(joint):
    lines = "weather: weather [today](when)", "+weather: [Oslo](place)"
    assert parse(f"weather: weather [today](when) {joint} [Oslo](place)", *lines).reason == "negated"
    assert parse("weather: weather [today](when), no, [Oslo](place)", *lines).ready


def test_a_distance_is_no_time_of_day():
    assert parse("set_alarm: wake me by [two hours](time)").reason == "relative"


def test_a_stray_number_does_not_lengthen_a_duration():
    assert parse("start_timer: [ten minute](duration) timer at [six](duration)").commands == []


@pytest.mark.parametrize("text", ["{0}. {0}.", "{0} {0} {0}", "{0}. Thank you for watching. Bye!"])
def test_what_a_recogniser_repeats_or_invents_is_dropped(text):
    line = "add_item: add [lentils](item)"
    assert commands(scripted(line).parse(text.format(said(line)), now=NOW)) == [("add_item", {"item": "lentils"})]


@pytest.mark.parametrize(("opening", "message"), [("", "home by six?"), ("could you ", "home by six")])
def test_a_message_keeps_its_own_question_mark(opening, message):
    assert parse(f"send_message: {opening}text [Ana](contact) [home by six](message)?").values["message"] == message


def test_the_evidence_names_the_words():
    assert ("when", "tonight") in parse(f"{ON} tonight").evidence
    assert ("fit_names", " -> porch") in parse("lights_on: porch lights on").evidence


def test_a_name_after_the_authors_word_for_it_is_not_dropped():
    schema = schema_for(note={"examples": ["start a page called [soups](title) now"]})
    assert parse("note: start a page called pickles now please", schema=schema).values == {"title": "pickles"}


def test_more_time_starts_no_timer():
    assert parse("start_timer: [six more minutes](duration) on the timer").reason == "relative"


def test_a_verbs_particle_stays_out_of_a_short_text():
    schema = schema_for(drop={"examples": ["remove [rye](item) from the list", "take it out"]})
    assert parse("drop: take [figs out](item) of the list", schema=schema).values == {"item": "figs"}
