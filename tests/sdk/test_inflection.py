"""What other languages do to a command's words: compounds, elision, negative articles. On fixed scores."""

from functools import cache

import pytest
from scripted import commands, parse, scripted

from slu_data import assistant_file
from slu_data.compile import compile

SENTENCES = {
    "de": (
        "mach das Licht [im {room}] an",
        "kaufe {item}",
        "lüfte {duration}",
        ["Küche", "Bad", "Straße", "Werkstatt"],
    ),
    "nl": ("doe het licht [in de {room}] aan", "koop {item}", "ventileer {duration}", ["keuken", "schuur"]),
    "it": ("accendi la luce [della {room}]", "compra {item}", "arieggia {duration}", ["officina", "l'isola"]),
}


@cache
def schema(code):
    light, buy, air, rooms = SENTENCES[code]
    intents = {"light": {"sentences": [light]}, "air": {"sentences": [air]}}
    intents["buy"] = {"sentences": [buy], "slots": {"item": {"type": "text", "dictated": False}}}
    return compile(assistant_file.from_data({"language": code, "lists": {"room": rooms}, "intents": intents}, code))


@pytest.mark.parametrize(
    ("code", "text", "divided", "room"),
    [
        ("de", "Küchenlicht an", "[küche](room) licht an", "Küche"),
        ("de", "Ku\u0308chenlicht an", "[küche](room) licht an", "Küche"),
        ("de", "Straßenlicht an", "[straße](room) licht an", "Straße"),
        ("de", "Badlicht an", "[bad](room) licht an", "Bad"),
        ("de", "Werkstattfunzel an", "[werkstatt](room) funzel an", "Werkstatt"),
        ("nl", "schuurlicht aan", "[schuur](room) licht aan", "schuur"),
        ("it", "luce dell\u2019officina", "luce della [officina](room)", "officina"),
    ],
)
def test_a_name_is_found_inside_a_word(code, text, divided, room):
    parser = scripted(f"light: {text}", f"light: {divided}", schema=schema(code))
    assert commands(parser.parse(text)) == [("light", {"room": room})]


def test_an_unlisted_name_inside_a_word_is_asked_about():
    result = parse("light: Kellerlicht an", "light: [keller](room) licht an", schema=schema("de"))
    assert (result.status, result.slots[0].text) == ("unresolved", "Keller")


@pytest.mark.parametrize(
    ("code", "line", "values"),
    [
        ("de", "buy: kaufe [Küchenrolle](item)", {"item": "Küchenrolle"}),
        ("it", "light: la luce [l'isola](room)", {"room": "l'isola"}),
    ],
)
def test_free_text_and_listed_names_stay_whole(code, line, values):
    assert parse(line, schema=schema(code)).values == values


def test_an_elided_article_is_no_part_of_an_item():
    result = parse("buy: compra [l'aceto](item)", "buy: compra la [aceto](item)", schema=schema("it"))
    assert commands(result) == [("buy", {"item": "aceto"})]


@pytest.mark.parametrize(("code", "text"), [("de", "kaufe [keinen Senf](item)"), ("nl", "koop [geen mosterd](item)")])
def test_a_negative_article_negates_although_it_is_tagged(code, text):
    assert parse(f"buy: {text}", schema=schema(code)).reason == "negated"


def test_a_duration_does_not_excuse_a_condition():
    assert parse("air: lüfte [zehn Minuten](duration) falls es stinkt", schema=schema("de")).reason == "later"


def test_a_closing_particle_is_no_cut_off_preposition():
    assert parse("light: dreh das Licht im [Bad](room) auf", schema=schema("de")).ready


def test_an_article_does_not_divide_an_item():
    assert parse("buy: kaufe [Salz](item) des [Südens](item)", schema=schema("de")).values == {
        "item": "Salz des Südens"
    }


def test_a_new_word_before_an_item_is_not_dropped():
    assert parse("buy: bemachtig gerookte [tofu](item)", schema=schema("nl")).reason == "unexplained"
    assert parse("buy: bemachtig [tofu](item)", schema=schema("nl")).ready


def test_a_report_may_open_with_a_place():
    assert parse("light: in de [schuur](room) is het licht aan", schema=schema("nl")).reason == "report"


def test_several_new_words_get_a_question():
    assert parse("light: Udo vergisst das Licht im [Bad](room)", schema=schema("de")).status == "confirm"
    assert parse("light: entfache das Licht im [Bad](room)", schema=schema("de")).ready


def test_an_order_that_opens_like_a_question_makes_no_intent_one():
    intents = {"sweep": {"examples": ["hay que barrer"]}, "mail": {"examples": ["hay cartas"]}}
    profiles = compile(assistant_file.from_data({"language": "es", "intents": intents}, "es")).profiles
    assert ["question" in profile.acts for profile in profiles] == [False, True]


def test_a_long_list_of_numbers_makes_no_number_of_an_article():
    sentences = ["neem een pauze [van {hours} uur]", "pauze van {steps} stappen"]
    data = {"language": "nl", "lists": {"steps": list(range(200))}}
    data["intents"] = {"wait": {"slots": {"hours": "number"}, "sentences": sentences}}
    pauses = compile(assistant_file.from_data(data, "nl"))
    lines = "wait: houd een pauze", "wait: houd [0](hours) pauze"
    assert "hours" not in parse(*lines, schema=pauses).values
