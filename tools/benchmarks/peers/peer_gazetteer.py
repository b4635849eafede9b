"""Home Assistant's English fallback, in a home of 100 devices. It learns nothing, so it is only timed."""

from gazetteer_matcher import GazetteerMatcher
from made_up_home import AREAS, DEVICES, FLOORS


def load(folder):
    home = {
        "floors": {floor: {"name": floor} for floor in FLOORS},
        "areas": {area: {"name": area} for area in AREAS},
        "entities": {
            f"{domain}.{name.replace(' ', '_')}": {"name": name, "area": area} for name, area, domain in DEVICES
        },
    }
    return GazetteerMatcher(home=home).interpret
