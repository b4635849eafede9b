"""A home's names, and the devices that a command reaches in it."""

import socket
from dataclasses import replace
from threading import Thread

import pytest
from click.testing import CliRunner
from scripted import said, scripted
from serving import HOUSE, Given, command, several
from websockets.sync.server import serve

from slu_data.any_home.homes import MADE_UP
from slu_sdk import Result, Slot, SluError
from slu_sdk.schema import Entry, Profile
from slu_tools.cli import main
from slu_tools.server import live
from slu_tools.server.conversation import Conversation
from slu_tools.server.directory import Directory
from slu_tools.server.home import Area, Home, from_file
from slu_tools.server.household import Household, Settings
from slu_tools.server.targets import NeedsRoom, Unsafe

HOME = """
floors: [{name: Ground, aliases: [downstairs]}]
areas:
  - {name: Snug, aliases: [den], floor: downstairs, id: old_name}
  - {name: Hall, floor: Ground}
  - Loft
  - Yard
devices:
  - {id: light.a, name: Pendant, area: den}
  - {id: light.b, name: Pendant, area: Hall, aliases: [Big Lamp]}
  - {id: light.c, name: Loft Desk Lamp, area: Loft}
  - {id: light.d, name: Loft Light, area: Loft}
  - {id: light.e, name: "💡", area: Loft}
  - {id: media_player.f, name: Loewe, device_class: tv, area: old_name}
  - {id: switch.g, name: Loewe, area: Snug}
  - {id: cover.h, name: Sheer, device_class: shade, area: Snug}
  - {id: cover.i, name: Big One, device_class: garage, area: Yard}
  - {id: cover.j, name: Side Gate, area: Hall}
  - {id: cover.k, name: Garage Door, area: Hall}
  - {id: climate.l, name: Boiler, area: Hall}
  - {id: climate.m, name: Stove, area: Loft}
  - {id: switch.q, name: Stone Fountain, area: Yard}
  - {id: sensor.o, name: Yard Thermometer, device_class: temperature, area: Yard}
  - {id: sensor.p, name: Fish Tank, device_class: temperature, area: Snug}
  - {id: binary_sensor.n, name: Hatch, device_class: door, area: Loft}
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    file = tmp_path_factory.mktemp("home") / "home.yaml"
    file.write_text(HOME, "utf-8-sig", newline="\r\n")
    return from_file(file)


def planned(home, result, room=None, complete=True):
    """The calls, and what is asked before them."""
    household = Household(Given({}), replace(home, complete=complete), Settings())
    calls = household.translator.calls(result, "", room and household.room_in([room]))
    return calls, household.question(calls, False)


def test_a_file_gives_areas_their_floors_and_ids(home):
    assert {(area.id, area.floor) for area in home.areas if area.floor} == {("hall", "Ground"), ("old_name", "Ground")}
    assert [device.area.name for device in home.devices[:2]] == ["Snug", "Hall"]


def test_the_lists_hold_short_names_but_no_word_for_a_kind_of_device(home):
    lists = Directory(home, replace(HOUSE, profiles=(Profile(frozenset({"light"})),))).lists()
    names = {entry.value for entry in lists["name"]}
    assert names >= {"Loft Desk Lamp", "Desk Lamp", "Big Lamp", "TV"} and names.isdisjoint({"Light", "💡"})
    assert lists["cover_classes"][1].names == ("garage doors",)
    assert "floor" not in lists


def test_a_name_that_could_be_of_any_room_is_vague(home):
    directory = Directory(home, replace(HOUSE, profiles=(Profile(frozenset({"lamp"})),)))
    assert directory.is_vague("Desk Lamp", *directory.called("Desk Lamp"))


def test_a_room_goes_by_its_owner_if_she_has_no_other():
    home = Home(tuple(map(Area.called, ("Ann's Room", "Bo's Room", "Bo's Study"))))
    assert [entry.synonyms for entry in Directory(home, HOUSE).lists()["area"]] == [("Ann's",), (), ()]


@pytest.mark.parametrize(
    ("result", "room", "reached", "question"),
    [
        (command("HassTurnOn", name="Pendant"), "hall", "light.b", None),
        (command("HassTurnOn", name="Pendant", area="Snug"), "hall", "light.a", None),
        (command("HassTurnOn", name="light.c"), "hall", "light.c", None),
        (command("HassTurnOn", domain="light", area="old_name"), "hall", "light.a", None),
        (command("HassTurnOn", name="Big Lamp"), "snug", "light.b", None),
        (command("HassTurnOn", name="Desk Lamp"), "loft", "light.c", None),
        (command("HassTurnOn", name="Desk Lamp"), "hall", "light.c", None),
        (command("HassTurnOn", name="Fountain"), "yard", "switch.q", None),
        (command("HassTurnOn", name="Fountain"), "hall", "switch.q", "Do you mean Stone Fountain?"),
        (command("HassTurnOff", name="Loewe"), None, "media_player.f", None),
        (command("HassMediaPause", name="TV"), None, "media_player.f", None),
        (command("HassTurnOff", domain="cover", device_class="blind", context_area=True), "snug", "cover.h", None),
        (command("HassTurnOff", domain="cover", device_class="garage", context_area=True), "loft", "cover.i", None),
        (
            command("HassTurnOn", domain="cover", device_class="garage", context_area=True),
            None,
            "cover.i",
            "Open Big One?",
        ),
        (command("HassTurnOn", name="Side Gate"), None, "cover.j", "Open Side Gate?"),
        (command("HassToggle", name="Big One"), None, "cover.i", "Open Big One?"),
        (command("HassSetPosition", name="Big One", position=30), None, "cover.i", "Open Big One?"),
        (command("HassSetPosition", name="Big One", position=0), None, "cover.i", None),
        (command("HassClimateGetTemperature", context_area=True), "snug", "climate.l", None),
        (command("HassClimateGetTemperature", area="Yard"), "snug", "sensor.o", None),
    ],
)
def test_a_command_finds_its_device(home, result, room, reached, question):
    (call,), asked = planned(home, result, room)
    assert ([device.id for device in call.devices], asked) == ([reached], question)
    assert call.slots.get("name", reached) == reached


@pytest.mark.parametrize(
    "result", [command("HassTurnOn", name="Pendant"), command("HassClimateSetTemperature", temperature=20)]
)
def test_the_room_is_asked_where_it_decides(home, result):
    with pytest.raises(NeedsRoom):
        planned(home, result, "yard")


@pytest.mark.parametrize(
    "result",
    [
        command("HassMediaPause", context_area=True),
        command("HassTurnOff", domain="light", area=["Loft", "Yard"]),
        several(command("HassTurnOff", name="Big Lamp"), command("HassTurnOff", name="Old Lamp")),
        command("HassGetState", domain="fan", state="on"),
    ],
)
def test_what_has_no_device_is_refused_whole_if_all_devices_are_known(home, result):
    with pytest.raises(Unsafe, match="no_device"):
        planned(home, result, "hall")
    assert planned(home, result, "hall", complete=False)[0]


def test_a_file_without_ids_tells_namesakes_apart_by_their_area(home):
    home = replace(home, devices=tuple(replace(device, id=None) for device in home.devices))
    (call,), _ = planned(home, command("HassTurnOn", name="Big Lamp"), complete=False)
    assert call.slots == {"name": "Pendant", "area": "Hall", "domain": ["light"]}


def test_the_speakers_room_bears_out_a_misheard_name(home):
    household, slot = Household(Given({}), home, Settings()), Slot("name", "low wee", "Loewe", 5, 12, 1.0, True)
    result = Result("mute low wee now", "confirm", slots=lambda: [slot], reason="misheard")
    assert [household.corrected(result, household.room_in([room])) for room in ("den", "hall")] == [
        "mute Loewe now",
        None,
    ]


def test_contact_sensors_are_open_or_closed(home):
    assert planned(home, command("HassGetState", name="Hatch", state="open"))[0][0].slots["state"] == "on"
    (call,), _ = planned(home, command("HassGetState", domain="cover", device_class="door", state="closed"))
    assert call.slots["state"] == ["closed", "off"] and call.devices[0].name == "Hatch"


def test_a_bundle_for_any_home_needs_one():
    parser = Given({})
    parser.lists = {"area": (Entry("hall", tags=MADE_UP),)}
    with pytest.raises(SluError, match="--home-assistant URL"):
        Household(parser, None, Settings())


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("http://ha.test:8123/", "ws://ha.test:8123/api/websocket"),
        (" ha.test:8123", "ws://ha.test:8123/api/websocket"),
        ("https://me:secret@ha.test/lovelace/0?edit=1", "wss://ha.test/api/websocket"),
        ("ws://supervisor/core/websocket", "ws://supervisor/core/websocket"),
    ],
)
def test_any_address_of_home_assistant_will_do(given, url):
    assert live._websocket_url(given) == url


@pytest.mark.parametrize(
    ("options", "token", "message"),
    [
        (["--home-assistant", "http://127.0.0.1:{port}"], "", "Set HASS_TOKEN"),
        (["--home-assistant", "http://127.0.0.1:{port}"], "t0ken", "Cannot read Home Assistant at 127.0.0.1"),
        (["--home-assistant", "ftp://127.0.0.1"], "t0ken", "needs an address"),
        (["--home-assistant", "http://127.0.0.1:port"], "t0ken", "needs an address"),
        (["--home-assistant", "127.0.0.1", "--home", "a.yaml"], "t0ken", "not both"),
        (["--home", "no such.yaml"], "", "no such.yaml"),
    ],
)
def test_a_slip_gets_one_line(options, token, message):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        options = [option.format(port=closed.getsockname()[1]) for option in options]
        result = CliRunner().invoke(main, ["serve", "--port", "0", *options], env={"HASS_TOKEN": token})
    assert result.exit_code == 1 and message in result.output
    assert result.output.count("\n") == 1 and "t0ken" not in result.output


def test_a_version_that_ignores_exposure_is_refused_before_it_gets_the_token():
    received = []

    def old(client):
        client.send('{"type": "auth_required", "ha_version": "2026.8.3"}')
        received.extend(client)

    with serve(old, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"127.0.0.1:{server.socket.getsockname()[1]}"
        result = CliRunner().invoke(main, ["serve", "--port", "0", "--home-assistant", url], env={"HASS_TOKEN": "t"})
    assert "Update it to 2026.9 or later" in result.output and not received


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("device_on 0.45: switch on the [bread oven](device)", 'I don\'t know "bread oven".'),
        ("device_on 0.45: she switched on the [bread oven](device)", "Sorry, I couldn't understand that"),
        ("device_on 0.05: switch on the [charm](device)", "Sorry, I couldn't understand that"),
    ],
)
def test_a_name_that_makes_the_model_unsure_is_named(line, reply):
    household = Household(scripted(line), None, Settings())
    assert [event.text for event in Conversation(household).turn(household, said(line), [])] == [reply]
