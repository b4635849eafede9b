"""What the agent says, in the model's language. After an intent has run, that is Home Assistant's own response.

Home Assistant renders a response as a template. So one is only ever chosen, and never built from a name or from what
the user said.
"""

import json

import home_assistant_intents

from slu_data.any_home.language import table
from slu_tools.server.calls import UNITS
from slu_tools.server.targets import PLACES, Call, as_list

# The model does not tell "any" from "all", "which" or "how many". Naming both sides answers each of them.
_BOTH_SIDES = (
    "{% if not query.matched %}None.{% elif not query.unmatched and query.matched[1:] %}All of them.{% else %}"
    "{% for label, found in (('', query.matched), ('not ', query.unmatched)) if found %}"
    "{{ (label ~ slots.state) | capitalize }}: {{ found[:4] | map(attribute='name') | join(', ') }}"
    "{% if found[4:] %} and {{ found[4:] | length }} more{% endif %}. {% endfor %}{% endif %}"
)
_OPENING_SENSORS = ["door", "window", "garage_door", "opening"]


class Speech:
    def __init__(self, language: str) -> None:
        known = home_assistant_intents.get_languages()
        language = language.replace("_", "-")
        self._language = next(each for each in (language, language.partition("-")[0], "en") if each in known)
        responses = (home_assistant_intents.get_intents(self._language) or {})["responses"]
        self._responses: dict[str, dict[str, str]] = responses["intents"]
        self._sentences: dict[str, str] = table(language)["say"]
        self._states: dict[str, str] = table(language)["states"]
        self.not_understood: str = responses["errors"].get("no_intent", "Sorry, I couldn't understand that")

    def say(self, key: str, name: str = "") -> str:
        """A sentence of our own. It is no template, so it may hold a name."""
        return self._sentences[key].replace("{name}", name)

    def after(self, calls: list[Call]) -> list[str]:
        """A response for each. One that would only repeat an earlier one is left empty."""
        responses: list[str] = []
        for call in calls:
            response = self._response(call)
            repeats = response in responses and "slots." not in response and "Get" not in call.intent
            responses.append("" if repeats else response)
        return [_with_slots_as_spoken(call, response) for call, response in zip(calls, responses, strict=True)]

    def _response(self, call: Call) -> str:
        if call.intent == "HassNevermind":
            return ""
        responses = self._responses.get(call.intent, {})
        candidates = (responses[key] for key in _keys(call) if responses.get(key))
        fitting = (each for each in candidates if "area" in call.slots or "slots.area" not in each)
        response = next(fitting, self.say("ok"))
        if call.intent != "HassGetState":
            return response
        if self._language == "en" and call.slots.keys() & {"name", "state"} == {"state"}:
            response = _BOTH_SIDES
        response = response.replace("if state ==", "if state.state ==")  # a slip in several languages' `where`
        # Home Assistant's responses give a state's code, such as "on" for an open door, or "not_home".
        words = json.dumps(self._states, ensure_ascii=False)
        return (
            "{% if state %}{% set code = state.state_with_unit %}"
            f"{{% if state.attributes.get('device_class') in {_OPENING_SENSORS} %}}"
            "{% set code = {'on': 'open', 'off': 'closed'}.get(code, code) %}{% endif %}"
            f"{{% set worded = {words}.get(code, code) %}}{response.replace('state.state_with_unit', 'worded')}"
            f"{{% else %}}{self.say('no_device')}{{% endif %}}"
        )


def _with_slots_as_spoken(call: Call, response: str) -> str:
    """The responses were written for Home Assistant's own agent, which gives them each slot's words."""
    changes = [f"{unit}=slots.{unit} | string" for unit in UNITS if unit in call.slots]
    changes += ["name=slots.spoken_name"] if "spoken_name" in call.slots else []
    changes += ["state=slots.state[0]"] if isinstance(call.slots.get("state"), list) else []
    if not changes or "slots" not in response:
        return response
    return f"{{% set slots = dict(slots, {', '.join(changes)}) %}}{response}"


def _keys(call: Call) -> list[str]:
    """The names that a fitting response may have, best first."""
    slots, named = call.slots, "name" in call.slots
    if call.intent == "HassGetState":
        if "state" in slots:
            return ["one_yesno" if named else "which"]
        if [device.domain for device in call.devices] == ["person"]:
            return ["where"]
        return ["one" if named else "default"]
    if call.intent in ("HassTurnOn", "HassTurnOff"):
        domain = "+".join(as_list(slots.get("domain")))
        wider = [f"{domain}_all", f"{domain}s_all"] if PLACES.isdisjoint(slots) else []
        wider += [f"{domain}s_floor"] if "floor" in slots else []
        return [domain, "default"] if named else [*wider, f"{domain}s_area", f"{domain}s", domain, "default"]
    return [
        *(["command"] if "conversation_command" in slots else []),
        *(slots if call.intent == "HassLightSet" else []),
        *("default", "current_temperature", "item_added", "item_completed", "item_marked", "item_deleted"),
    ]
