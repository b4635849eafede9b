# A cottage and its garden, in Dutch. Model-written.
language: nl
lists:
  room:
    - {value: kitchen, synonyms: [keuken], spoken: false}
    - {value: living_room, synonyms: [woonkamer, huiskamer], spoken: false}
    - {value: bedroom, synonyms: [slaapkamer], spoken: false}
    - {value: bathroom, synonyms: [badkamer], spoken: false}
    - {value: office, synonyms: [kantoor, werkkamer], spoken: false}
    - {value: hallway, synonyms: [gang, hal], spoken: false}
  zone:
    - {value: lawn, synonyms: [gazon, gras], spoken: false}
    - {value: vegetables, synonyms: [moestuin], spoken: false}
    - {value: roses, synonyms: [rozen], spoken: false}
    - {value: hedge, synonyms: [heg, haag], spoken: false}
  genre:
    - {value: jazz, synonyms: [jazz], spoken: false}
    - {value: rock, synonyms: [rock], spoken: false}
    - {value: classical, synonyms: [klassiek, klassieke muziek], spoken: false}
    - {value: pop, synonyms: [pop], spoken: false}
intents:
  light_on:
    slots: {room: room}
    sentences:
      - "(doe|zet) (het licht|de lamp|de lampen) [in (de|het) {room}] aan"
      - "licht [in (de|het) {room}] aan"
      - "[het] licht [in (de|het) {room}] (aandoen|aanzetten)"
      - "schakel de verlichting [in (de|het) {room}] in"
      - "ik heb licht nodig [in (de|het) {room}]"
  light_off:
    slots: {room: room}
    sentences:
      - "(doe|zet) (het licht|de lamp|de lampen) [in (de|het) {room}] uit"
      - "licht [in (de|het) {room}] uit"
      - "[het] licht [in (de|het) {room}] (uitdoen|uitzetten)"
      - "schakel de verlichting [in (de|het) {room}] uit"
  set_brightness:
    slots: {room: room, level: {type: percent, required: true}}
    sentences:
      - "(zet|dim) (het licht|de lampen) [in (de|het) {room}] (op|naar) {level}"
      - "helderheid [in (de|het) {room}] (op|naar) {level}"
      - "[het] licht [in (de|het) {room}] op {level} [zetten]"
  open_blinds:
    slots: {room: room}
    sentences:
      - "open (de rolluiken|het rolluik|de jaloezieën) [in (de|het) {room}]"
      - "doe (de rolluiken|het rolluik) [in (de|het) {room}] (open|omhoog)"
      - "rolluiken [in (de|het) {room}] (omhoog|open|opendoen)"
  close_blinds:
    slots: {room: room}
    sentences:
      - "sluit (de rolluiken|het rolluik|de jaloezieën) [in (de|het) {room}]"
      - "doe (de rolluiken|het rolluik) [in (de|het) {room}] (dicht|omlaag|naar beneden)"
      - "rolluiken [in (de|het) {room}] (omlaag|dicht|dichtdoen)"
  set_temperature:
    slots: {room: room, temperature: {type: number, min: 5, max: 30, required: true}}
    sentences:
      - "zet de (verwarming|thermostaat|temperatuur) [in (de|het) {room}] op {temperature} [graden]"
      - "verwarming [in (de|het) {room}] (op|naar) {temperature} graden [zetten]"
      - "ik wil {temperature} graden [in (de|het) {room}]"
      - "verwarm (de|het) {room} tot {temperature} graden"
  get_temperature:
    slots: {room: room}
    sentences:
      - "hoe (warm|koud) is het [in (de|het) {room}]"
      - "hoeveel graden is het [in (de|het) {room}]"
      - "wat is de temperatuur [in (de|het) {room}]"
  start_timer:
    slots: {duration: {type: duration, required: true}}
    sentences:
      - "(zet|start) een (timer|kookwekker) (van|voor|op) {duration}"
      - "timer [van|voor] {duration} [zetten]"
      - "waarschuw me over {duration}"
  cancel_timer:
    sentences:
      - "(stop|annuleer|verwijder) de timer"
      - "zet de (timer|kookwekker) uit"
      - "timer (stoppen|annuleren|uit)"
  water_garden:
    slots: {zone: {type: zone, required: true}, duration: duration}
    sentences:
      - "(sproei|besproei) (de|het) {zone} [[voor] {duration}]"
      - "geef (de|het) {zone} [{duration}] water"
      - "[de|het] {zone} [{duration}] (sproeien|water geven)"
      - "zet de sproeier aan voor (de|het) {zone}"
  stop_watering:
    slots: {zone: zone}
    sentences:
      - "stop met [(de|het) {zone}] (sproeien|water geven)"
      - "zet de (sproeier|sproeiers) [(van|voor) (de|het) {zone}] uit"
      - "stop de besproeiing"
      - "sproeier uit"
  add_to_list:
    slots: {item: {type: text, dictated: false, required: true}}
    examples:
      - "zet [melk](item) op de boodschappenlijst"
      - "voeg [olijfolie](item) toe aan de boodschappenlijst"
      - "we hebben [groene appels](item) nodig"
      - "[wc papier](item) op de lijst"
      - "schrijf [eieren](item) op het boodschappenlijstje"
      - "we moeten [koffie](item) kopen"
  vacuum:
    slots: {room: room}
    sentences:
      - "(stofzuig|zuig) (de|het) {room}"
      - "[de|het] {room} stofzuigen"
      - "start de (stofzuiger|robotstofzuiger)"
      - "stuur de stofzuiger naar (de|het) {room}"
  play_music:
    slots: {genre: genre}
    sentences:
      - "speel [wat] (muziek|{genre}) [af]"
      - "zet [wat] (muziek|{genre}) (op|aan)"
      - "ik wil (muziek|{genre}) (horen|luisteren)"
      - "(muziek|{genre}) afspelen"
  stop_music:
    sentences:
      - "(stop|pauzeer) de muziek"
      - "zet de muziek (uit|af|op pauze)"
      - "muziek (uit|stoppen)"
out_of_scope:
  - wat voor weer wordt het morgen
  - zet de tv aan
  - open de garagedeur
  - hoe laat is het
