"""Run by a Python that has `homeassistant`: its own Wyoming agent and intent handlers, on a made-up house.

Takes the server's port as its argument and a JSON list of sentences on standard input. Prints what each one did.
"""

import asyncio
import json
import sys
import tempfile
from types import SimpleNamespace

from homeassistant import bootstrap, config_entries, core, loader
from homeassistant.components import conversation
from homeassistant.components.intent import async_register_timer_handler
from homeassistant.components.wyoming.conversation import WyomingConversationEntity
from homeassistant.components.wyoming.data import WyomingService
from homeassistant.helpers import area_registry, entity_registry
from homeassistant.setup import async_setup_component

HOUSE = {  # each entity's area, state and attributes
    "light.desk_lamp": ("kitchen", "on", {}),
    "light.corner_lamp": ("living room", "off", {}),
    "lock.front_door": ("kitchen", "locked", {}),
    "cover.blind": ("kitchen", "open", {"device_class": "blind"}),
    "climate.boiler": ("living room", "heat", {"current_temperature": 19}),
    "media_player.tv": ("kitchen", "playing", {"volume_level": 0.5}),
    "fan.tower_fan": ("kitchen", "off", {}),
    "vacuum.roomba": ("kitchen", "docked", {}),
}


async def started(folder):
    hass = core.HomeAssistant(folder)
    hass.config.skip_pip = True
    loader.async_setup(hass)
    hass.config_entries = config_entries.ConfigEntries(hass, {})
    await bootstrap.async_load_base_functionality(hass)
    # The web server is never started, so nothing listens.
    hass.config.components.add("http")
    hass.http = SimpleNamespace(register_view=lambda view: None)
    domains = {entity.partition(".")[0] for entity in HOUSE}
    for domain in ("homeassistant", *domains, "intent", "conversation"):
        assert await async_setup_component(hass, domain, {}), domain
    await hass.async_block_till_done()
    async_register_timer_handler(hass, "satellite", lambda *event: None)
    return hass


def furnish(hass, called):
    def note(call):
        targets = call.data["entity_id"]
        called.extend([call.service, target] for target in ([targets] if isinstance(targets, str) else targets))

    entities = entity_registry.async_get(hass)
    for entity, (area, state, attributes) in HOUSE.items():
        domain, name = entity.split(".")
        entities.async_get_or_create(
            domain, "test", name, suggested_object_id=name, original_name=name.replace("_", " ")
        )
        entities.async_update_entity(entity, area_id=area_registry.async_get(hass).async_get_or_create(area).id)
        hass.states.async_set(entity, state, {"supported_features": 2**24 - 1, **attributes})
        entities.async_update_entity_options(entity, "conversation", {"should_expose": True})
        for service in list(hass.services.async_services_for_domain(domain)):
            hass.services.async_register(domain, service, note)


async def main(port, texts):
    with tempfile.TemporaryDirectory() as folder:
        hass, called, outcomes = await started(folder), [], []
        furnish(hass, called)
        agent = WyomingConversationEntity(
            SimpleNamespace(entry_id="slu"), await WyomingService.create("127.0.0.1", port)
        )
        agent.hass, name = hass, None
        for text in texts:
            called.clear()
            heard = conversation.ConversationInput(
                text, core.Context(), name, "satellite", None, "en", "conversation.slu"
            )
            result = await agent.async_process(heard)
            name = result.conversation_id if result.continue_conversation else None
            outcomes.append(
                {
                    "speech": result.response.speech.get("plain", {}).get("speech"),
                    "error": result.response.error_code,
                    "listens": result.continue_conversation,
                    "called": sorted(called, key=str),
                }
            )
        await hass.async_stop(force=True)
    print(json.dumps(outcomes))


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), json.load(sys.stdin)))
