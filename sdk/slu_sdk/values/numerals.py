"""Text to plain words: English names for units, and digits for numbers, however they were written."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from text_to_num import alpha2digit, text2num

from slu_sdk.text import words
from slu_sdk.values.languages import Language, lookup
from slu_sdk.values.outcomes import Unresolved

_MOST_WORDS, _MOST_CHARACTERS = 24, 200  # of one number
_SCALES = frozenset({"hundred", "thousand", "million", "billion"})
_ORDINAL_ENDING = r"(?:st|nd|rd|th|er|re|ère|ème|eme|ste|de|te|ten|e|o|a|º|ª|\.º|\.ª|\.ᵉʳ|\.)"
_ORDINAL = re.compile(rf"(\d{{1,15}}){_ORDINAL_ENDING}s?")
_RUNS = re.compile(r"-?\.?\d+(?:[.,:/]\d+)*(?:(?:st|nd|rd|th)\b)?|[^\d.,:/]+")
_GROUPED = re.compile(r"-?[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*")
# The word splitter drops these without a trace, or folds them into digits: "2^3", "<5", "5²".
_MATHS = re.compile(r"[\^*=<>×÷±²³¹‰]")
_SPACED = re.compile(r"(?<=\d)\s(?=\d{3}\b)")  # 1 000
_SIGN = re.compile(r"^\s*[-−–]\s*(?=\.?\d)")
_FRACTION_SIGN = re.compile(r"(?=[¼-¾⅐-⅞])")
_JOINED_HALF = re.compile(r"(.{3,}?)(einhalb|[eë]n(?:een)?half)")


@lru_cache(maxsize=4096)
def _value(phrase: str, code: str, ordinal: bool) -> int | None:
    """The phrase as one cardinal, or as one ordinal."""
    if code == "pl":
        from slu_sdk.values import polish

        return polish.number(phrase, ordinal)
    if not phrase.replace(" ", "").isalpha() or len(phrase) > _MOST_CHARACTERS:
        return None
    if code == "en" and (phrase == "o" or phrase.endswith("s")):  # text2num takes "the blue ones" for a number
        return None
    tongue = lookup(code)
    if ordinal and phrase in tongue.ordinals:
        return tongue.ordinals[phrase]
    for spelling, known in tongue.respelled.items():
        phrase = phrase.replace(spelling, known)
    if ordinal:
        written = _ORDINAL.fullmatch(alpha2digit(phrase, code, 0))
        return int(written[1]) if written else None
    try:
        return int(text2num(phrase, code))
    except ValueError:
        return None


def _longest(keys: Sequence[str], start: int, tongue: Language, ordinals: bool) -> tuple[str, int]:
    """The longest number that begins at `start`, and its end. Failing that, the word itself."""
    found, phrase, code = (keys[start], start + 1), "", tongue.code
    for at in range(start, min(len(keys), start + _MOST_WORDS)):
        word = keys[at]
        phrase = f"{phrase} {word}" if phrase else word
        if word == tongue.link and at == found[1]:
            if code == "en" and keys[at - 1] not in _SCALES:  # "between nine thirty and four" holds no 34
                break
            continue
        if ordinals and (value := _value(phrase, code, True)) is not None:
            found = f"{value}th", at + 1
            if not tongue.ordinals_chain:
                break
        elif found[0].endswith("th") and at > start:
            break
        elif word != tongue.link and (value := _value(phrase, code, False)) is not None:
            found = str(value), at + 1
            if value == 0:  # "zero five" is two digits
                break
        else:
            break
    return found


def digits(keys: Sequence[str], language: str, ordinals: bool = False) -> list[tuple[str, int, int]]:
    tongue = lookup(language)
    code, spelled = tongue.code, tongue.spelled
    found: list[tuple[str, int, int]] = []
    end = 0
    for at, key in enumerate(keys):
        if at < end:
            continue
        start, end = at, at + 1
        if spelled and (_value(key, code, False) is not None or (ordinals and _value(key, code, True) is not None)):
            if key in _SCALES and found and found[-1][0] == "a":
                start = found.pop()[1]
            key, end = _longest(keys, at, tongue, ordinals)
        found.append((key, start, end))
    return found


def _written(number: str, tongue: Language) -> str:
    """Digits without thousands marks, and with a point for the decimal mark."""
    if grouped := _GROUPED.fullmatch(number):
        if grouped[1] == tongue.thousands:
            return number.replace(grouped[1], "")
        if tongue.code != "en":
            raise Unresolved("ambiguous")
    elif tongue.code != "en":
        return number.replace(",", ".")
    elif "." in number and _GROUPED.fullmatch(number.partition(".")[0]):
        return number.replace(",", "")
    return number.replace(",", " , ")


def _pieces(key: str, tongue: Language, ordinals: bool) -> list[str]:
    """One word's parts: "6pm", "1h30", "d'heure" and "zweieinhalb" each have more than one."""
    if key.isalpha():
        joined = _JOINED_HALF.fullmatch(key) if "hal" in key and key not in tongue.meanings else None
        return list(joined.groups()) if joined else [key]
    if ordinals and (ordinal := _ORDINAL.fullmatch(key)) and not (tongue.code == "en" and key[-1] in "aeos"):
        return [f"{ordinal[1]}th"]
    key = key.replace("⁄", "/").removesuffix("'s").replace("'", "" if tongue.code == "en" else " ")
    runs = " ".join(_written(run, tongue) if run[-1].isdigit() else run for run in _RUNS.findall(key))
    return runs.split()


def plain(text: str, language: str, meanings: Mapping[str, str], ordinals: bool = False) -> list[str]:
    """The text's words, with each that is in `meanings` replaced, and with numbers in digits.

    "Zweieinhalb Minuten" gives 2, and, half, minutes. With `ordinals`, "twenty-first" gives 21th.
    """
    tongue = lookup(language)
    if _MATHS.search(text):
        raise Unresolved("unclear")
    if tongue.code != "en":
        text = _SPACED.sub("", text)
    if not text.isascii():
        text = _FRACTION_SIGN.sub(" ", text if ordinals else text.replace("º", "°"))
    keys = [piece for key in words.keys(_SIGN.sub("-", text)) for piece in _pieces(key, tongue, ordinals)]
    # Links stay as they are until the numbers that they join have been read, and so does "cuarto" as an ordinal.
    renamed: list[str] = []
    mark = "" if tongue.code == "en" else "="  # hides an English word from another language's numbers
    at = 0
    while at < len(keys):
        key, pair = keys[at], " ".join(keys[at : at + 2])
        if pair != key and pair in meanings:
            key, at = pair, at + 1
        kept = key == tongue.link or (ordinals and tongue.code != "en" and _value(key, tongue.code, True) is not None)
        renamed += [key] if kept or key not in meanings else [mark + word for word in meanings[key].split()]
        at += 1
    numbered = digits(renamed, language, ordinals)
    return [meanings.get(key, key) if key == tongue.link else key.removeprefix(mark) for key, _, _ in numbered]


def is_one_of_two(text: str, sentence: str, language: str) -> bool:
    """Whether the text holds "two or three", or is one half of that in its sentence."""
    alternatives = lookup(language).alternatives
    around = words.keys(sentence or text)
    if not any(word in around for word in alternatives):
        return False
    own = words.keys(text)
    first = next((at for at in range(len(around)) if around[at : at + len(own)] == own), 0)
    numbered = digits(around, language)
    for at, (word, start, _) in enumerate(numbered):
        if word in alternatives and first - 2 <= start <= first + len(own):
            before, after = numbered[max(0, at - 3) : at], numbered[at + 1 : at + 2]
            if all(any(key[0].isdecimal() for key, _, _ in side) for side in (before, after)):
                return True
    return False
