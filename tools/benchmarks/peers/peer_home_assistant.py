"""hassil with Home Assistant's English sentences, in a home of 100 devices. It learns nothing, so it is only timed."""

import hassil
import home_assistant_intents
from made_up_home import AREAS, DEVICES, FLOORS


def load(folder):
    intents = hassil.Intents.from_dict(home_assistant_intents.get_intents("en"))
    devices = [(name, name, {"domain": domain}) for name, _, domain in DEVICES]
    lists = {
        "name": hassil.TextSlotList.from_tuples(devices, allow_template=False),
        "area": hassil.TextSlotList.from_strings(AREAS, allow_template=False),
        "floor": hassil.TextSlotList.from_strings(FLOORS, allow_template=False),
    }
    return lambda text: hassil.recognize_best(text, intents, lists, language="en", best_slot_name="name")
