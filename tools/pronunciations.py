"""Make the SDK's pronunciations from the CMU Pronouncing Dictionary (github.com/cmusphinx/cmudict).

python tools/pronunciations.py cmudict.dict sdk/slu_sdk/text/english.txt.gz
"""

import gzip
import re
import sys
from pathlib import Path

# ARPAbet as the letters of `slu_sdk.text.sounds`. Any other consonant is its own letter, in lower case.
LETTERS = {
    "AA": "A", "AE": "a", "AH": "V", "AO": "O", "AW": "W", "AY": "Y", "EH": "e", "ER": "R", "EY": "E", "IH": "i",
    "IY": "I", "OW": "o", "OY": "Q", "UH": "u", "UW": "U", "AH0": "@", "IH0": "@",
    "CH": "tS", "JH": "dZ", "SH": "S", "ZH": "Z", "TH": "F", "DH": "H", "NG": "N", "HH": "h",
}  # fmt: skip


def main(source: Path, output: Path) -> None:
    sounds = {}
    for row in source.read_text(encoding="utf-8").splitlines():
        word, *phones = row.partition("#")[0].split()
        if re.fullmatch("[a-z][a-z']*", word):  # which leaves out a second pronunciation, "read(2)"
            sound = "".join(LETTERS.get(phone) or LETTERS.get(phone.rstrip("012")) or phone.lower() for phone in phones)
            sounds[word] = sound
    write(sounds, output)


def write(entries: dict[str, str], output: Path) -> None:
    """A line for each opening of three letters, so that the SDK need not split all the words apart."""
    lines: dict[str, str] = {}
    for word, entry in entries.items():
        lines[word[:3]] = lines.get(word[:3], "") + f" {word[3:]}:{entry}"
    text = "".join(f"{start}\t{words} \n" for start, words in sorted(lines.items()))
    output.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
