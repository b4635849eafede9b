"""Make the SDK's kinds of words from Princeton's WordNet 3.0 (Debian's wordnet-base).

python tools/word_kinds.py /usr/share/wordnet sdk/slu_sdk/text/kinds.txt.gz
"""

import sys
from collections import defaultdict
from pathlib import Path
from string import ascii_lowercase

from pronunciations import write
from slu_sdk.text import sounds

FIRST_NOUNS = 3  # WordNet sorts nouns into 26 files, such as noun.food and noun.artifact, and numbers them from here


def main(wordnet: Path, output: Path) -> None:
    kinds = defaultdict[str, set[str]](set)
    for name in ("data.noun", "data.adj"):
        for row in (wordnet / name).read_text(encoding="utf-8").splitlines():
            if not row.startswith(" "):  # the licence
                _, file, part, count, *rest = row.split()
                kind = ascii_lowercase[int(file) - FIRST_NOUNS] if part == "n" else sounds.ADJECTIVE
                for word in rest[: 2 * int(count, 16) : 2]:
                    kinds[word.partition("(")[0].lower()].add(kind)
    write({word: "".join(sorted(kinds[word])) for word in sorted(kinds) if sounds.listed(word)}, output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
