"""A home of 100 devices, for the peers that know only home commands."""

FLOORS = ("upstairs", "downstairs")
AREAS = ("kitchen", "living room", "hall", "bedroom", "nursery", "bathroom", "office", "attic", "garage", "patio")
KINDS = {
    "ceiling light": "light",
    "lamp": "light",
    "spotlight": "light",
    "socket": "switch",
    "fan": "fan",
    "blind": "cover",
    "door": "lock",
    "speaker": "media_player",
    "thermostat": "climate",
    "humidity": "sensor",
}
DEVICES = [(f"{area} {kind}", area, domain) for area in AREAS for kind, domain in KINDS.items()]
