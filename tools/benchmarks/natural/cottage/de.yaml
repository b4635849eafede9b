# A cottage and its garden, in German. Model-written.
language: de
lists:
  room:
    - {value: kitchen, synonyms: [Küche], spoken: false}
    - {value: living_room, synonyms: [Wohnzimmer, Stube], spoken: false}
    - {value: bedroom, synonyms: [Schlafzimmer], spoken: false}
    - {value: bathroom, synonyms: [Bad, Badezimmer], spoken: false}
    - {value: office, synonyms: [Büro, Arbeitszimmer], spoken: false}
    - {value: hallway, synonyms: [Flur, Diele], spoken: false}
  zone:
    - {value: lawn, synonyms: [Rasen], spoken: false}
    - {value: vegetables, synonyms: [Gemüsebeet, Gemüse], spoken: false}
    - {value: roses, synonyms: [Rosen], spoken: false}
    - {value: hedge, synonyms: [Hecke], spoken: false}
  genre:
    - {value: jazz, synonyms: [Jazz], spoken: false}
    - {value: rock, synonyms: [Rock], spoken: false}
    - {value: classical, synonyms: [Klassik, klassische Musik], spoken: false}
    - {value: pop, synonyms: [Pop], spoken: false}
intents:
  light_on:
    slots: {room: room}
    sentences:
      - "(schalte|mach) das Licht [(im|in der) {room}] (an|ein)"
      - "Licht [(im|in der) {room}] an"
      - "[das] Licht [(im|in der) {room}] (einschalten|anmachen)"
      - "mach [(im|in der) {room}] [die] Lampe an"
      - "ich brauche Licht [(im|in der) {room}]"
  light_off:
    slots: {room: room}
    sentences:
      - "(schalte|mach) das Licht [(im|in der) {room}] aus"
      - "Licht [(im|in der) {room}] aus"
      - "[das] Licht [(im|in der) {room}] (ausschalten|ausmachen)"
      - "mach [(im|in der) {room}] die Lampe aus"
      - "lösch das Licht [(im|in der) {room}]"
  set_brightness:
    slots: {room: room, level: {type: percent, required: true}}
    sentences:
      - "(stell|dimm) das Licht [(im|in der) {room}] auf {level}"
      - "Helligkeit [(im|in der) {room}] auf {level}"
      - "[das] Licht [(im|in der) {room}] auf {level} [dimmen|stellen]"
  open_blinds:
    slots: {room: room}
    sentences:
      - "öffne die (Rollläden|Jalousien) [(im|in der) {room}]"
      - "(mach|fahr) (die Rollläden|den Rollladen|das Rollo) [(im|in der) {room}] (hoch|auf)"
      - "(Rollläden|Jalousien) [(im|in der) {room}] (hoch|öffnen|hochfahren)"
  close_blinds:
    slots: {room: room}
    sentences:
      - "schließ die (Rollläden|Jalousien) [(im|in der) {room}]"
      - "(mach|fahr|lass) (die Rollläden|den Rollladen|das Rollo) [(im|in der) {room}] (runter|zu)"
      - "(Rollläden|Jalousien) [(im|in der) {room}] (runter|schließen|runterfahren)"
  set_temperature:
    slots: {room: room, temperature: {type: number, min: 5, max: 30, required: true}}
    sentences:
      - "(stell|dreh) die (Heizung|Temperatur) [(im|in der) {room}] auf {temperature} [Grad]"
      - "Heizung [(im|in der) {room}] auf {temperature} Grad [stellen]"
      - "ich möchte {temperature} Grad [(im|in der) {room}]"
      - "heiz (das|die|den) {room} auf {temperature} Grad"
  get_temperature:
    slots: {room: room}
    sentences:
      - "wie (warm|kalt) ist es [(im|in der) {room}]"
      - "wie viel Grad (sind es|haben wir) [(im|in der) {room}]"
      - "(wie ist|sag mir) die Temperatur [(im|in der) {room}]"
  start_timer:
    slots: {duration: {type: duration, required: true}}
    sentences:
      - "(stell|starte) einen Timer (auf|für) {duration}"
      - "Timer [auf|für] {duration} [stellen]"
      - "sag mir in {duration} Bescheid"
  cancel_timer:
    sentences:
      - "(stopp|lösch|beende) den Timer"
      - "brich den Timer ab"
      - "Timer (abbrechen|löschen|aus)"
  water_garden:
    slots: {zone: {type: zone, required: true}, duration: duration}
    sentences:
      - "(gieß|bewässere|spreng) (den|die|das) {zone} [[für] {duration}]"
      - "[den|die|das] {zone} [{duration}] (gießen|bewässern)"
      - "starte die Bewässerung für (den|die|das) {zone}"
  stop_watering:
    slots: {zone: zone}
    sentences:
      - "(stopp|beende) die Bewässerung [für (den|die|das) {zone}]"
      - "hör auf [(den|die|das) {zone}] zu gießen"
      - "(Bewässerung|Sprenger) (aus|stoppen)"
      - "stell das Wasser [für (den|die|das) {zone}] ab"
  add_to_list:
    slots: {item: {type: text, dictated: false, required: true}}
    examples:
      - "setz [Milch](item) auf die Einkaufsliste"
      - "füge [Olivenöl](item) zur Einkaufsliste hinzu"
      - "wir brauchen noch [grüne Äpfel](item)"
      - "[Klopapier](item) auf die Liste"
      - "schreib [Eier](item) auf den Einkaufszettel"
      - "wir müssen [Kaffee](item) kaufen"
  vacuum:
    slots: {room: room}
    sentences:
      - "saug [mal] (das|die|den|im|in der) {room}"
      - "[im|in der] {room} (saugen|staubsaugen)"
      - "starte den (Staubsauger|Saugroboter)"
      - "schick den (Staubsauger|Saugroboter) (ins|in die|in den) {room}"
  play_music:
    slots: {genre: genre}
    sentences:
      - "spiel [etwas] (Musik|{genre})"
      - "mach (Musik|{genre}) an"
      - "ich möchte (Musik|{genre}) hören"
      - "(Musik|{genre}) abspielen"
  stop_music:
    sentences:
      - "(stopp|pausiere) die Musik"
      - "mach die Musik aus"
      - "Musik (aus|anhalten|stoppen)"
out_of_scope:
  - wie wird das Wetter morgen
  - schalte den Fernseher ein
  - öffne das Garagentor
  - wie spät ist es
