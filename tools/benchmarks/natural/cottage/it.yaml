# A cottage and its garden, in Italian. Model-written.
language: it
lists:
  room:
    - {value: kitchen, synonyms: [cucina], spoken: false}
    - {value: living_room, synonyms: [soggiorno, salotto], spoken: false}
    - {value: bedroom, synonyms: [camera da letto, camera], spoken: false}
    - {value: bathroom, synonyms: [bagno], spoken: false}
    - {value: office, synonyms: [studio], spoken: false}
    - {value: hallway, synonyms: [corridoio], spoken: false}
  zone:
    - {value: lawn, synonyms: [prato], spoken: false}
    - {value: vegetables, synonyms: [orto], spoken: false}
    - {value: roses, synonyms: [rose], spoken: false}
    - {value: hedge, synonyms: [siepe], spoken: false}
  genre:
    - {value: jazz, synonyms: [jazz], spoken: false}
    - {value: rock, synonyms: [rock], spoken: false}
    - {value: classical, synonyms: [musica classica], spoken: false}
    - {value: pop, synonyms: [pop], spoken: false}
intents:
  light_on:
    slots: {room: room}
    sentences:
      - "(accendi|accendere) (la luce|le luci) [(in|del|della|dello) {room}]"
      - "accendi la lampada [(in|nel|nello) {room}]"
      - "fai luce [in {room}]"
      - "mi serve la luce [in {room}]"
  light_off:
    slots: {room: room}
    sentences:
      - "(spegni|spegnere) (la luce|le luci) [(in|del|della|dello) {room}]"
      - "spegni la lampada [(in|nel|nello) {room}]"
      - "(togli la luce|via le luci) [in {room}]"
  set_brightness:
    slots: {room: room, level: {type: percent, required: true}}
    sentences:
      - "(metti|imposta|abbassa|alza) (la luce|le luci) [(in|del|della|dello) {room}] al {level}"
      - "[imposta la] luminosità [in {room}] al {level}"
      - "luce [in {room}] al {level}"
  open_blinds:
    slots: {room: room}
    sentences:
      - "(alza|apri|tira su) (la tapparella|le tapparelle) [(in|del|della|dello) {room}]"
      - "(alzare|aprire) le (tapparelle|persiane) [(in|nel|nello) {room}]"
      - "su le tapparelle"
  close_blinds:
    slots: {room: room}
    sentences:
      - "(abbassa|chiudi|tira giù) (la tapparella|le tapparelle) [(in|del|della|dello) {room}]"
      - "(abbassare|chiudere) le (tapparelle|persiane) [(in|nel|nello) {room}]"
      - "giù le tapparelle"
  set_temperature:
    slots: {room: room, temperature: {type: number, min: 5, max: 30, required: true}}
    sentences:
      - "(metti|imposta|alza|abbassa) (il riscaldamento|la temperatura|il termostato) [(in|del|della|dello) {room}] a {temperature} [gradi]"
      - "voglio {temperature} gradi [in {room}]"
      - "(porta|scalda) (il|la|lo) {room} a {temperature} gradi"
  get_temperature:
    slots: {room: room}
    sentences:
      - "che temperatura c'è [(in|nel|nello) {room}]"
      - "quanti gradi ci sono [in {room}]"
      - "(dimmi|qual è) la temperatura [(in|del|della|dello) {room}]"
  start_timer:
    slots: {duration: {type: duration, required: true}}
    sentences:
      - "(imposta|metti|avvia) un timer (di|da|per) {duration}"
      - "timer [di] {duration}"
      - "avvisami (tra|fra) {duration}"
  cancel_timer:
    sentences:
      - "(annulla|ferma|cancella|togli) il timer"
      - "(annullare|fermare) il timer"
      - "stop [al] timer"
  water_garden:
    slots: {zone: {type: zone, required: true}, duration: duration}
    sentences:
      - "(annaffia|innaffia|irriga|bagna) (il |la |le |l'){zone} [per {duration}]"
      - "(avvia|accendi) l'irrigazione (del |della |delle |dell'){zone} [per {duration}]"
      - "dai acqua (al |alla |alle |all'){zone}"
  stop_watering:
    slots: {zone: zone}
    sentences:
      - "(ferma|spegni|interrompi) l'irrigazione [(del |della |delle |dell'){zone}]"
      - "smetti di (annaffiare|innaffiare) [(il |la |le |l'){zone}]"
      - "(spegni|chiudi) gli irrigatori"
  add_to_list:
    slots: {item: {type: text, dictated: false, required: true}}
    examples:
      - "aggiungi il [latte](item) alla lista della spesa"
      - "metti [olio di semi](item) nella lista"
      - "segna le [mele verdi](item) sulla lista della spesa"
      - "dobbiamo comprare la [carta igienica](item)"
      - "ci servono le [uova](item)"
      - "aggiungi [caffè](item) alla spesa"
  vacuum:
    slots: {room: room}
    sentences:
      - "(aspira|pulisci) (il|la|lo) {room}"
      - "passa l'aspirapolvere [(in|nel|nello) {room}]"
      - "(avvia|fai partire) (l'aspirapolvere|il robot)"
      - "manda il robot in {room}"
  play_music:
    slots: {genre: genre}
    sentences:
      - "(metti|riproduci|suona) [un po' di|del|della] (musica|{genre})"
      - "voglio ascoltare [del|della] (musica|{genre})"
      - "fai partire la musica"
  stop_music:
    sentences:
      - "(ferma|spegni|togli) la musica"
      - "metti in pausa la musica"
      - "(stop|basta) [alla] musica"
out_of_scope:
  - che tempo farà domani
  - accendi la tv
  - apri il garage
  - che ore sono
