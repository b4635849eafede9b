# Never edit this file or the bundles beside it: they stand for what users made with format version 2.
# To keep them small, `tiny` has only the word pieces that it needs, and `base` a one-layer Unigram encoder.
language: en
lists:
  room: [kitchen, study, {attic: [loft]}]
  unit: [kilo, jar]
intents:
  lights_on:
    sentences: ["(turn|switch) on the {room} light[s]"]
  set_alarm:
    slots:
      when: {type: schedule, prefer: morning, ask: "When?"}
    sentences: ["set an alarm [for {when}]"]
  order:
    slots:
      count: number
      unit: unit
      item: {type: text, dictated: false, ask: "Of what?"}
    groups: {items: [count, unit, item]}
    examples:
      - order [two](count) [jars](unit) of [honey](item) and [rice](item)
      - order [flour](item) and [six](count) [eggs](item)
      - order [three](count) [kilos](unit) of [apples](item)
      - order [one](count) [jar](unit)
  pump:
    slots: {minutes: number, litres: number}
    one_of: [minutes, litres]
    sentences: ["pump [for {minutes} minutes]", "pump {litres} litres"]
  note:
    slots:
      words: {type: text, dictated: true}
    examples: ["take a note [buy more tea](words)"]
