"""The shipped word tables and text, and an author's own table. The sentences are model-written."""

import tomllib
from functools import cache
from importlib.resources import files
from random import Random
from types import SimpleNamespace

import pytest

from slu_data import sources
from slu_data.assistant import Assistant
from slu_data.compile.drafts import from_template
from slu_data.compile.language import for_device, lines, word_table
from slu_data.templates import Templates
from slu_sdk.errors import SourceError
from slu_sdk.prompts import PROMPTS
from slu_sdk.schema import Profile, Schema
from slu_sdk.text.cues import CueFinder, having
from slu_sdk.text.table import shipped as device_table
from slu_sdk.text.words import keys
from slu_sdk.understand.policy import ends_in_a_cancel

TEXT = files("slu_data") / "languages"
ONLY_OF_TIMES = {"no_hour", "no_day", "which_half", "which_day", "how_often", "past", "no_such_day", "conflict"}
ONLY_OF_TIMES |= {"skipped", "recurs", "time_zone"}  # which only English has
LANGUAGES = ("de", "es", "fr", "it", "nl", "pl")
STOPPING = ("negations", "exceptions", "cancels", "corrections")
every_language = pytest.mark.parametrize("code", LANGUAGES)

PLAIN = {
    "de": ["Mach das Licht in der Küche an", "Schalten Sie bitte die Lampe ein", "Kann ich meine Liste sehen?"],
    "es": ["Enciende la luz de la cocina", "Pon el congelador a menos cinco grados", "No olvides regar el jardín"],
    "fr": ["Allume la lumière de l'entrée", "Ferme les volets tout de suite", "N'oublie pas de fermer le garage"],
    "it": ["Accendi la luce in cucina", "Metti il freezer a meno cinque gradi", "Non dimenticare di chiudere il box"],
    "nl": ["Doe het licht in de keuken aan", "Zet de radio maar uit", "Vergeet niet de deur te sluiten"],
    "pl": ["Włącz światło w kuchni", "No to zgaś lampę", "Nie zapomnij zamknąć bramy"],
}
NEGATED = {
    "de": ["Mach das Licht nicht an", "Lieber nicht die Tür öffnen", "Stell keinen Timer", "Ute meinte, mach zu"],
    "es": ["No enciendas la luz", "Mejor no abras la puerta", "No digo que abras", "La luz no la apagues"],
    "fr": ["Allume pas la lumière", "N\u2019ouvre plus la porte", "Pas la peine de fermer"],
    "it": ["Non accendere la luce", "Non serve aprire la porta", "Ugo ha detto di aprire"],
    "nl": ["Doe het licht niet aan", "Liever niet de deur openen", "Zet geen timer", "Els zegt dat het uit moet"],
    "pl": ["Nie włączaj światła", "Proszę nie otwierać drzwi", "Jednak nie gaś lampy"],
}
EXCEPTED = {
    "de": ["Alle Lichter aus, außer im Flur", "ALLES AUS AUSSER IM BAD"],
    "es": ["Apaga todo menos la cocina", "Apaga las luces excepto la del baño"],
    "fr": ["Éteins tout sauf l'entrée", "Ferme les volets à part celui du salon"],
    "it": ["Spegni tutto tranne la cucina"],
    "nl": ["Doe alles uit behalve de keuken"],
    "pl": ["Zgaś wszystko oprócz kuchni", "Zgaś światła poza salonem"],
}
CANCELLED = {
    "de": ["Mach das Licht an, ach, vergiss es", "Öffne die Tür, nein danke"],
    "es": ["Enciende la luz, bueno, déjalo", "Abre la puerta, no, espera"],
    "fr": ["Allume la lumière, non, laisse tomber", "Ouvre la porte, enfin non"],
    "it": ["Accendi la luce, anzi, lascia stare", "Apri la porta, anzi no"],
    "nl": ["Doe het licht aan, laat maar", "Open de deur, of nee"],
    "pl": ["Włącz światło, a nie, nieważne", "Otwórz drzwi, nie, czekaj"],
}
YES_AND_NO = {
    "de": ("Ja, bitte", "Nein, danke"),
    "es": ("Sí, por favor", "No, gracias"),
    "fr": ("Oui, vas-y", "Non merci"),
    "it": ("Sì, grazie", "No, grazie"),
    "nl": ("Ja, graag", "Nee, dank je"),
    "pl": ("No tak", "No nie"),
}
POINTING = {
    "de": "Mach das aus",
    "es": "Apágala",
    "fr": "Éteins ça",
    "it": "Spegnila",
    "nl": "Doe het uit",
    "pl": "Zgaś je",
}


@cache
def table(code):
    return word_table(Assistant([], language=code))


def guards_of(words):
    return CueFinder(Schema("", (), (), {}, (), (), for_device(words)))


@cache
def guards(code):
    return guards_of(table(code))


def found(code, text, *kinds):
    return having(guards(code).find(list(keys(text))), *kinds)


def cancelled(code, text):
    words = list(keys(text))
    finder = guards(code)
    clause = SimpleNamespace(finder=finder, keys=words, phrases=finder.find(words), shields=(), profile=Profile())
    return ends_in_a_cancel(clause)


def samples(code, key):
    """Wordings of a key's templates, with "xx" in each blank."""
    templates, rng = Templates({}), Random(0)
    drafts = (from_template(templates, template, rng) for template in table(code)[key] for _ in range(150))
    return {" ".join(item if isinstance(item, str) else "xx" for item in draft) for draft in drafts}


def shipped(code):
    return device_table(code) | tomllib.loads((TEXT / code / "words.toml").read_text(encoding="utf-8"))


@every_language
def test_a_table_has_every_key_and_its_own_prompts(code):
    own, english = shipped(code), shipped("en")
    assert own.keys() == {*english, "prompts"}
    assert own["prompts"].keys() >= PROMPTS.keys() - ONLY_OF_TIMES
    for key, blank in {"which": "{slot}", "unlisted": "{text}", "too_low": "{limit}", "too_high": "{limit}"}.items():
        assert blank in own["prompts"][key]
    assert table(f"{code.upper()}_XX") == own


@every_language
def test_words_that_are_compared_as_they_stand_are_single_keys(code):
    for key in ("articles", "prepositions", "particles", "absolute", "definite", "questions"):
        assert [word for word in table(code)[key] if keys(word) != (word,)] == []


@every_language
def test_each_list_is_the_languages_own(code):
    for name in (path.name for path in (TEXT / "de").iterdir()):
        assert "Model-written" in (TEXT / code / name).read_text(encoding="utf-8").partition("\n")[0]
        if name.endswith(".txt"):
            own = lines(code, name.removesuffix(".txt"))
            assert len(set(own)) == len(own) >= 40


@every_language
def test_templates_sample(code):
    wrapping = ("politely", "asides", "negating", "cancelling", "excepting", "following", "answering")
    for key in (*wrapping, "talking", "wondering", "reporting", "recalling", "combining", "naming"):
        assert samples(code, key)
        assert all("xx" in text.split() for text in samples(code, key)), key
    for key in ("hesitations", "correcting", "joining", "pointing", "postponing"):
        assert samples(code, key)
        assert all(text and "xx" not in text.split() for text in samples(code, key)), key


@every_language
def test_the_guards_find_what_the_templates_teach(code):
    for key, kinds in {
        "negating": ["negations"],
        "excepting": ["exceptions", "negations"],
        "correcting": ["corrections"],
        "joining": ["joiners"],
        "pointing": ["pronouns", "dummy_pronouns"],
    }.items():
        assert [text for text in samples(code, key) if not found(code, text, *kinds)] == []
    assert [text for text in samples(code, "cancelling") if not cancelled(code, text)] == []
    for key in ("politely", "asides", "hesitations", "following", "answering"):
        assert [t for t in samples(code, key) if found(code, t, "negations", "exceptions") or cancelled(code, t)] == []


@every_language
def test_a_plain_command_trips_no_guard(code):
    for text in PLAIN[code]:
        assert not found(code, text, *STOPPING, "yes", "no", "pronouns", "everything"), text


@every_language
def test_a_negation_is_found_and_not_taken_for_a_correction(code):
    for text in NEGATED[code]:
        assert found(code, text, "negations"), text
        assert not found(code, text, "corrections"), text


@every_language
def test_an_exception_is_found(code):
    assert [text for text in EXCEPTED[code] if not found(code, text, "exceptions")] == []


@every_language
def test_a_cancel_counts_only_at_the_end(code):
    for text in CANCELLED[code]:
        assert cancelled(code, text), text
        assert not cancelled(code, f"{text}. {PLAIN[code][0]}"), text


@every_language
def test_yes_and_no(code):
    for text, kind, other in zip(YES_AND_NO[code], ("yes", "no"), ("no", "yes"), strict=True):
        assert guards(code).only(list(keys(text)), kind)
        assert not found(code, text, other)


@every_language
def test_a_pronoun_is_found_and_is_never_an_article(code):
    assert found(code, POINTING[code], "pronouns", "dummy_pronouns")
    assert not any(found(code, article, "pronouns", "dummy_pronouns") for article in table(code)["articles"])


@every_language
def test_no_negation_is_also_a_correction(code):
    """What follows a correction is run, so "quiero que no abras" would open the door."""
    assert set(table(code)["negations"]).isdisjoint(table(code)["corrections"])


def assistant(tmp_path, head):
    path = tmp_path / "assistant.yaml"
    path.write_text(f"{head}\nintents:\n  light_on:\n    examples: [tänd lampan]\n", encoding="utf-8")
    return sources.read(path).assistant


def test_a_language_without_a_table_stops_the_build(tmp_path):
    with pytest.raises(SourceError, match=r"no word table for the language 'sv'.*'words'.*negations"):
        word_table(assistant(tmp_path, "language: sv"))


def test_the_example_in_the_docs_supplies_a_table(tmp_path, request):
    page = (request.config.rootpath / "docs" / "languages.md").read_text(encoding="utf-8")
    example = page.rpartition("```yaml")[2].partition("```")[0]
    swedish = guards_of(word_table(assistant(tmp_path, example)))
    assert having(swedish.find(["tänd", "inte", "lampan"]), "negations")
    assert not swedish.find(["tänd", "lampan"])
    assert swedish.only(["ja"], "yes")
    assert swedish.only(["nej"], "no")


def test_an_authors_words_are_added_to_a_shipped_table(tmp_path):
    words = word_table(assistant(tmp_path, "language: de-AT\nwords: {negations: [ned], prompts: {unclear: Wos?}}"))
    assert words["negations"] == [*table("de")["negations"], "ned"]
    assert words["prompts"] == table("de")["prompts"] | {"unclear": "Wos?"}
