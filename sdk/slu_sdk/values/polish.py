"""Polish number words, which text2num lacks."""

_UNITS = """zero,zera jeden,jedna,jedno,jedną,jednego,jednej dwa,dwie,dwóch,dwu trzy,trzech cztery,czterech pięć sześć
    siedem,siedmiu osiem,ośmiu dziewięć dziesięć jedenaście dwanaście,dwunastu trzynaście czternaście piętnaście
    szesnaście siedemnaście osiemnaście dziewiętnaście"""
_TENS = """dwadzieścia,dwudziestu trzydzieści,trzydziestu czterdzieści,czterdziestu pięćdziesiąt sześćdziesiąt
    siedemdziesiąt osiemdziesiąt dziewięćdziesiąt"""
_HUNDREDS = """sto,stu dwieście,dwustu trzysta,trzystu czterysta,czterystu pięćset,pięciuset sześćset,sześciuset
    siedemset,siedmiuset osiemset,ośmiuset dziewięćset,dziewięciuset"""
_THOUSAND = ("tysiąc", "tysiące", "tysięcy", "tysiąca")
_ORDINAL_STEMS = """pierwsz drug trzec czwart piąt szóst siódm ósm dziewiąt dziesiąt jedenast dwunast trzynast
    czternast piętnast szesnast siedemnast osiemnast dziewiętnast dwudziest trzydziest czterdziest pięćdziesiąt
    sześćdziesiąt siedemdziesiąt osiemdziesiąt dziewięćdziesiąt setn"""
_VALUES = [*range(20), *range(20, 100, 10), *range(100, 1000, 100)]


def _with_genitive(word: str) -> set[str]:
    """A number after "do" or "od" is in the genitive; these are the regular ones."""
    endings = {"ć": "ciu", "aście": "astu", "iąt": "ięciu"}
    return {word, *(word.removesuffix(old) + new for old, new in endings.items() if word.endswith(old))}


def _declined(stem: str) -> list[str]:
    """An ordinal's forms. Two stems take an "i" before an ending: "drugi" in some forms, and "trzeci" in all."""
    endings = ("a", "e", "ą", "ego", "ej", "m")
    forms = [stem + ending for ending in ("y", "ym", *(() if stem == "trzec" else endings))]
    if stem in ("drug", "trzec"):
        forms += [f"{stem}i{ending}" for ending in ("", *endings)]
    return forms


_CARDINALS = {
    form: value
    for value, words in zip(_VALUES, f"{_UNITS} {_TENS} {_HUNDREDS}".split(), strict=True)
    for word in words.split(",")
    for form in _with_genitive(word)
}
_ORDINALS = {
    form: value for value, stem in zip(_VALUES[1:], _ORDINAL_STEMS.split(), strict=False) for form in _declined(stem)
}


def number(phrase: str, ordinal: bool) -> int | None:
    """The words as one number below a million, if they are one."""
    total, room = 0, 1000  # `room` is what the next word must stay below
    words = phrase.split()
    if ordinal and words[-1] not in _ORDINALS:
        return None
    for word in words:
        if word in _THOUSAND and total < 1000:
            total, room = (total or 1) * 1000, 1000
            continue
        value = _ORDINALS.get(word) if ordinal and word in _ORDINALS else _CARDINALS.get(word)
        if value is None or value >= room or (value == 0 and len(words) > 1):
            return None
        total += value
        room = 100 if value >= 100 else 10 if value >= 20 else 0
    return total
