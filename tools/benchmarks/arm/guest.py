"""Runs inside the emulator, with only the installed wheel. Reads a JSON list of sentences on standard input."""

import json
import os
import sys

from slu_sdk import Parser

mark = os.getppid  # the counting plugin prints its total at this system call, which nothing else makes


def answers(path, sentences):
    parser = Parser(path, threshold=0)  # two refusals would agree without showing anything
    results = map(parser.parse, sentences)
    print(json.dumps([[r.intent, [[slot.name, slot.start, slot.end] for slot in r.slots]] for r in results]))


def count(path, sentences):
    """Three stretches between marks: every word pushed, every stream finished, every sentence parsed."""
    parser = Parser(path)
    for text in sentences:
        parser.parse(text)
    streams = [parser.stream() for _ in sentences]
    mark()
    for stream, text in zip(streams, sentences, strict=True):
        for word in text.split():
            stream.push(word)
    mark()
    for stream in streams:
        stream.finish()
    mark()
    for text in sentences:
        parser.parse(text)
    mark()


if __name__ == "__main__":
    {"answers": answers, "count": count}[sys.argv[1]](sys.argv[2], json.load(sys.stdin))
