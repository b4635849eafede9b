"""What runs in a contender's own environment, which may be Python 3.7: `worker.py MODULE TASK FOLDER`.

A contender's module has `train(conversations, folder)`; `load(folder)`, which returns the function to time; and
`answers(folder, conversations)`, which yields each turn's intent and spans. Each line in is answered by one line out.
"""

import json
import sys
import time
from importlib import import_module
from pathlib import Path


def train(module, folder):
    def seconds(conversations):
        began = time.process_time()
        module.train(conversations, folder)
        return time.process_time() - began

    return seconds


def answer(module, folder):
    return lambda conversations: list(module.answers(folder, conversations))


def parse(module, folder):
    function = module.load(folder)

    def timed(texts):
        function(texts[0])  # untimed: the others have had the processor's caches
        seconds = []
        for text in texts[1:]:
            began = time.process_time()
            function(text)
            seconds.append(time.process_time() - began)
        # `ru_maxrss` would count the memory of the process that started this one.
        peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
        return {"parse": seconds, "peak": [int(peak) * 1024]}

    return timed


def stream(module, folder):
    return module.stream_timer(folder)


if __name__ == "__main__":
    name, task, folder = sys.argv[1:]
    replies, sys.stdout = sys.stdout, sys.stderr  # whatever a library prints is no reply
    tasks = {"train": train, "answer": answer, "parse": parse, "stream": stream}
    serve = tasks[task](import_module(name), Path(folder))
    for line in sys.stdin:
        print(json.dumps(serve(json.loads(line))), file=replies, flush=True)
