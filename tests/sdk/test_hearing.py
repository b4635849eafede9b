"""Repairs by sound. They need no network: an assistant's sentences and lists are all that they go by."""

from itertools import product

import pytest
import yaml

from slu_data import assistant_file
from slu_data.compile import compile
from slu_sdk.text import sound_distance, sounds
from slu_sdk.text.cues import CueFinder
from slu_sdk.text.lists import Lists
from slu_sdk.text.words import keys, split
from slu_sdk.understand.hearing.repair import Repairer

ASSISTANT = """
lists:
  room: [kitchen, bedroom, garage, den, loft, sewing room]
  band: [Iron Maiden, Cary, Dire Straits, Rick Astley, Sum 41]
  bread: [rye loaf, poppy seed roll, baguette, sweet bun, sweet pun]
intents:
  lights_on: {sentences: ["switch on the {room} lights", "brighten the {room}"]}
  lights_off: {sentences: ["switch off the {room} lights", "dim the lights"]}
  play: {sentences: ["play {band}"]}
  bake: {sentences: ["(bake|send) (a|an) {bread}"]}
  rest: {slots: {time: duration}, sentences: ["rest the dough for {time}", "rest [for] {time}"]}
"""
SCHEMA = compile(assistant_file.from_data(yaml.safe_load(ASSISTANT), "hearing"))
RARE = {"mudroom", "bagget", "carrie", "zoltan", "dyer", "maden", "kitchin", "swich", "baker", "sowing", "jot"}
MANY_BREADS = ["poppy seed roll", *(f"number {number}" for number in range(50))]


def repaired(text, keep=(), **lists):
    """The text with each repair in brackets, and a question mark after a doubtful one."""
    repairer = Repairer(SCHEMA, Lists(SCHEMA, lists), CueFinder(SCHEMA), lambda word: word not in RARE)
    for change in reversed(repairer.changes(split(text), keep)):
        text = f"{text[: change.start]}[{change.meant}{'' if change.sure else '?'}]{text[change.end :]}"
    return text


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("switch on the kids in lights", "switch on the [kitchen] lights"),
        ("brighten the sowing room, please", "brighten the [sewing room], please"),
        ("Play Dyer Straights!", "Play [Dire Straits]!"),
        ("play iron made in", "play [Iron Maiden]"),
        ("play some forty won", "play [Sum 41]"),
        ("bake a wry loaf", "bake a [rye loaf]"),
        ("bake a poppy seat role", "bake a [poppy seed roll]"),
        ("rest the dough for to hours", "rest the dough for [two] hours"),
        ("rest the dough for twenty for minutes", "rest the dough for twenty [four] minutes"),
        ("rest the doe for ate minutes", "rest the [dough] for [eight] minutes"),
        ("swich off the kitchin lights", "[switch] off the [kitchen] lights"),
        ("baker baguette", "[bake a] baguette"),
    ],
)
def test_a_clear_winner_is_taken(heard, meant):
    assert repaired(heard) == meant


@pytest.mark.parametrize(
    "room", ["garbage", "gym", "bathroom", "mudroom", "left", "pen", "sitting room", "kitchenette"]
)
def test_an_unlisted_room_is_at_most_asked_about(room):
    result = repaired(f"brighten the {room}")
    assert result == f"brighten the {room}" or result.endswith("?]")


@pytest.mark.parametrize("band", ["Gary", "Rick Ashley", "Sum 42", "Iron Butterfly", "Nick Astley"])
def test_another_artist_is_at_most_asked_about(band):
    result = repaired(f"play {band}")
    assert result == f"play {band}" or result.endswith("?]")


def test_a_letter_makes_another_name():
    assert repaired("brighten the wing b", room=["wing d"]) != "brighten the [wing d]"
    assert repaired("brighten the wing dee", room=["wing d"]) == "brighten the [wing d]"


def test_a_name_may_be_further_off_where_other_words_were_surely_misheard():
    assert repaired("bake a poppy seed rome", bread=MANY_BREADS) == "bake a [poppy seed roll?]"
    assert repaired("baik a poppy seed rome", bread=MANY_BREADS) == "[bake] a [poppy seed roll]"
    assert repaired("pley Gary") == "[play] [Cary?]"


@pytest.mark.parametrize(
    ("heard", "listed"),
    [
        ("mince loaf", "mint loaf"),  # another first word
        ("seed cake", "seed flake"),  # another food
        ("bun hot", "bun pot"),  # an adjective
        ("brownie", "brown"),  # the name opens it
        ("bran puffin", "bran muffin"),  # a rhyme
    ],
)
def test_words_that_make_sense_are_asked_about_however_bad_the_sound(heard, listed):
    assert repaired(f"baik a {heard}", bread=[listed]) == f"[bake] a [{listed}?]"


def test_a_word_of_another_kind_is_a_mishearing():
    assert repaired("bake a lemon cape", bread=["lemon cake"]) == "bake a [lemon cake]"
    assert repaired("bake a lemon tarp", bread=["lemon tart"]) == "bake a [lemon tart]"
    assert repaired("bake a lemon coke", bread=["lemon cake"]) == "bake a [lemon cake?]"


def test_a_word_far_from_any_name_is_no_lost_name():
    repairer = Repairer(SCHEMA, Lists(SCHEMA), CueFinder(SCHEMA), bool)
    words = list(keys("switch gizmo the widget lights"))
    assert [repairer.may_be_a_name(words, at) for at in (1, 3)] == [False, True]


def test_a_very_short_name_gets_no_more_room():
    assert "[jar]" not in repaired("swich on the jot lights", room=["jar"])


def test_a_word_for_everything_that_names_no_thing_is_asked_about():
    rooms = ["hall", "hallway"]
    assert repaired("brighten the whole", room=rooms) == "brighten the [hall?]"
    assert repaired("switch off the all way lights", room=rooms) == "switch off the [hallway?] lights"
    assert repaired("switch off the whole lamp", room=rooms) == "switch off the whole lamp"
    assert repaired("switch off all", room=rooms) == "switch off all"


@pytest.mark.parametrize(
    ("text", "expected"), [("bake a gizmo", True), ("bake a gizmo baguette", False), ("dim the gizmo lights", False)]
)
def test_a_strange_word_may_stand_where_only_a_name_can(text, expected):
    repairer, words = Repairer(SCHEMA, Lists(SCHEMA), CueFinder(SCHEMA), bool), list(keys(text))
    assert repairer.stands_for_a_name(words, words.index("gizmo")) == expected


def test_a_near_name_is_asked_about():
    assert repaired("play Gary") == "play [Cary?]"


def test_a_number_that_is_not_clear_is_asked_about():
    assert repaired("rest the dough for tree hours") == "rest the dough for [three?] hours"
    assert "[fourteen]" not in repaired("rest for tin minutes")


def test_two_names_that_are_as_near_are_asked_about():
    assert repaired("bake a sweet bunn", bread=["sweet bun", "sweet bunne"]).endswith("?]")
    assert repaired("bake a sweet bunn", bread=["sweet bun"]) == "bake a [sweet bun]"


@pytest.mark.parametrize(
    "heard",
    [
        "switch on the kitchen lights",
        "dimmed the lights",
        "rest for",
        "play " + "ab" * 2000,
        "",
        "sent a baguette",
        "the meeting is on thursday as far as i know",
        "switch on the lights " + "kitchin " * 40,
        "♪ 日本語 ½ %",
    ],
)
def test_what_is_right_or_is_other_talk_is_left(heard):
    assert repaired(heard) == heard


def test_a_word_beside_a_name_is_not_lost_in_it():
    assert repaired("brighten the old kitchin") == "brighten the old [kitchen]"
    assert repaired("play Carrie Zoltan") == "play [Cary?] Zoltan"


def test_a_negation_and_words_to_keep_never_change():
    assert repaired("play knot", band=["Nott"]) == "play [Nott]"
    assert repaired("play hasn't", band=["Hazant"]) == "play hasn't"
    assert repaired("play not", band=["Nott"]) == "play not"
    assert repaired("play knot", keep=[1], band=["Nott"]) == "play knot"


def test_a_name_is_found_among_many_given_at_run_time():
    parts = ["al", "bro", "cor", "dun", "el", "fen", "gar", "hol", "is", "jon", "kel", "mor"]
    bands = ["".join(each).title() for each in product(parts, repeat=3)] + ["Talking Heads"]
    assert repaired("play talking hedz", band=bands) == "play [Talking Heads]"


def test_like_sounds_are_nearer_than_unlike_ones():
    same, alike, unlike = sound_distance.distances(
        [sounds.of_word("night")] * 3, [*map(sounds.of_word, ["knight", "might", "kite"])]
    )
    assert 0 == same < alike < unlike == 1


def test_names_are_sounded_together_as_they_are_alone():
    names = ["Skim  Milk", "", "Bed & Bath", "blink-182", "Mira's\ncafé", "♪", "2nd floor"]
    assert sounds.of_names(names) == [sounds.of_words(keys(name)) for name in names]


def test_a_word_outside_the_dictionary_is_sounded_by_its_letters():
    assert not sounds.listed("phlox'ish")
    assert sounds.of_word("phlock") == sounds.of_word("flock")
    assert sounds.of_word("1975") == sounds.of_words(["nineteen", "seventy", "five"])
