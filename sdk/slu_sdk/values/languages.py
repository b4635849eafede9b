"""Each language's words for units, signs and fractions, as the English words that the one grammar reads."""

from functools import lru_cache
from typing import NamedTuple

_IN_DIGITS = frozenset({"text", "number", "percent", "temperature"})
_IN_WORDS = _IN_DIGITS | {"ordinal", "duration"}

# Each entry is `meaning: word word`. An underscore joins two words. `_` is what a tagger may leave in front of a
# value. A singular unit can stand for one of it ("hora y media"); a plural needs a number.
_SYMBOLS = """percent: %; plus: +; degrees: °; celsius: c; fahrenheit: f; degrees celsius: °c; degrees fahrenheit: °f;
    hours: h; minutes: min mins; seconds: s sec secs"""
_WORDS = {
    "en": """_: at on for from to until till til by about around approximately roughly exactly just the
        another number #; and: &; minus: negative; a: an; 0: oh o nought nil; half: halves; quarter: quarters;
        percent: percents per_cent pct; degrees: degree deg; celsius: centigrade celcius; fahrenheit: farenheit;
        below: below_zero; hours: hr hrs; minutes: m; 2 weeks: fortnight a_fortnight; weeks: wk wks;
        twelfth: twelveth twelth; ninth: nineth; forty: fourty; more: extra additional""",
    "de": """_: auf für um in bis von etwa ungefähr circa ca der die das den dem am nummer; and: und; point: komma;
        a: eine einer einen einem; half: halb halbe halben; quarter: viertel; 3 quarter: dreiviertel;
        1.5: anderthalb eineinhalb; and half: einhalb; quarter hour: viertelstunde;
        3 quarter hour: dreiviertelstunde; percent: prozent; degrees: grad; below: unter_null;
        second: sekunde; seconds: sekunden sek; minutes: minuten; hour: stunde; hours: stunden std;
        day: tag; days: tage tagen; week: woche; weeks: wochen""",
    "fr": """_: à a pour pendant dans sur environ le la l au numéro; of: de d; and: et; point: virgule;
        minus: moins; half: demi demie; quarter: quart quarts; percent: pour_cent pour_cents pourcent pourcents;
        degrees: degré degrés; below: sous_zéro; second: seconde; seconds: secondes; minutes: mn; hour: heure;
        hours: heures; day: jour journée; days: jours; week: semaine; weeks: semaines""",
    "es": """_: a al en por para durante hasta unos unas el la los las número; of: de; and: y con;
        point: coma punto; minus: menos; 21: veintiuna; half: medio media; quarter: cuarto cuartos;
        percent: por_ciento porciento por_cien; degrees: grado grados; celsius: centígrados; below: bajo_cero;
        second: segundo; seconds: segundos; minute: minuto; minutes: minutos; hour: hora; hours: horas;
        day: día; days: días; week: semana; weeks: semanas""",
    "it": """_: a al all per tra fra in circa il lo la l del numero; of: di d; and: e; point: virgola; minus: meno;
        half: mezzo mezza mezz; quarter: quarto quarti; half hour: mezzora; percent: per_cento percento;
        degrees: grado gradi; celsius: centigradi; below: sotto_zero sottozero; second: secondo; seconds: secondi;
        minute: minuto; minutes: minuti; hour: ora; hours: ore; day: giorno; days: giorni;
        week: settimana; weeks: settimane""",
    "nl": """_: op naar voor over tot van met ongeveer de het nummer; and: en; point: komma; half: halve;
        quarter: kwart; 1.5: anderhalf anderhalve; and half: eneenhalf ëneenhalf enhalf ënhalf;
        quarter hour: kwartier kwartiertje; percent: procent; degrees: graad graden; below: onder_nul;
        second: seconde; seconds: seconden secondes; minute: minuut minuutje; minutes: minuten minuutjes;
        hour: uur uurtje; hours: uren u; day: dag; days: dagen; weeks: weken""",
    "pt": """_: a ao em por para durante até cerca o os as número; of: de; and: e; point: vírgula ponto;
        minus: menos; half: meio meia; quarter: quarto quartos; percent: por_cento porcento; degrees: grau graus;
        celsius: centígrados; below: negativos; second: segundo; seconds: segundos; minute: minuto;
        minutes: minutos; hour: hora; hours: horas; day: dia; days: dias; week: semana; weeks: semanas""",
    "pl": """_: na do o za przez od około w numer; and: i; point: przecinek; half: pół; 1.5: półtora półtorej;
        quarter hour: kwadrans kwadranse; percent: procent procenta procentów; celsius: celsjusza;
        fahrenheit: fahrenheita; degrees: stopień stopnie stopni stopnia; below: poniżej_zera;
        second: sekunda sekundę; seconds: sekundy sekund sek; minute: minuta minutę; minutes: minuty minut;
        hour: godzina godzinę; hours: godziny godzin godz; day: dzień doba dobę; days: dni dnia doby;
        week: tydzień; weeks: tygodnie tygodni tygodnia""",
}
_THOUSANDS = {"en": ",", "de": ".", "it": ".", "nl": ".", "pt": "."}  # elsewhere "1.000" has two readings


class Language(NamedTuple):
    code: str  # without the region
    region: str
    types: frozenset[str]
    meanings: dict[str, str]
    thousands: str

    @property
    def spelled(self) -> bool:
        """Whether its number words are known, and not only its digits."""
        return self.code in _WORDS


def table(entries: str) -> dict[str, str]:
    """Word to meaning, from `meaning: word word; ...`."""
    pairs = (entry.split(": ") for entry in entries.split(";"))
    return {word.replace("_", " "): meaning.strip() for meaning, words in pairs for word in words.split()}


@lru_cache(maxsize=32)
def lookup(language: str) -> Language:
    code, _, region = language.lower().replace("_", "-").partition("-")
    meanings, types = table(_SYMBOLS), _IN_DIGITS
    if code in _WORDS:
        meanings |= table(_WORDS[code])
        types = _IN_WORDS | {"datetime", "period"} if code == "en" else _IN_WORDS
    if code == "nl":
        meanings["min"] = "min"  # both "minus" and "minutes": its place decides
    return Language(code, region, types, meanings, _THOUSANDS.get(code, ""))
