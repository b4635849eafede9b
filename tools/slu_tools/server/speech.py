"""What is said after an intent has run: Home Assistant's own responses, in the model's language.

Home Assistant renders each as a template. So a reply is only ever chosen, and never built from what the user said.
"""

import home_assistant_intents

from slu_tools.server.calls import UNITS, Call

# The model does not tell "any" from "all", "which" or "how many". Naming both sides answers each of them.
_BOTH_SIDES = (
    "{% for label, found in (('', query.matched), ('not ', query.unmatched)) %}"
    "{{ (label ~ slots.state) | capitalize }}: {{ found[:4] | map(attribute='name') | join(', ') or 'none' }}"
    "{% if found[4:] %} and {{ found[4:] | length }} more{% endif %}. {% endfor %}"
)
# The timers' responses look for the spoken "1" to choose between "hour" and "hours".
_AS_SPOKEN = "{{% set slots = dict(slots, {0}=slots.{0} | string) %}}"


class Speech:
    def __init__(self, language: str) -> None:
        known = home_assistant_intents.get_languages()
        language = language.replace("_", "-")
        self._language = next(each for each in (language, language.partition("-")[0], "en") if each in known)
        responses = (home_assistant_intents.get_intents(self._language) or {})["responses"]
        self._responses: dict[str, dict[str, str]] = responses["intents"]
        self.not_understood: str = responses["errors"].get("no_intent", "Sorry, I couldn't understand that")

    def after(self, call: Call) -> str:
        if (
            call.intent == "HassGetState"
            and self._language == "en"
            and call.slots.keys() & {"name", "state"} == {"state"}
        ):
            return _BOTH_SIDES
        responses = self._responses.get(call.intent, {})
        ones = [_AS_SPOKEN.format(unit) for unit in UNITS if responses and call.slots.get(unit) == 1]
        return "".join(ones) + next((responses[key] for key in _keys(call) if responses.get(key)), "OK.")


def _keys(call: Call) -> list[str]:
    """The names that a fitting response may have, best first."""
    slots, named = call.slots, "name" in call.slots
    if call.intent == "HassGetState":
        return ["one" if named else "which"]
    if call.intent in ("HassTurnOn", "HassTurnOff"):
        domain = slots.get("domain", "")
        domain = "+".join(domain) if isinstance(domain, list) else domain
        return [domain, "default" if named else f"{domain}s_area"]
    return [
        *(["command"] if "conversation_command" in slots else []),
        *(slots if call.intent == "HassLightSet" else []),
        *("default", "item_added", "item_completed", "item_deleted"),
    ]
