# A cottage and its garden, in Spanish. Model-written.
language: es
lists:
  room:
    - {value: kitchen, synonyms: [cocina], spoken: false}
    - {value: living_room, synonyms: [salón, sala de estar], spoken: false}
    - {value: bedroom, synonyms: [dormitorio], spoken: false}
    - {value: bathroom, synonyms: [baño, cuarto de baño], spoken: false}
    - {value: office, synonyms: [despacho, estudio], spoken: false}
    - {value: hallway, synonyms: [pasillo], spoken: false}
  zone:
    - {value: lawn, synonyms: [césped], spoken: false}
    - {value: vegetables, synonyms: [huerto], spoken: false}
    - {value: roses, synonyms: [rosales, rosas], spoken: false}
    - {value: hedge, synonyms: [seto], spoken: false}
  genre:
    - {value: jazz, synonyms: [jazz], spoken: false}
    - {value: rock, synonyms: [rock], spoken: false}
    - {value: classical, synonyms: [música clásica], spoken: false}
    - {value: pop, synonyms: [pop], spoken: false}
intents:
  light_on:
    slots: {room: room}
    sentences:
      - "(enciende|prende|encender) (la luz|las luces) [(del|de la) {room}]"
      - "(da|pon) la luz [en (el|la) {room}]"
      - "enciende la lámpara [(del|de la) {room}]"
      - "necesito luz [en (el|la) {room}]"
  light_off:
    slots: {room: room}
    sentences:
      - "(apaga|apagar) (la luz|las luces) [(del|de la) {room}]"
      - "quita la luz [en (el|la) {room}]"
      - "apaga la lámpara [(del|de la) {room}]"
      - "luces fuera [en (el|la) {room}]"
  set_brightness:
    slots: {room: room, level: {type: percent, required: true}}
    sentences:
      - "(pon|ajusta|baja|sube) (la luz|las luces) [(del|de la) {room}] al {level}"
      - "[pon el] brillo [(del|de la) {room}] al {level}"
      - "luz [(del|de la) {room}] al {level}"
  open_blinds:
    slots: {room: room}
    sentences:
      - "(sube|abre|levanta) (la persiana|las persianas) [(del|de la) {room}]"
      - "(subir|abrir) las persianas [en (el|la) {room}]"
      - "persianas arriba"
  close_blinds:
    slots: {room: room}
    sentences:
      - "(baja|cierra) (la persiana|las persianas) [(del|de la) {room}]"
      - "(bajar|cerrar) las persianas [en (el|la) {room}]"
      - "persianas abajo"
  set_temperature:
    slots: {room: room, temperature: {type: number, min: 5, max: 30, required: true}}
    sentences:
      - "(pon|ajusta|sube|baja) (la calefacción|la temperatura|el termostato) [(del|de la) {room}] a {temperature} [grados]"
      - "quiero {temperature} grados [en (el|la) {room}]"
      - "(pon|calienta) (el|la) {room} a {temperature} grados"
  get_temperature:
    slots: {room: room}
    sentences:
      - "qué temperatura (hace|hay) [en (el|la) {room}]"
      - "(cuántos grados hay|a cuántos grados estamos) [en (el|la) {room}]"
      - "(dime|cuál es) la temperatura [(del|de la) {room}]"
  start_timer:
    slots: {duration: {type: duration, required: true}}
    sentences:
      - "(pon|inicia) un temporizador de {duration}"
      - "temporizador [de] {duration}"
      - "avísame (en|dentro de) {duration}"
  cancel_timer:
    sentences:
      - "(cancela|para|quita|borra) el temporizador"
      - "(cancelar|parar) [el] temporizador"
      - "anula la cuenta atrás"
  water_garden:
    slots: {zone: {type: zone, required: true}, duration: duration}
    sentences:
      - "(riega|regar) (el|los|las) {zone} [[durante] {duration}]"
      - "(pon|activa) el riego (del|de los|de las) {zone} [[durante] {duration}]"
      - "échale agua (al|a los|a las) {zone}"
  stop_watering:
    slots: {zone: zone}
    sentences:
      - "(para|apaga|detén|corta) el riego [(del|de los|de las) {zone}]"
      - "deja de regar [(el|los|las) {zone}]"
      - "(apaga|cierra) los aspersores"
  add_to_list:
    slots: {item: {type: text, dictated: false, required: true}}
    examples:
      - "añade [leche](item) a la lista de la compra"
      - "apunta [aceite de oliva](item) en la lista"
      - "pon [manzanas verdes](item) en la lista de la compra"
      - "hay que comprar [papel higiénico](item)"
      - "necesitamos [huevos](item)"
      - "apunta [café](item)"
  vacuum:
    slots: {room: room}
    sentences:
      - "(aspira|limpia) (el|la) {room}"
      - "pasa la aspiradora [(por|en) (el|la) {room}]"
      - "pon [en marcha] (la aspiradora|el robot)"
      - "manda el robot (al|a la) {room}"
  play_music:
    slots: {genre: genre}
    sentences:
      - "(pon|reproduce) [algo de] (música|{genre})"
      - "quiero escuchar (música|{genre})"
      - "ponme un poco de (música|{genre})"
  stop_music:
    sentences:
      - "(para|pausa|apaga|quita) la música"
      - "(parar|detener) la música"
      - "deja de reproducir"
out_of_scope:
  - qué tiempo hará mañana
  - enciende la tele
  - abre la puerta del garaje
  - qué hora es
