import json
import sys
from types import SimpleNamespace

import pytest

from slu_data import sources, writer
from slu_data.importers.home_assistant import from_package
from slu_sdk.errors import SluError, SourceError
from slu_sdk.schema import Entry, SlotSpec

HOME = """
areas: [loft, {name: porch, aliases: [veranda]}]
floors: [upstairs]
devices:
  - {name: lava lamp, domain: light, area: loft, aliases: [blob]}
  - {name: hatch, domain: cover, device_class: door}
  - {name: side gate, domain: lock}
"""


@pytest.fixture
def read(tmp_path):
    def read(*blocks, intent="HassTurnOff", home=HOME, **more):
        folder = tmp_path / "my config" / "custom_sentences" / "en"
        folder.mkdir(parents=True, exist_ok=True)
        data = {"language": "en", "intents": {intent: {"data": list(blocks)}}, **more}
        (folder / "mine.yaml").write_text(json.dumps(data, indent=1))
        (folder.parent.parent / "configuration.yaml").write_text("automation: !include automations.yaml")
        if home:
            (folder / "home.yaml").write_text(home)
        source = sources.read(folder.parent.parent)
        (tmp_path / "out.yaml").write_text(writer.write(source.assistant))
        assert sources.read(tmp_path / "out.yaml").assistant == source.assistant
        return source

    return read


def variants(source):
    return [lesson.variant for lesson in source.assistant.lessons]


def block(*sentences, **more):
    return {"sentences": list(sentences), **more}


def test_a_lock_is_kept_apart_from_all_else_that_turns_off(read):
    source = read(
        block("kill {name}", requires_context={"domain": ["light", "fan"]}),
        block("unbolt {name}", requires_context={"domain": "lock"}),
    )
    off, unlock = variants(source)
    assert (off.slots["name"].only, off.fixed) == ({"domain": ("light", "fan")}, {})
    assert (unlock.slots["name"].only, unlock.fixed) == ({"domain": ("lock",)}, {"domain": "lock"})
    assert source.assistant.lists["name"][:2] == [
        Entry("lava lamp", ("blob",), {"domain": "light"}),
        Entry("hatch", (), {"domain": "cover", "device_class": "door"}),
    ]


def test_an_exclusion_allows_the_rest_and_devices_without_the_tag(read):
    source = read(block("kill {name}", excludes_context={"domain": "lock", "device_class": ["door"]}))
    only = variants(source)[0].slots["name"].only
    assert [each.value for each in source.assistant.lists["name"] if each.fits(only)] == ["lava lamp"]


def test_a_target_is_never_optional_through_merging(read):
    light = {"slots": {"domain": "light"}}
    source = read(
        block("darken {area}", "darken everything", **light),
        block("black out {area}", **light),
        block("darken this place", requires_context={"area": {"slot": True}}, **light),
    )
    area, house, here = source.assistant.lessons
    assert area.sentences == ["darken {area}", "black out {area}"]
    assert area.variant.slots["area"].required
    assert (house.variant.slots, house.variant.fixed) == ({}, {"domain": "light"})
    assert here.variant.fixed == {"domain": "light", "context_area": True}


def test_one_template_for_two_domains_is_one_variant(read):
    source = read(block("seal {name}", name_domains=["cover"]), block("seal {name}", name_domains=["light"]))
    assert [each.slots["name"].only for each in variants(source)] == [{"domain": ("cover", "light")}]


def test_lists_ranges_wildcards_and_rules(read):
    source = read(
        block("<go> <long> for {what}", "<go> {half:minutes} an hour"),
        block("<go> {1..9:seconds}", expansion_rules={"go": "(begin|<wait>)"}),
        intent="HassStartTimer",
        expansion_rules={"go": "count", "long": "{mins:minutes} minute[s]", "wait": "wait"},
        lists={
            "mins": {"range": {"from": 1, "to": 90}},
            "half": {"values": [{"in": "[a ]half", "out": 30}, "(some|any)"]},
            "what": {"wildcard": True},
        },
    )
    (lesson,) = source.assistant.lessons
    assert lesson.sentences == [
        "<go> ({number:minutes} minute[s]) for {what}",
        "<go> {half:minutes} an hour",
        "((begin|(wait))) {seconds}",
    ]
    assert lesson.variant.slots["minutes"] == SlotSpec(("half", "number"), min=1, max=90)
    assert lesson.variant.slots["what"] == SlotSpec()
    assert source.assistant.lists == {
        "half": [Entry(30, ("a half", "half"), spoken=False), Entry("some"), Entry("any")]
    }


def test_a_multiplier_keeps_its_sign(read):
    lists = {"up": {"range": {"from": 1, "to": 3}}, "down": {"range": {"from": 1, "to": 3, "multiplier": -1}}}
    source = read(block("louder by {up:step}", "softer by {down:step}"), intent="HassVolume", lists=lists)
    up, down = variants(source)
    assert up.slots["step"].types == ("number",)
    assert source.assistant.lists[down.slots["step"].types[0]][1] == Entry(-2, ("2", "two"), spoken=False)


def test_what_is_left_out_is_named(read):
    source = read(
        block("kill {name}", response="done", requires_context={"mood": "calm"}),
        block("drain {name}", name_domains=["valve"]),
        skip_words=["please"],
    )
    assert [each.fixed for each in variants(source)] == [{"context_mood": "calm"}]
    for word in ("'response'", "'skip_words'", "context_mood", "domain 'valve'"):
        assert any(word in note and "mine.yaml:" in note for note in source.notes)


@pytest.mark.parametrize(
    ("sentence", "more", "message"),
    [
        ("kill {name}", {"home": None}, r"mine.yaml:\d+: the list 'name' is not defined.*home.yaml"),
        ("paint it {hue}", {}, "the list 'hue' is not defined. Add it under 'lists'"),
        ("<verb> it", {}, "'verb' is not defined. Add it under 'expansion_rules'"),
        ("<a>", {"expansion_rules": {"a": "x <a>"}}, "uses itself"),
        ("kill {name}", {"home": "devices: [lamp]"}, "has no 'domain'"),
        ("kill {name}", {"home": "device: []"}, "Did you mean 'devices'"),
        ("{x}", {"lists": {"x": {"values": ["(a|b)" * 30]}}}, "over 10,000 names"),
        (
            "<r0>",
            {"expansion_rules": {f"r{n}": "|".join([f"<r{n + 1}>"] * 9) for n in range(9)} | {"r9": "{area}"}},
            "is over",
        ),
    ],
)
def test_faults(read, sentence, more, message):
    with pytest.raises(SourceError, match=message):
        read(block(sentence), **more)


def test_repository(tmp_path):
    files = {
        "intents.yaml": """
HassTurnOn:
  slot_combinations:
    here: {context_area: true}
    named: {name_domain_groups: {usual: [light, fan]}}
""",
        "rules/fr/verbs.yaml": "expansion_rules: {go: allume}",
        "sentences/en/HassTurnOn/here.yaml": "data: [{sentences: [glow]}]",
        "sentences/fr/HassTurnOn/here.yaml": "data: [{sentences: [<go> ici], inferred_domain: light}]",
        "sentences/fr/HassTurnOn/named.yaml": "data: [{sentences: ['<go> {name}'], name_domains: usual}]",
        "tests/fr/_fixtures.yaml": "entities: [{name: Lustre, id: light.lustre}]",
        "tests/fr/HassTurnOn/named.yaml": "entities: [{name: Brise, domain: fan}]\ntests: [{sentences: [secret]}]",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    source = sources.read(tmp_path, "fr")
    here, named = variants(source)
    assert here.fixed == {"domain": "light", "context_area": True}
    assert named.slots["name"] == SlotSpec(("name",), required=True, only={"domain": ("light", "fan")})
    assert {each.value for each in source.assistant.lists["name"]} == {"Lustre", "Brise"}
    assert "secret" not in writer.write(source.assistant)
    assert sources.read(tmp_path / "sentences" / "fr").assistant == source.assistant
    assert sources.read(tmp_path).assistant.language == "en"
    with pytest.raises(SourceError, match="one of: en, fr"):
        sources.read(tmp_path, "de")
    (tmp_path / "home.yaml").write_text(HOME)
    assert sources.read(tmp_path, "fr").assistant.lists["name"][0].value == "lava lamp"


def test_package(tmp_path, monkeypatch):
    data = {"language": "en", "intents": {"HassTurnOn": {"data": [block("wake {area}")]}}}
    package = SimpleNamespace(get_languages=lambda: ["en"], get_intents={"en": data}.get)
    monkeypatch.setitem(sys.modules, "home_assistant_intents", package)
    (tmp_path / "home.yaml").write_text(HOME)
    assistant = from_package("en", tmp_path / "home.yaml").assistant
    assert assistant.lists == {"area": [Entry("loft"), Entry("porch", ("veranda",))]}
    (tmp_path / "en.json").write_text(json.dumps(data))
    assert sources.read(tmp_path).assistant == assistant
    monkeypatch.setitem(sys.modules, "home_assistant_intents", None)
    with pytest.raises(SluError, match="pip install home-assistant-intents"):
        from_package("en", {})


NUMBERS = {name: {"range": {"from": 1, "to": 60}} for name in ("hours", "minutes")} | {"rest": {"wildcard": True}}


@pytest.mark.parametrize(
    ("intent", "sentences", "one_of"),
    [
        ("Soak", ["soak for ({hours} hours [{minutes}]|{minutes} minutes) [with {rest}]"], ("hours", "minutes")),
        ("HassStartTimer", ["time {hours} hours", "time {minutes} minutes [for {rest}]"], ("hours", "minutes")),
        ("Soak", ["soak [for ({hours} hours|{minutes} minutes)]"], ()),
        ("Soak", ["soak for {hours} [{minutes}]"], ()),
        ("HassTurnOn", ["wake ({name}|{area})"], ("name", "area")),
        ("HassTurnOn", ["wake {name} in ({area}|{floor})"], ()),
    ],
)
def test_a_grammar_that_needs_one_of_several_slots(read, intent, sentences, one_of):
    (variant,) = variants(read({"sentences": sentences}, intent=intent, lists=NUMBERS))
    assert variant.one_of == one_of


@pytest.mark.parametrize(
    ("sentences", "required"),
    [
        (["steep [for] {minutes} minutes", "{rest} steep for {minutes} minutes [now]"], [False]),
        (["(everything|all) can go", "{rest} can go"], [True]),  # without it, everything would go
        (["{rest} in {minutes} minutes"], [True]),
    ],
)
def test_a_wildcard_that_only_takes_words_to_ignore_is_not_required(read, sentences, required):
    found = variants(read({"sentences": sentences}, intent="Mine", lists=NUMBERS))
    assert [variant.slots["rest"].required for variant in found if "rest" in variant.slots] == required
