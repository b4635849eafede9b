"""A kitchen box that reads typed lines. Run it as: python examples/box/app.py box.slu"""

import sys
from itertools import islice

from slu_sdk import Parser


class Box:
    def __init__(self, parser):
        self.dialog, self.intents = parser.dialog(), set(parser.intents)
        self.groceries, self.mopping = [], False

    def hear(self, text):
        """What to say. While the mop runs, "stop" is the mop's."""
        not_now = "pause" if self.mopping else "stop_mopping"
        result = self.dialog.parse(text, intents=self.intents - {not_now})
        done = [self.run(command.intent, command.values) for command in result.commands]
        return " ".join(done) or result.prompt or f"Not done ({result.reason})."

    def run(self, intent, values):
        if intent == "set_alarm":
            times = (f"{time:%a %H:%M}" for time in islice(values["when"].occurrences(), 3))
            return f"Ringing {', '.join(times)}."
        if intent == "add_groceries":
            self.groceries += [" ".join(map(str, group.values())) for group in values["groceries"]]
        if intent == "clear_groceries":
            self.groceries = []
        if intent.endswith("groceries"):
            return f"On the list: {', '.join(self.groceries) or 'nothing'}."
        if intent in ("mop", "stop_mopping"):
            self.mopping = intent == "mop"
        return f"{intent} {values}"  # here go your player, your timers and your mop


if __name__ == "__main__":
    box = Box(Parser(sys.argv[1]))
    for line in sys.stdin:
        print(box.hear(line.strip()))
