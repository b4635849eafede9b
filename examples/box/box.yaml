# A kitchen voice box: music, timers, alarms, a shopping list and a floor mop. The sentences are model-written.
#   slu build examples/box/box.yaml -o box.slu
#   python examples/box/app.py box.slu
language: en
wake_words: [marlow]

lists:
  artist: [Bach, Chopin, Debussy, Duke Ellington, Ella Fitzgerald, Miles Davis, Vivaldi]
  album: [Kind of Blue, The Four Seasons, Goldberg Variations, Nocturnes, Take the A Train]
  song: [Clair de Lune, So What, Blue in Green, Summertime, Take the A Train, Mood Indigo]
  room: [kitchen, pantry, dining room, {hallway: [corridor]}, utility room]
  unit: [{kilo: [kg, kilogram]}, gram, {litre: [liter]}, carton, tub, jar, {bunch: [bunches]}, packet]
  rounds:
    - {value: 1, synonyms: [once, one time]}
    - {value: 2, synonyms: [twice, two times]}
    - {value: 3, synonyms: [thrice, three times]}

intents:
  play:
    sentences:
      - "play ({artist}|{album}|{song})"
      - "(play|stick on) [the track] {song} by {artist}"
      - "(play|stick on) the album {album}"
      - "(let's have|how about) some {artist}"
      - "play (anything|a bit of music)"
  pause:
    examples: [stop the music, stop, pause it, hold the music, music off, that's enough music]
  set_volume:
    slots: {level: {type: percent, min: 0, max: 100, ask: "How loud?"}}
    sentences: ["set the volume [to {level}]", "volume [to|at] {level}", "(play it|put the sound) at {level}"]

  start_timer:
    slots:
      length: {type: duration, ask: "For how long?"}
      dish: {type: text, dictated: false}
    examples:
      - start a timer for [eight minutes](length)
      - start a [soup](dish) timer for [half an hour](length)
      - a [noodle](dish) timer for [three minutes](length)
      - time the [scones](dish) for [twelve minutes](length)
      - I need a [90 second](length) timer
      - set a [stock](dish) timer
      - set a timer
  cancel_timer:
    slots: {dish: {type: text, dictated: false}}
    examples:
      - cancel my timer
      - cancel the [soup](dish) timer
      - drop the timer for the [scones](dish)
      - we don't need the [noodle](dish) timer
      - switch the timer off
      - cancel it
  set_alarm:
    slots: {when: {type: schedule, prefer: morning, ask: "For when?"}}
    sentences:
      - "set an alarm [for {when}]"
      - "(wake me|get me up) [at] {when}"
      - "(ring|I need an alarm) [at] {when}"
    examples:
      - "[every weekday](when) wake me at [half past six](when)"
      - put a [daily](when) alarm on for [8 am](when)

  add_groceries:
    slots:
      count: number
      unit: unit
      product: {type: text, dictated: false, ask: "What shall I put down?"}
    groups: {groceries: [count, unit, product]}
    examples:
      - put [lentils](product) on the shopping list
      - add [two](count) [kilos](unit) of [potatoes](product) and [parsley](product)
      - add [oats](product) and [four](count) [lemons](product) to the list
      - we've run out of [baking paper](product)
      - get [three](count) [tubs](unit) of [yoghurt](product), [honey](product) and [five](count) [pears](product)
      - note down [250](count) [grams](unit) of [goat cheese](product)
      - I need to buy [washing powder](product)
      - put something on the list
  read_groceries:
    examples: [what's on my list, read out the shopping list, what do I have to buy, go through the groceries]
  clear_groceries:
    confirm: "Throw away the whole list?"
    examples: [empty the shopping list, clear my list, throw the list away, erase all the groceries]

  mop:
    slots: {room: {type: room, ask: "Which floor?"}, rounds: rounds}
    groups: {jobs: [room, rounds]}
    sentences:
      - "(mop|wash|do) the {room} [floor] [{rounds}]"
      - "mop the {room} [{rounds}] and the {room} [{rounds}]"
      - "(start mopping|mop the floor)"
  stop_mopping:
    examples: [stop mopping, stop the mop, park the mop, leave the floor now, send the mop back]

out_of_scope:
  - is it going to rain
  - preheat the oven
  - take the lentils off the list
  - when is my alarm
  - what's this song called
