"""A bundle, through the public API. It is timed at its default settings and scored at threshold 0."""

from time import process_time

from slu_sdk import Parser

BUNDLE = "int8.slu"


def load(folder):
    parse = Parser(folder / BUNDLE).parse
    return lambda text: parse(text).values


def answers(folder, conversations):
    parser = Parser(folder / BUNDLE, threshold=0)
    for (turn,) in conversations:
        result = parser.parse(turn["text"])
        yield result.intent, [(slot.name, slot.start, slot.end) for slot in result.slots if slot.start is not None]


def stream_timer(folder):
    parser = Parser(folder / BUNDLE)

    def timed(texts):
        seconds = {"push": [], "last_word": [], "finish": []}
        for text in texts:
            stream = parser.stream()
            for word in text.split():
                began = process_time()
                partial = stream.push(word)
                _ = partial.intent, partial.confidence
                seconds["push"].append(process_time() - began)
            began = process_time()
            _ = stream.finish().values
            seconds["finish"].append(process_time() - began)
            seconds["last_word"].append(seconds["push"][-1] + seconds["finish"][-1])
        return {name: each[1:] for name, each in seconds.items()}  # the first follows the others' turns

    return timed
