from collections import Counter
from random import Random

import pytest
from hassil import parse_sentence
from hassil.sample import sample_sentence
from hypothesis import given, settings
from hypothesis import strategies as st

from slu_data.templates import Blank, Templates
from slu_sdk.errors import SourceError


def draws(template, rules=None, times=2000):
    templates, rng = Templates(rules or {}), Random(0)
    return Counter(tuple(templates.sample(template, rng)) for _ in range(times))


@pytest.mark.parametrize(
    "template",
    [
        "<set> [the] light[s] (on|off)",
        "(a;b;[c]) d",
        "go[ing|ne] [far;away] now",
        "[please] Turn (it|) o(n|ff)",
        r"a \(literal\) one|another",
        "[[very] old] l'(eau|air)",
    ],
)
def test_samples_are_the_sentences_that_hassil_enumerates(template):
    rules = {"set": "set|dim [down]"}
    parsed = {name: parse_sentence(rule) for name, rule in rules.items()}
    expected = [" ".join(text.split()) for text in sample_sentence(parse_sentence(template), expansion_rules=parsed)]
    assert set(draws(template, rules)) == {(text,) for text in expected}
    assert Templates(rules).count(template) == len(expected)
    assert Templates(rules).sentences(template) == expected


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.text("ab ()[]|\\", max_size=9))
def test_whatever_is_read_gives_the_sentences_that_hassil_does(template):
    try:
        found = Templates({}).sentences(template)
    except SourceError:
        return
    assert set(found) == {" ".join(text.split()) for text in sample_sentence(parse_sentence(template))}


def test_blanks_keep_their_spaces_and_name_their_list():
    assert set(draws("(|) {room}  {names:level}% (|)")) == {(Blank("room", None), " ", Blank("level", "names"), "%")}


def test_alternatives_are_even_and_an_option_is_half():
    assert draws("(a|(b|c|d))")["a",] == pytest.approx(1000, abs=100)
    assert draws("x [a|b|c]")["x",] == pytest.approx(1000, abs=100)


def test_a_template_of_a_hundred_million_sentences_is_sampled():
    template = " ".join("(" + "|".join(f"w{group}{n}" for n in range(10)) + ")" for group in range(8))
    assert Templates({}).count(template) == 10**8
    assert len(draws(template, times=200)) == 200


def test_slots_repeats_and_ranges_are_seen_through_rules():
    templates = Templates({"where": "in {room}"})
    template = "<where> [and <where>] ({-5..0.5,2:level}|{names:level})"
    assert templates.slots(template) == ("room", "level")
    assert templates.repeated(template) == {"room"}
    assert templates.ranges(template) == {("level", -5, 0.5)}


def test_rules_that_double_are_not_walked_twice():
    rules = {"r0": "a"} | {f"r{n}": f"<r{n - 1}>|<r{n - 1}>" for n in range(1, 15)}
    assert Templates(rules).count("<r14>") == 2**14


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("turn (on", r"'\(' is not closed"),
        ("turn on]", "']' closes nothing"),
        ("([a)]", r"'\[' is not closed"),
        ("a () b", "empty brackets"),
        ("<sett>", "Did you mean 'set'"),
        ("<ping>", "ping -> pong -> ping"),
        ("{0..:level}", "slot 'level' lacks a number for its 'max'"),
        ("{..9:level}", "slot 'level' lacks a number for its 'min'"),
        ("{9..1:level}", "'min' 9 above its 'max' 1"),
        ("{0..9}", "before its slot's name"),
        ("{a|b}", "is not a slot"),
        ("(" * 5000 + "a" + ")" * 5000, "nested more than"),
        ("<chain2000>", "nested more than"),
        ("<double15>", "over 5,000 characters"),
        ("a" * 100_001, "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(template, message):
    rules = {"set": "set", "ping": "a <pong>", "pong": "[<ping>]", "chain0": "a", "double0": "a"}
    rules |= {f"chain{n + 1}": f"a <chain{n}>" for n in range(2000)}
    rules |= {f"double{n + 1}": f"<double{n}> <double{n}>" for n in range(15)}
    with pytest.raises(SourceError, match=message):
        Templates(rules).count(template)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("ab ()[]{}<>|;:.1\\@\n", max_size=14))
def test_any_text_is_sampled_or_refused(template):
    try:
        sentence = Templates({"a": "x|y"}).sample(template, Random(0))
    except SourceError as error:
        assert "\n" not in str(error)
    else:
        assert all(piece and "  " not in piece for piece in sentence)
