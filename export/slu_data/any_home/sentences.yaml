# Everyday English for Home Assistant's intents, and near misses to refuse. Model-written.
# The build adds Home Assistant's own sentences, and made-up lists `area`, `floor` and `name`.
# `context_area: true` means "the speaker's room, unless a place is named".
# Templates seldom draw the plainest wording, so that is an example too: the build checks every example.
language: en

words:
  everything: [all, every, everywhere, everything, whole, entire, house, apartment, flat, the home, my home, our home, doors, lock up]

lists:
  cover_classes:
    - {value: awning, synonyms: [awnings]}
    - {value: blind, synonyms: [blinds]}
    - {value: curtain, synonyms: [curtains, drapes]}
    - {value: door, synonyms: [doors]}
    - {value: garage, synonyms: [garage door, garage doors], spoken: false}
    - {value: gate, synonyms: [gates]}
    - {value: shade, synonyms: [shades]}
    - {value: shutter, synonyms: [shutters]}
    - {value: window, synonyms: [windows]}
  presence: [{home: [at home, back home, back]}]
  brightness_level:
    - {value: 100, synonyms: [max, maximum, highest, full, full blast, full power, brightest, all the way up], spoken: false}
    - {value: 50, synonyms: [half, halfway, half way], spoken: false}
    - {value: 1, synonyms: [min, minimum, lowest, dimmest], spoken: false}
  share:
    - {value: 25, synonyms: [a quarter, one quarter, a quarter of the way], spoken: false}
    - {value: 50, synonyms: [half, halfway, half way, midway], spoken: false}
    - {value: 75, synonyms: [three quarters, three quarters of the way], spoken: false}
  level:
    - {value: 50, synonyms: [half, halfway], spoken: false}
    - {value: 100, synonyms: [full, max, maximum, full blast], spoken: false}
  color: [white, red, orange, yellow, green, blue, purple, brown, pink, turquoise, cyan, magenta, violet, teal, gold, lavender, lime, indigo, crimson, coral]
  on_off_states: [{"on": [running, lit]}, "off"]
  cover_states: [{open: [opened, raised]}, {closed: [shut, drawn, lowered]}, opening, closing]

rules:
  # In place of Home Assistant's, whose verb is optional: "all the lights off" is an order.
  are_all: "(are|is) (all [[of] (the|my|our)]|every [single]|each [and every])"
  my: "(the|the|the|the|my|our)"
  now: "(now|again|for now|for the night|for a bit|already)"
  at: "((in|in|in|in|on|for|out in|out on|up in|down in|over in) <my> {area}|in <my> {area}|{floor}|(in|on) the {floor} [floor])"
  nearby: "(in here|here|in this room)"
  where: "(<at>|<at>|<at>|<nearby>)"
  place: "({area}|{area}|{area}|{floor})"
  bulbs: "(lights|lights|lights|light|light|lamps|lighting)"
  lamps: "(<my> <place> <bulbs>|<my> <place> <bulbs>|<place> <bulbs>|<my> <bulbs> <at>|<my> <bulbs> <where>|<my> <bulbs>|(all the|all of the|all) (lights <at>|<place> lights)|every light <at>)"
  house: "(in the [whole|entire] house|everywhere|all over the house|throughout the house|around the house)"
  all_lamps: "((all the|all of the|all my|all) lights [<house>]|every [single|last] light [<house>]|[the] lights <house>)"
  fans: "(<my> <place> fan[s]|<place> fan|<my> fan[s] <where>|<my> fan[s]|all the (fans <at>|<place> fans))"
  covers: "(<my> <place> {device_class}|<my> <place> {device_class}|<place> {device_class}|<my> {device_class} <where>|<my> {device_class}|all [of] the ({device_class} <at>|<place> {device_class}))"
  all_covers: "((all the|all of the|all my|every) {device_class} [<house>]|the {device_class} <house>)"
  it: "(<my> {name}|<my> {name}|<my> {name}|<my> {name}|<my> {name}|{name}|that {name}|<my> {name} (in|in|on) the {area}|the {area} {name})"
  called: "(<my> {name}|<my> {name}|<my> {name}|{name})"
  want: "(i want|i'd like|i need|can i (get|have)|could i (get|have)|can we (get|have)|let's (have|get)|give me|we need)"
  up: "(turn on|switch on|put on|flip on|flick on|pop on|power on|power up|fire up|start up|start|activate|bring on|stick on|boot up|crank up|kick on)"
  down: "(turn off|switch off|shut off|flip off|flick off|power off|power down|shut down|kill|cut|deactivate|knock off)"
  flip: "(turn|turn|turn|switch|switch|put|put|flip|flick|get|pop|stick|hit|power)"
  dark: "(it's [so|too|really|getting|pretty|kind of] (dark|gloomy|dim) [in here|out]|i can't see [a thing|anything]|we're home|i want to read|the sun's gone down)"
  leaving: "(i'm (going to sleep|off to bed|heading out|done)|we're (done|leaving|off|going out)|time for bed|bedtime|good night|the baby's asleep|movie time|it's [way] too bright)"
  put: "(set|set|set|put|turn|bring|take|change|make|adjust|get)"
  lessen: "(dim|lower|drop|reduce|bring down|turn down|knock down)"
  heighten: "(brighten|raise|bump|bump up|increase|bring up|turn up|crank|crank up)"
  move: "(<put>|<put>|<lessen>|<heighten>)"
  to: "(to|to|to|to|at|down to|up to|to about|to around)"
  opening: "(open|open|open|open up|raise|lift|pull up|roll up|put up|pull open|pull back|draw back)"
  closing: "(close|close|close|shut|shut|lower|drop|pull down|roll down|put down|draw|close up)"
  heat: "(thermostat|thermostat|temperature|temperature|temp|heat|heating|ac|air conditioning)"
  heating: "(the [<place>] (heating|heat)|the (heating|heat) <where>)"
  warmth: "(it's [a bit|so|too|really|kind of] (cold|chilly|freezing|hot|warm|stuffy) [in here]|i'm (cold|freezing|boiling|too hot))"
  degrees: "{temperature} [degrees]"
  wonder: "(can you (tell me|check|see)|do you know|tell me|check|let me know|i wonder|find out) (if|whether)"
  left: "(did (i|we|someone|somebody|anyone) leave|have (i|we) left)"
  sound: "(the music|the music|the song|this song|the track|playback|the audio|the movie|the show|the podcast|the video|what's playing)"
  speaker: "(<my> {area} (speaker[s]|music)|<sound> (in|in|on) <my> {area}|<sound> [<nearby>])"
  player: "(<called>|<called>|<it>|<sound> on <called>)"
  loudness: "([the] volume|the sound|the music|the volume <at>|[the] <place> volume|the {area} speaker[s]|the music <at>|the volume <nearby>)"
  its_loudness: "(<called>|<called> volume|[the] volume (on|of|for) <called>|the sound on <called>)"
  bit: "(a bit|a little|a little bit|a notch|a touch|a tad|some|slightly)"
  song: "(song|song|track|track|one|episode|tune)"
  a_timer: "(<my> timer|<my> timer|<my> timer|that timer|the countdown|timer|<my> {name} timer|[<my>] {name} timer|[the] timer (for|for the|called|named) {name}|<by_length>|[the] {area} timer|[the] timer in [the] {area})"
  shopping: "(<my> (shopping|shopping|grocery|groceries) list|<my> list|shopping list)"
  todo: "(<my> {name} list|<my> {name} list|<my> {name}|{name}|the list of {name}|<my> {name} to do list)"
  jot: "(add|add|put|put|stick|throw|pop|write|jot down|write down|include)"
  by_length: "([<my>] {start_duration} timer|[<my>] timer for {start_duration})"
  tick: "(check|check|tick|cross|mark|scratch)"
  mower: "(<called>|<called>|<my> (mower|lawn mower))"
  robot: "(<called>|<called>|<my> (vacuum|robot|robot vacuum|vacuum cleaner|hoover))"

intents:
  HassTurnOn:
    variants:
      - fixed: {domain: light, context_area: true}
        slots: &rooms
          area: {type: area, repeat: true}
          floor: floor
        sentences:
          - "<up> <lamps> [<now>]"
          - "<flip> <lamps> [back] on"
          - "<flip> the <bulbs> on <where>"
          - "<want> <lamps> [turned|switched] on"
          - "<want> (some|a bit of|a little|the) light[s] [on] <where>"
          - "[<place>] <bulbs> on"
          - "all [of] [the] (<place> lights on|lights on <at>|lights <at> on)"
          - "<bulbs> on <where>"
          - "(light up|illuminate) (<my> {area}|[the] {floor}|this room)"
          - "<dark> (<up> <lamps>|<flip> <lamps> on|lights on)"
          - "it's [so|too|really] dark <at> (<up> the <bulbs>|<flip> the <bulbs> on)"
          - "(i'm going|i'm heading|we're going) (to the {area}|{floor}) [so] (<up> the <bulbs>|<flip> the <bulbs> on) [there]"
          - "<lamps> (should be|need to be|can go|can come) on"
          - "(would|do) you mind (turning|switching|putting) (on <lamps>|<lamps> on)"
        examples:
          - turn on the lights
          - turn the lights on
          - switch on the light
      - fixed: {domain: light}
        sentences:
          - "(<up> <all_lamps>|<flip> <all_lamps> [back] on)"
          - "[<want>] <all_lamps> on"
          - "light up the (whole|entire) house"
      - fixed: {domain: fan, context_area: true}
        slots: *rooms
        sentences:
          - "[<warmth>] (<up>|run) <fans>"
          - "[<warmth>] <flip> <fans> on"
          - "(get <fans> (going|running|spinning)|[<want>] <fans> on|<flip> the fan on <where>)"
      - fixed: {domain: climate, context_area: true}
        slots: {area: area, floor: floor}
        sentences:
          - "[<warmth>] (<up> <heating>|<flip> <heating> [back] on|[<want>] <heating> on)"
      - fixed: {domain: fan}
        sentences:
          - "(<up> (all the fans|every fan) <house>|[<flip>] (all [the] fans|every fan) <house> on)"
      - fixed: {domain: cover, context_area: true}
        slots: &covers
          device_class: {type: cover_classes, ask: "Which ones?"}
          area: area
          floor: floor
        sentences:
          - "<opening> <covers> [all the way|<now>]"
          - "(pull|roll|put|bring|get|<want>) <covers> (up|open|opened)"
          - "[<place>] {device_class} (up|open)"
          - "(let some (light|sun|air) in|it's morning|rise and shine) [and] <opening> <covers>"
          - "<opening> <covers> (to|and) let (some|the) (light|sun|air) in"
        examples:
          - open the [curtains](device_class)
          - open the [blinds](device_class)
      - fixed: {domain: cover}
        slots: &all_covers
          device_class: {type: cover_classes, ask: "Which ones?"}
        sentences:
          - "(<opening> <all_covers>|[<want>] <all_covers> (up|open))"
      - fixed: {domain: lock, context_area: true}
        slots: {area: area, floor: floor}
        sentences:
          - "(lock|secure) (<my> door [<where>]|the {area} door|the doors <at>|the {floor} doors)"
      - fixed: {domain: lock}
        sentences:
          - "[<leaving>] (lock|lock up|secure) (all the doors|all of the doors|the doors|every door|the [whole] house|all the locks|both doors) [<now>]"
          - "[<leaving>] (lock up [<now>]|(make sure|<want>) [all] the doors [are] locked)"
      - slots: &switched
          name: {type: name, ask: "Which device?", repeat: true, only: {domain: [light, switch, fan, media_player, input_boolean, climate, humidifier, water_heater, siren, remote, automation]}}
          area: area
          floor: floor
        sentences:
          - "(<up>|<up>|enable) <it> [<now>]"
          - "<flip> <it> [back] on"
          - "(get|set) <it> (going|running|started)"
          - "<want> <it> [turned|switched] on"
          - "<it> [back] on"
          - "you can (<up> <it>|<flip> <it> [back] on) [now]"
          - "(<up> <called> <bulbs>|<flip> <called> <bulbs> on)"
          - "(run|start|wake up|warm up|heat up|light|light up) <it>"
          - "(<dark>|<warmth>|i (want|fancy|need) (a|some) (tea|coffee|air|light)|the (game|news) is (on|starting)) [so] (<up> <it>|<flip> <it> on)"
          - "<flip> <it> on (so i can (read|see|work)|i want to (read|watch something|make tea)|it's (dark|hot|damp) in here)"
          - "<it> (should be|needs to be|can go|can come) on"
          - "(would|do) you mind (turning|switching|putting) (on <it>|<it> on)"
      - slots: &opened
          name: {type: name, ask: "Which one?", only: {domain: [cover, valve]}}
          area: area
          floor: floor
        sentences:
          - "<opening> <it> [all the way|fully|<now>]"
          - "(pull|roll|put|bring|get|<want>) <it> [all the way] (up|open|opened)"
          - "<it> (up|open)"
          - "(i'm (home|pulling in|almost there|outside)|let some (light|sun|air) in|it's (morning|stuffy)) [and] <opening> <it>"
          - "<opening> <it> (to|and) let (some|the) (light|sun|air) in"
      - fixed: {domain: lock}
        slots: &locked
          name: {type: name, ask: "Which door?", only: {domain: lock}}
          area: area
        sentences:
          - "[<leaving>] (lock|lock|lock up|secure|bolt|deadbolt) <it> [<now>|behind me]"
          - "(make sure <called> (is|gets) locked|(get|<want>) <called> locked|lock <called> up)"
          - "(engage|set|put) the (lock|deadbolt) on <called>"
      - slots:
          name: {type: name, ask: "Which scene?", only: {domain: [scene, script]}}
          area: area
        sentences:
          - "(activate|activate|run|run|start|trigger|launch|load|set|set up|do|kick off|fire off|turn on|put on|switch on|switch to|go to|begin|sound) [the|my|our] {name} [scene|scene|script|routine|mode] [<now>|in the {area}]"
          - "(<want> [the] {name} (scene|routine)|(set|change) the (scene|mood) (to|for) {name}|{name} (scene|routine)|[it's] time for [the] {name})"
      - slots:
          name: {type: name, ask: "Which button?", only: {domain: [button, input_button]}}
        sentences:
          - "(press|push|hit|tap|trigger|ring) <called> [button]"
      - slots:
          name: {type: name, ask: "Which one?", only: {domain: valve}}
        sentences:
          - "(<up> <it>|<flip> <it> on|run <it>|get <it> going|<it> on)"

  HassTurnOff:
    variants:
      - fixed: {domain: light, context_area: true}
        slots: *rooms
        sentences:
          - "(<down>|turn out|put out|douse) <lamps> [<now>]"
          - "(<flip>|shut) <lamps> [back] (off|off|out)"
          - "(<flip>|shut) the <bulbs> (off|out) <where>"
          - "<want> <lamps> [turned|switched] off"
          - "[<place>] <bulbs> (off|out)"
          - "all [of] [the] (<place> lights (off|out)|lights (off|out) <at>|lights <at> (off|out))"
          - "<bulbs> (off|out) <where>"
          - "(make <my> {area} dark|darken <my> {area} completely|(no more|i don't need the) light[s] <where>)"
          - "<leaving> (<down> <lamps>|<flip> <lamps> off|lights (off|out))"
          - "((i'm|we're) (done|finished)|nobody's|no one's) <at> [so] (<down> the <bulbs>|<flip> the <bulbs> off) [there]"
          - "(i|we|someone|somebody|the kids) left <lamps> on (turn|switch|shut) (them|it) off"
          - "<lamps> (should be|need to be|can go|can be turned) off"
          - "(would|do) you mind (turning|switching|shutting) (off <lamps>|<lamps> off)"
        examples:
          - turn off the lights
          - turn the lights off
          - switch off the light
          - kill the lights
      - fixed: {domain: light}
        sentences:
          - "[<leaving>] ((<down>|turn out) <all_lamps>|(<flip>|shut) <all_lamps> (off|out))"
          - "[<leaving>|<want>] <all_lamps> (off|out)"
      - fixed: {domain: fan, context_area: true}
        slots: *rooms
        sentences:
          - "[<warmth>] (<down>|stop) <fans>"
          - "[<warmth>] (<flip>|shut) <fans> off"
          - "([<want>] <fans> off|<flip> the fan off <where>)"
      - fixed: {domain: climate, context_area: true}
        slots: {area: area, floor: floor}
        sentences:
          - "[<warmth>] (<down> <heating>|<flip> <heating> off|[<want>] <heating> off)"
      - fixed: {domain: fan}
        sentences:
          - "((<down>|stop) (all the fans|every fan) <house>|[<flip>] (all [the] fans|every fan) <house> off)"
      - fixed: {domain: cover, context_area: true}
        slots: *covers
        sentences:
          - "<closing> <covers> [all the way|<now>]"
          - "(pull|roll|put|bring|get|draw|<want>) <covers> (down|closed|shut)"
          - "[<place>] {device_class} (down|closed|shut)"
          - "(<leaving>|the sun's in my eyes|there's a glare|it's raining) [so] <closing> <covers>"
          - "<closing> <covers> (the sun is (in my eyes|too bright)|i want some privacy|it's getting dark)"
        examples:
          - close the [curtains](device_class)
          - close the [blinds](device_class)
      - fixed: {domain: cover}
        slots: *all_covers
        sentences:
          - "[<leaving>] (<closing> <all_covers>|[<want>] <all_covers> (down|closed|shut))"
      - slots: *switched
        sentences:
          - "(<down>|<down>|disable) <it> [<now>]"
          - "(<flip>|shut|power) <it> [back] off"
          - "((shut|power) <it> down|cut [the] power to <it>|(turn|put) <it> out)"
          - "<want> <it> [turned|switched] off"
          - "<it> (off|off|off|out) [now]"
          - "you can (<down> <it>|(<flip>|shut) <it> off) [now]"
          - "(<down> <called> <bulbs>|<flip> <called> <bulbs> off)"
          - "(<leaving>|<warmth>|that's enough|it's too (loud|noisy)|nobody's (watching|using it)) [so] (<down> <it>|<flip> <it> off)"
          - "(i'm|we're) (done|finished) with <called> [you can] (turn|switch|shut) it off"
          - "(i|we|someone|somebody) left <called> on (turn|switch|shut) it off"
          - "<it> (should be|needs to be|can go|can be turned) off [now]"
          - "(would|do) you mind (turning|switching|shutting) (off <it>|<it> off)"
      - slots:
          name: {type: name, ask: "Which device?", only: {domain: [switch, fan, climate, humidifier, water_heater, siren]}}
          area: area
        sentences:
          - "stop <it> [running|<now>]"
      - slots:
          name: {type: name, ask: "Which one?", only: {domain: valve}}
        sentences:
          - "(<down> <it>|(<flip>|shut) <it> off|<it> off)"
      - slots: *opened
        sentences:
          - "<closing> <it> [all the way|completely|<now>]"
          - "(pull|roll|put|bring|get|draw|<want>) <it> [all the way] (down|closed|shut)"
          - "<it> (down|closed|shut)"
          - "(<leaving>|the sun's in my eyes|there's a glare|it's (raining|starting to rain|getting cold)) [so] <closing> <it>"
          - "<closing> <it> (the sun is (in my eyes|too bright)|it's (raining|going to rain)|behind me)"
      - fixed: {domain: lock}
        slots: *locked
        sentences:
          - "[i'm (home|outside|here)|(someone's|the guests are|my friend is) (here|outside)] (unlock|unlock|unbolt) <it> [<now>|for (them|him|her|the guests)]"
          - "((get|<want>) <called> unlocked|(release|undo|open) the (lock|deadbolt) on <called>|unlock the door)"

  HassToggle:
    variants:
      - fixed: {domain: light, context_area: true}
        slots: *rooms
        sentences: ["toggle <lamps>"]
      - slots: *switched
        sentences: ["toggle <it>"]

  HassStopMoving:
    variants:
      - fixed: {domain: cover, context_area: true}
        slots: *covers
        sentences: ["(stop|halt) <covers> [moving|right there]"]
      - slots: *opened
        sentences: ["(stop|halt) <it> [moving|right there]"]

  HassLightSet:
    slots:
      brightness: {type: [brightness_level, percent], min: 0, max: 100}
      color: color
      temperature: {type: [color_temperature_names, number], min: 1000, max: 10000}
      area: area
      floor: floor
    variants:
      - fixed: {domain: light, context_area: true}
        sentences:
          - "[<dark>] <move> <lamps> <to> {brightness} [brightness]"
          - "<move> <lamps> <to> {percent:brightness}"
          - "(dim|brighten) (<my> {area}|[the] {floor}) <to> {brightness}"
          - "<move> the (<bulbs>|brightness) <to> {brightness} [<where>]"
          - "[<want>] <lamps> (<to>|at|on) {brightness} [brightness]"
          - "(<up> <lamps>|<flip> <lamps> on) (at|to) {brightness} [brightness]"
          - "[<want>] {brightness} brightness (<where>|(on|for) <lamps>)"
          - "(<put>|switch) <lamps> [to] {color}"
          - "(<put>|switch) the <bulbs> [to] {color} <where>"
          - "[<want>] <lamps> [to be|in|to go] {color}"
          - "[<want>] [some] {color} (light|lights|lighting) <where>"
          - "(make|turn|paint|color) <my> {area} [glow] {color}"
          - "<put> <lamps> [to] {color} at {brightness}"
          - "(<put>|switch) <lamps> [to] ({color_temperature_names:temperature}|{number:temperature} kelvin)"
      - slots:
          name: {type: name, ask: "Which light?", only: {domain: light}}
        sentences:
          - "[<dark>] <move> <it> <to> {brightness} [brightness]"
          - "<move> <it> <to> {percent:brightness}"
          - "<move> (the brightness (of|on) <called>|<called> brightness) <to> {brightness}"
          - "[<want>] <it> (<to>|at|on) {brightness} [brightness]"
          - "<put> <it> on {brightness} [brightness]"
          - "(<up> <it>|<flip> <it> on) (at|to) {brightness} [brightness]"
          - "[<want>] {brightness} [brightness] (on|for) <called>"
          - "(<put>|switch) <it> [to|to a nice] {color}"
          - "[<want>] <it> [to be|in|to go|to glow] {color}"
          - "(change|set|switch) (the colo[u]r (of|on) <called>|<called> colo[u]r) to {color}"
          - "<put> <it> [to] {color} at {brightness}"
          - "(<put>|switch) <it> [to] ({color_temperature_names:temperature}|{number:temperature} kelvin)"

  HassSetPosition:
    slots:
      position: {type: [share, percent], min: 0, max: 100, ask: "How far open?"}
    variants:
      - fixed: {domain: cover, context_area: true}
        slots: *covers
        sentences:
          - "(<put>|move|<opening>|<closing>) <covers> <to> {position} [open]"
          - "(<opening> <covers> [about|just] {position}|[<want>] <covers> [at|to] {position} [open])"
          - "(<opening>|<closing>|put) <covers> {share:position}"
      - slots: *opened
        sentences:
          - "(<put>|move|<opening>|<closing>) <it> <to> {position} [open]"
          - "(<opening> <it> [about|just] {position}|[<want>|leave] <it> [<to>|at] {position} [open])"
          - "(<opening>|<closing>|put) <it> {share:position}"

  HassFanSetSpeed:
    slots:
      percentage: {type: [level, percent], min: 0, max: 100, ask: "How fast?"}
      area: area
      floor: floor
    variants:
      - fixed: {context_area: true}
        sentences:
          - "(<move>|run|slow|speed up|slow down) <fans> [speed] (<to>|on) {percentage} [speed]"
          - "[<want>] <fans> (at|to|on) {percentage} [speed]"
      - slots:
          name: {type: name, ask: "Which fan?", only: {domain: fan}}
        sentences:
          - "[<warmth>] (<move>|run|slow|speed up|slow down) <it> [speed] (<to>|on) {percentage} [speed]"
          - "[<want>] <it> (<to>|at|on) {percentage} [speed|power]"
          - "<put> the speed (of|on) <called> to {percentage}"

  HassClimateSetTemperature:
    slots:
      temperature: {type: number, min: 5, max: 95, ask: "What temperature?"}
      area: area
      floor: floor
    variants:
      - fixed: {context_area: true}
        sentences:
          - "[<warmth>] <move> <my> [<place>] <heat> (<to>|<to>|on) <degrees>"
          - "<move> the <heat> (<to> <degrees>;<where>)"
          - "[<warmth>] (make it|<want> it [at|to be]|keep it at|<want>) {temperature} degrees [<where>]"
          - "(make it|<want> it [at|to be]|keep it at) {temperature} <where>"
          - "(heat|warm|cool|warm up|heat up|cool down|cool off) (<my> {area}|[the] {floor}|the house|this room|it) [up|down] to <degrees>"
          - "(<put>|keep|<want>) (<my> {area}|[the] {floor}) (<to>|to be) {temperature} degrees"
          - "[<place>] <heat> (to|at|on) <degrees>"
          - "{temperature} degrees <where>"
      - slots:
          name: {type: name, ask: "Which thermostat?", only: {domain: climate}}
        sentences:
          - "[<warmth>] (<move>|run|keep) <it> [temperature] (<to>|on|for) <degrees>"
          - "([<want>] <called> (at|to|on) <degrees>|<move> the temperature (on|of) <called> to <degrees>)"

  HassClimateGetTemperature:
    slots: {area: area, floor: floor}
    variants:
      - fixed: {context_area: true}
        sentences:
          - "how (warm|hot|cold|cool|chilly) is (it <where>|it inside|<my> {area}|the house) [right now|at the moment]"
          - "(what's|what is|tell me|give me|check|read me|do you know) the [current] (temp|temperature) [<where>|inside|in the house] [right now|like]"
          - "((what's|what is|check) the <place>|<place>|indoor) (temp|temperature)"
          - "(what temperature|how many degrees) is (it [<where>|inside]|<my> {area} [at])"
          - "what (does the [<place>] thermostat (say|read|show)|is the [<place>] thermostat (at|reading|showing))"
          - "(is it (warm|cold|hot) [enough] <at>|(tell me|do you know) how (warm|cold|hot) it is <where>)"
      - slots:
          name: {type: name, ask: "Which thermostat?", only: {domain: climate}}
        sentences:
          - "(how (warm|cold) does <called> say it is|what temperature (is <called> [at|reading|showing]|does <called> (say|show|read))|what's the temperature (on|at|according to) <called>)"

  HassGetState:
    slots: {area: area, floor: floor}
    variants:
      - fixed: {domain: light}
        slots: &on_or_off
          state: {type: on_off_states, ask: "On or off?"}
        sentences:
          - "(are|is) <lamps> [still] {state} [right now]"
          - "(are [there] any|is there a|are all the|are the) light[s] [still|left] {state} [<at>|anywhere|in the house]"
          - "(<left> (<lamps>|any lights|a light) {state}|<left> (the|any) light[s] {state} <at>)"
          - "(which|what|how many) [<place>] lights (are [still]|did i leave|do we have) {state}"
          - "(which|what|how many) lights are [still] ({state};<at>)"
          - "<wonder> (<lamps>|any lights) (are|is) [still] {state}"
      - fixed: {domain: fan}
        slots: *on_or_off
        sentences:
          - "((is|are) (<fans>|any [of the] fans) [still] {state}|<left> (<fans>|a fan) {state}|(which|how many) fans are {state})"
      - fixed: {domain: cover}
        slots:
          device_class: {type: cover_classes, ask: "Which ones?"}
          state: {type: cover_states, ask: "Open or closed?"}
        sentences:
          - "((are|is) <covers> [still] {state}|<wonder> <covers> (are|is) {state})"
          - "(are [there] any|are all the|<left> (any|the|a)) {device_class} [still] {state} [<at>]"
          - "(which|what|how many) {device_class} are [still] {state} [<at>]"
      - fixed: {domain: lock, context_area: true}
        slots:
          state: {type: lock_states, ask: "Locked or unlocked?"}
        sentences:
          - "(is <my> [{area}] door [still] {state}|<left> <my> door {state})"
      - fixed: {domain: lock}
        slots:
          state: {type: lock_states, ask: "Locked or unlocked?"}
        sentences:
          - "(are (all the|the|any|any of the|both) doors|is (every door|the house|everything|any door)|<left> (any doors|a door)) [still] {state} [<at>]"
          - "((which|what|how many) doors are [still]|<wonder> [all] the doors are) {state}"
      - slots:
          name: {type: name, ask: "Which device?", only: {domain: [light, switch, fan, media_player, input_boolean, climate, humidifier, water_heater, siren, remote, automation]}}
          state: {type: on_off_states, ask: "On or off?"}
        sentences:
          - "(is|is|are) <it> [still|currently|turned|switched] {state} [right now|at the moment]"
          - "(<left> <it> {state}|did (i|we|you) (turn|switch) ({state};<called>))"
          - "<wonder> <it> (is|are) [still] {state}"
      - slots:
          name: {type: name, ask: "Which one?", only: {domain: [cover, valve]}}
          state: {type: cover_states, ask: "Open or closed?"}
        sentences:
          - "(is|is|are) <it> [still|currently|fully] {state} [right now]"
          - "(<left> <it> {state}|<wonder> <it> (is|are) [still] {state})"
        examples:
          - did i [close](state:closed) the [garage door](name)
          - did we remember to [close](state:closed) the [gate](name)
          - did someone [open](state) the [side window](name)
      - fixed: {domain: lock}
        slots:
          name: {type: name, ask: "Which door?", only: {domain: lock}}
          state: {type: lock_states, ask: "Locked or unlocked?"}
        sentences:
          - "is <it> [still|currently] {state} [right now]"
          - "(<left> <called> {state}|<wonder> <called> is [still] {state}|has <called> been {state})"
        examples:
          - did i [lock](state:locked) the [front door](name)
          - did we remember to [lock](state:locked) the [side door](name)
          - did anyone [lock](state:locked) the [shed](name)
          - did someone [unlock](state:unlocked) the [front door](name)
      - slots:
          name: {type: name, ask: "Which device?", only: {domain: [sensor, binary_sensor, light, switch, fan, cover, lock, valve, climate, media_player, vacuum, lawn_mower]}}
        sentences:
          - "(what's|what is|give me|check) the (status|state) (of|on) <it>"
          - "(check [on] <it>|what's <called> (doing|up to)|<called> status|what state is <called> in)"
      - slots:
          name: {type: name, ask: "Which sensor?", only: {domain: sensor}}
        sentences:
          - "(what's|what is|what's|how's|tell me|give me|read me|how (high|low|much|full) is) <it> [at|reading|level|showing|looking|like] [right now|at the moment]"
          - "(what does <it> (say|read|show)|what's the (reading|level|value) (on|of|from) <it>|<wonder> <it> is ok)"
      - slots:
          name: {type: name, ask: "Which one?", only: {domain: binary_sensor}}
          state: {type: [bs_open_states, bs_occupancy_states], ask: "Open or closed?"}
        sentences:
          - "((is|are) <it> [still|currently] {bs_open_states:state} [right now]|<left> <it> {bs_open_states:state})"
          - "(<wonder> <it> (is|are) [still] {state}|is <it> {bs_occupancy_states:state})"
      - fixed: {domain: sensor, device_class: humidity, context_area: true}
        sentences:
          - "(how (humid|damp|dry) is (it <where>|<my> {area})|what's the humidity [like] <where>)"
      - slots:
          name: {type: name, ask: "Who?", only: {domain: person}}
          state: presence
        sentences:
          - "((is|has) {name} [got|come] {state} [yet|right now]|<wonder> {name} is {state} [yet])"
          - "((where is|where's) {name} [right now|at]|(do you know|tell me) where {name} is)"
      - fixed: {domain: person}
        slots:
          state: {type: presence, required: true}
        sentences:
          - "((is (anyone|anybody|someone|everyone|everybody)|who's|who is|how many people are) {state} [yet|right now])"

  # Timers take a `duration`, which `slu serve` turns into hours, minutes and seconds.
  HassStartTimer:
    slots:
      duration: {type: duration, min: 1, max: 86400, ask: "For how long?"}
      name: {type: text, dictated: false}
    sentences:
      - "(set|set|start|start|create|make|set up|put on|run|begin|<want>) (a|a|the|another|me a) (timer|timer|countdown) [for|for|of] {duration}"
      - "[set|start|create|put on|<want>] [a] {duration} (timer|timer|countdown)"
      - "(set|start|create|make|<want>) (a|the) {name} timer for {duration}"
      - "[set|start|<want>] [a] ({duration} {name} timer|{duration} timer (for|for the|for my|called|named) {name})"
      - "(set|start|<want>) a timer (for {duration};(for the|for my|called|named) {name})"
      - "([{name}] timer [for] {duration}|{duration} (on the (timer|clock)|for the {name}))"
      - "(count down [from]|time|time me for|put|give me) {duration} [on the timer]"
      - "(let me know|tell me|ping me|buzz me|alert me|beep) (in {duration}|when {duration} (is|are) up)"
      - "(time the {name} for {duration}|(set|start) a timer)"
    examples:
      - set a [pasta](name) timer for [nine minutes](duration)
      - start a [laundry](name) timer for [an hour](duration)
      - "[six minute](duration) timer for the [eggs](name)"
      - set a timer called [bread](name) for [40 minutes](duration)
      - i need a [tea](name) timer for [three minutes](duration)
      - put [twelve minutes](duration) on a timer for the [pizza](name)
      - start a [25 minute](duration) timer and call it [homework](name)
      - set a timer for [half an hour](duration) and name it [roast chicken](name)

  HassCancelTimer:
    slots: &timer
      name: {type: text, dictated: false}
      start_duration: {type: duration, min: 1, max: 86400}
      area: area
    sentences:
      - "(cancel|cancel|stop|delete|clear|kill|remove|end|scrap|ditch|get rid of|turn off|forget [about]) <a_timer>"
      - "((i|we) don't need <a_timer> [anymore]|(turn|shut) <a_timer> off)"
    examples: ["cancel the [rice](name) timer", "stop my [oven](name) timer", "delete the timer for the [potatoes](name)"]
  HassCancelAllTimers:
    slots: {area: area}
    sentences:
      - "(cancel|stop|delete|clear|clear out|kill|remove|get rid of|turn off|wipe) (all [of] [the|my] timers|every timer|both timers|the timers) [in the {area}]"
      - "(cancel|stop|clear) all [the|my] {area} timers"
  HassPauseTimer:
    slots: *timer
    sentences: ["((pause|pause|hold|freeze|suspend) <a_timer> [[for] a (sec|second|moment|bit)]|put <a_timer> on (hold|pause))"]
    examples: ["pause the [workout](name) timer", "hold the [cookie](name) timer"]
  HassUnpauseTimer:
    slots: *timer
    sentences: ["((resume|resume|unpause|continue|carry on with) <a_timer>|(start|get) <a_timer> (back up|going again|up again)|keep <a_timer> going)"]
    examples: ["resume the [revision](name) timer", "unpause the [soup](name) timer"]
  HassIncreaseTimer:
    slots: &changed_timer
      duration: {type: duration, min: 1, max: 86400, ask: "By how long?"}
      name: {type: text, dictated: false}
      start_duration: {type: duration, min: 1, max: 86400}
      area: area
    sentences:
      - "((add|add|tack) [another|an extra] {duration} [more] (to|on|onto)|(put|throw) (another|an extra) {duration} on) <a_timer>"
      - "((extend|increase|bump up|lengthen) <a_timer> by [another] {duration}|give <a_timer> [another|an extra] {duration} [more])"
      - "(<want> another {duration} on <a_timer>|make <a_timer> {duration} longer)"
      - "(add {duration} to|put another {duration} on) <by_length>"
      - "(extend|increase) <by_length> by {duration}"
    examples:
      - add [two more minutes](duration) to the [cake](name) timer
      - put [five more minutes](duration) on the [rice](name) timer
      - give the [salmon](name) timer [3 more minutes](duration)
  HassDecreaseTimer:
    slots: *changed_timer
    sentences:
      - "(take|knock|shave|cut|remove|subtract) {duration} (off|off of|from) <a_timer>"
      - "((shorten|reduce|decrease|cut) <a_timer> by {duration}|make <a_timer> {duration} shorter)"
      - "(take {duration} off|remove {duration} from) <by_length>"
      - "(shorten|decrease) <by_length> by {duration}"
    examples: ["take [a minute](duration) off the [noodles](name) timer"]
  HassTimerStatus:
    slots: *timer
    sentences:
      - "how (much time|long|much longer|many minutes|much) (is left|left|is remaining|do i have left|have i got [left]|is there|to go) [on <a_timer>]"
      - "how (long's|much time's|much's) left [on <a_timer>]"
      - "how (much longer|long) ((on|for) <a_timer>|(until|till|before) <a_timer> (goes off|is done|is up|ends))"
      - "(what's (left|remaining) on <a_timer>|(what's|where's) <a_timer> at|how's <a_timer> (doing|going)|check [on] <a_timer>)"
      - "(is <a_timer> (still (running|going)|(almost|nearly|about) (done|up|finished))|when (does|will) <a_timer> (go off|end|finish)|time left on <a_timer>)"
      - "((are there|do i have) any timers [running|going|set]|what timers (are running|do i have)|timer status|status of (<a_timer>|<my> timers))"
    examples: ["how long is left on the [lasagna](name) timer", "how much time is left on the [dryer](name) timer", "how much longer for the [beans](name)"]

  HassMediaPause:
    slots: {area: area}
    variants:
      - fixed: {context_area: true}
        sentences:
          - "[the phone's ringing|someone's at the door] (pause|pause|stop|hold) <speaker> [for a (sec|second|moment|minute)]"
          - "(pause|hit pause|press pause|pause this|stop playing|put <sound> on (pause|hold)|(turn|switch) (off the music|the music off)) [in the {area}]"
      - slots: &player
          name: {type: name, ask: "Which player?", only: {domain: media_player}}
        sentences:
          - "[the phone's ringing|someone's at the door] (pause|pause|pause|stop|freeze) <player> [for a (sec|second|moment|minute)]"
          - "((hit|press) pause on <called>|put <called> on (pause|hold)|pause (whatever's|what's) [playing] on <called>)"
  HassMediaUnpause:
    slots: {area: area}
    variants:
      - fixed: {context_area: true}
        sentences:
          - "(resume|unpause|continue|keep playing|carry on with|continue playing|resume playing) <speaker>"
          - "(resume|unpause|hit play|press play|keep playing|(start|put) <sound> (back on|back up|again)) [in the {area}]"
      - slots: *player
        sentences:
          - "[i'm back] (resume|unpause|continue|continue playing|resume playing) <player>"
          - "((hit play|press play|keep playing|carry on playing|resume) on <called>|(start|get) <called> playing again)"
  HassMediaNext:
    slots: {area: area}
    variants:
      - fixed: {context_area: true}
        sentences:
          - "[play the|go to the|skip to the|jump to the|move on to the|put on the] next <song> [in the {area}|on the {area} speaker]"
          - "[i (hate|don't like) this <song>|i'm sick of this] (skip (this|the|that) <song>|skip this|skip ahead|skip|next|change the song) [in the {area}]"
      - slots: *player
        sentences:
          - "([play the|go to the|skip to the] next <song>|skip [(this|the) <song>|ahead|forward]|next) on <called>"
          - "(<called> next <song>|(skip|move) <called> (to the next <song>|ahead))"
  HassMediaPrevious:
    slots: {area: area}
    variants:
      - fixed: {context_area: true}
        sentences:
          - "[play the|go to the|go back to the|skip back to the|back to the] (previous|last) <song> [in the {area}|on the {area} speaker]"
          - "([go|skip|jump] back (a|one) (song|track)|play (that|the) last <song> again|play the <song> before this [one]) [in the {area}]"
      - slots: *player
        sentences:
          - "([play the|go to the|go back to the] (previous|last) <song> [again]|[go|skip] back (a|one) (song|track)|go back) on <called>"
  HassMediaPlayerMute:
    slots: {area: area}
    variants:
      - fixed: {context_area: true}
        sentences: ["((mute|silence) (<speaker>|the sound|the speaker[s]|the {area})|mute|(kill|cut|turn off) the sound [in the {area}]|sound off)"]
      - slots: *player
        sentences: ["((mute|mute|silence) <player> [for a (sec|second|moment)]|put <called> on (mute|silent)|(kill|cut|turn off|mute) the sound on <called>)"]
  HassMediaPlayerUnmute:
    slots: {area: area}
    variants:
      - fixed: {context_area: true}
        sentences: ["(unmute (<speaker>|the sound|the speaker[s]|the {area})|unmute|[turn the|put the] sound back on [in the {area}]|bring the sound back|(turn|switch|take) (off [the] mute|[the] mute off)|mute off)"]
      - slots: *player
        sentences: ["(unmute <player>|take <called> off mute|(turn|put) (the sound back on (on|for) <called>|<called> sound back on)|bring the sound back on <called>)"]
  HassSetVolume:
    slots:
      volume_level: {type: [level, percent], min: 0, max: 100, ask: "How loud?"}
      area: area
      floor: floor
    variants:
      - fixed: {context_area: true}
        sentences:
          - "[it's too (loud|quiet)] <move> <loudness> <to> {volume_level}"
          - "([<want>] <loudness> (at|to) {volume_level}|[<move> the] volume [to] {volume_level} [<at>])"
      - slots: *player
        sentences:
          - "[it's too (loud|quiet)] <move> <its_loudness> <to> {volume_level}"
          - "([<want>] <called> volume [at|to] {volume_level}|[<move> the] volume [to] {volume_level} on <called>|[<put>] <called> (to|at) (volume {volume_level}|{volume_level} [volume]))"
  # `slu serve` gives `step` the sign of `volume_step`.
  HassSetVolumeRelative:
    slots:
      step: {type: percent, min: 1, max: 100}
      area: area
      floor: floor
    variants:
      - fixed: {volume_step: up, context_area: true}
        sentences:
          - "[i can't hear [it|anything]|it's too quiet] ((turn up|raise|increase|bump up|crank up|boost|pump up) <loudness>|(turn|bump|crank|bring) <loudness> up) [<bit>|[by] {step}]"
          - "([<bit>] louder|volume up [by {step}]|make (it|the music) [<bit>] louder|more volume) [<at>]"
          - "(increase|raise|turn up) [the] volume ([by] {step};[<at>])"
      - fixed: {volume_step: down, context_area: true}
        sentences:
          - "[(it's|that's) [way] too loud] ((turn down|lower|decrease|reduce|bring down|drop) <loudness>|(turn|bring|take) <loudness> down) [<bit>|[by] {step}]"
          - "([<bit>] (quieter|softer)|volume down [by {step}]|make (it|the music) [<bit>] (quieter|softer)|less volume) [<at>]"
          - "(decrease|lower|turn down) [the] volume ([by] {step};[<at>])"
      - fixed: {volume_step: up}
        slots: *player
        sentences:
          - "[i can't hear [it|anything]] ((turn up|raise|increase|bump up|crank up|crank|boost) <its_loudness>|(turn|bump|crank|bring) <its_loudness> up) [<bit>|[by] {step}]"
          - "([make] <called> [<bit>] louder|(volume up|louder) on <called>|<called> volume up|<called> is too quiet [turn it up]|i can't hear <called> (turn|bump) it up)"
          - "((increase|raise|turn up) [the] volume [by] {step} on <called>|volume up [on] <called> [by] {step})"
      - fixed: {volume_step: down}
        slots: *player
        sentences:
          - "[(it's|that's) too loud] ((turn down|lower|decrease|reduce|bring down|quiet down) <its_loudness>|(turn|bring|take) <its_loudness> down) [<bit>|[by] {step}]"
          - "([make] <called> [<bit>] (quieter|softer)|(volume down|quieter) on <called>|<called> volume down|<called> is [way] too loud [turn it down])"
          - "((decrease|lower|turn down) [the] volume [by] {step} on <called>|volume down [on] <called> [by] {step})"
  HassMediaSearchAndPlay:
    slots:
      search_query: {type: text, dictated: false, ask: "What shall I play?"}
      media_class: media_class
      area: area
    variants:
      - fixed: {context_area: true}
        sentences:
          - "(play|play me|start playing|queue up|stream|i want to (hear|listen to)|let's (hear|listen to)) [some] {search_query} [in the {area}]"
          - "(put on|throw on) some {search_query} [in the {area}|on the {area} speaker]"
        examples:
          - play some [jazz](search_query)
          - play [Nina Simone](search_query) in the [kitchen](area)
          - put on some [classical music](search_query)
          - play [Here Comes the Sun](search_query)
          - play the [album](media_class) [Rumours](search_query)
          - play the [playlist](media_class) [Sunday Morning](search_query)
          - play the [podcast](media_class) [Radiolab](search_query)
          - play the [movie](media_class) [Paddington](search_query)
      - slots: *player
        sentences:
          - "(play|put on some|throw on some|start playing|queue up|stream|i want to (hear|listen to|watch)) [some] {search_query} (on|through) <called>"
          - "(put|stick|throw) [some] {search_query} on <called>"
        examples:
          - play [Blue Train](search_query) on the [speaker](name)
          - put [Abbey Road](search_query) on the [speaker](name)
          - put the [news](search_query) on the [radio](name)
          - stick some [Motown](search_query) on the [speaker](name)
          - play [The Crown](search_query) on the [TV](name)
          - play the [album](media_class) [Blue](search_query) on the [speaker](name)
          - play [Purple Rain](search_query) on the [speaker](name)

  HassShoppingListAddItem:
    slots:
      item: {type: text, dictated: false, ask: "What shall I add?"}
    sentences:
      - "<jot> [some|a|more] {item} (to|on|onto) <shopping>"
      - "(we're (out of|low on|running out of|almost out of)|we need [more|some]|we ran out of) {item} (add|put) (it|that|them|some) (to|on) <shopping>"
      - "((we|i) need to (buy|get|pick up) [some|more] {item}|remind me to (buy|pick up) {item}|(we need|<want>) {item} on <shopping>)"
      - "((shopping|grocery) list add {item}|add to <shopping> {item}|{item} (goes|needs to go) on <shopping>)"
    examples:
      - add [olive oil](item) to the shopping list
      - put [dish soap](item) on the grocery list
      - add [bananas](item) to my list
      - we're out of [flour](item)
  HassShoppingListCompleteItem:
    slots:
      item: {type: text, dictated: false, ask: "Which item?"}
    sentences:
      - "((<tick>|take) [the] {item} off [of|on]|<tick> off [the] {item} (on|from)|(remove|delete) [the] {item} from) <shopping>"
      - "mark [the] {item} as (bought|done|purchased|complete) on <shopping>"
      - "(i|we) [already|just] (got|bought|picked up) [the] {item} [so] <tick> (it|that|them) off [<shopping>]"
    examples: ["cross [butter](item) off the shopping list", "check off [tin foil](item) on my grocery list", "check [rice](item) off the list"]
  HassListAddItem:
    slots: &todo
      item: {type: text, dictated: false, ask: "Which item?"}
      name: {type: name, ask: "Which list?", only: {domain: todo}}
    sentences:
      - "<jot> {item} (to|on|onto|in) <todo>"
      - "((add to|put on|new item (on|for)) <my> {name} list {item}|{item} (goes|needs to go) on <todo>)"
    examples:
      - add [wash the car](item) to the [to do](name) list
      - put [call the plumber](item) on my [tasks](name) list
      - add [sweep the porch](item) to [housework](name)
      - add [clean the bathroom](item) to my [weekend](name) list
      - put [change the sheets](item) on the [jobs](name) list
      - add [vacuum the stairs](item) to the [tasks](name) list
      - add [ironing](item) to the [jobs](name) list
      - add [empty the kitchen bin](item) to my [to do](name) list
      - put [take out the recycling](item) on the [housework](name) list
      - add [fix the hallway light](item) to [tasks](name)
      - put [cut the grass](item) on my [jobs](name)
      - add [lock the shed](item) to the [jobs](name) list
      - put [water the plants](item) on the [tasks](name) list
      - stick [book the dentist](item) on [to do](name)
      - add [replace the fan filter](item) to my [repairs](name) list
  HassListCompleteItem:
    slots: *todo
    sentences:
      - "(<tick> {item} off [of|on]|<tick> off {item} (on|from|in)|complete {item} (on|in)) <todo>"
      - "(mark {item} [as] (done|complete|completed|finished)|{item} is done [<tick> it off]) (on|in) <todo>"
    examples: ["tick off [pay the rent](item) on my [tasks](name) list", "mark [fold the towels](item) as done on the [jobs](name) list"]
  HassListRemoveItem:
    slots: *todo
    sentences: ["((remove|delete|drop|erase|get rid of) {item} from|take {item} off [of]) <todo>"]
    examples: ["remove [paint the fence](item) from the [jobs](name) list", "take [dusting](item) off my [tasks](name) list"]

  HassVacuumStart:
    slots: &robot
      name: {type: name, only: {domain: vacuum}}
    sentences:
      - "[the floor[s] (is|are) (dirty|a mess)] (start|start|run|start up|fire up|send out|turn on|kick off) <robot> [<now>]"
      - "((get|set) <robot> (going|cleaning|vacuuming|hoovering|started|to work)|(have|let|tell|ask) <robot> [to] (clean|start cleaning|start vacuuming|vacuum|hoover|do the (vacuuming|hoovering|floors)|do its thing|run) [the (floor[s]|house)])"
      - "(start vacuuming|vacuum the (house|floor[s])|send <robot> out [to clean])"
  HassVacuumReturnToBase:
    slots: *robot
    sentences:
      - "(send|return|get|put|bring|call) <robot> (home|back|back home|[back] (to|on) (its|the) (dock|base|charger|charging station)|[back] to (base|charge))"
      - "((dock|park|recall) <robot>|(tell|have|make) <robot> [to] (go home|dock|go charge|(go back|return) to (its|the) (dock|base|charger))|<called> go home)"
  HassVacuumCleanArea:
    fixed: {context_area: true}
    slots:
      name: {type: name, only: {domain: vacuum}}
      area: area
    sentences:
      - "(vacuum|hoover|clean) (<my> {area} [floor]|<nearby>) [with <called>]"
      - "((have|get|tell|ask|send) <robot> [to] (clean|vacuum|do)|(run|start) <robot> in|send <robot> (to|into)) <my> {area}"

  HassLawnMowerStartMowing:
    slots: &mower
      name: {type: name, only: {domain: lawn_mower}}
    sentences:
      - "((start|send out|run) <mower> [mowing]|(have|get|tell|ask|let|send) <mower> [out] [to] (mow|start mowing|cut) [the (lawn|grass)]|get <mower> (going|mowing))"
      - "((mow|cut) the (lawn|grass)|start mowing [the lawn])"
  HassLawnMowerDock:
    slots: *mower
    sentences:
      - "((send|bring|call) <mower> (home|back|back home|[back] to (its|the) (dock|base|charger))|(dock|park) <mower>|tell <mower> to (go home|stop mowing|come back))"

  HassGetCurrentTime:
    sentences: ["(what time is it [now|right now]|(do you have|have you got|got|tell me|give me|what's) the time|(do you know|tell me) what time it is|time check|how late is it)"]
  HassGetCurrentDate:
    sentences: ["(what (day|date) is (it [today]|today)|(what's|tell me|give me) (the date [today]|today's date)|(do you know|remind me) what (day|date) it is|what day of the (week|month) is it)"]
  HassGetWeather:
    sentences: ["((what's|how's) (the weather [like|looking|doing] [today|outside|right now]|it like outside)|is it (raining|sunny|snowing|cold|warm|nice) (out|outside)|how (cold|warm|hot) is it outside|what's the (temperature outside|forecast [for today])|weather (report|forecast))"]

out_of_scope:
  # Changes and modes that Home Assistant has no intent for
  - make the lights a bit brighter
  - dim the kitchen lights a little
  - brighten up the bedroom
  - turn the lamp down a bit
  - turn the lights up
  - make it warmer in here
  - make it a little cooler upstairs
  - turn the heating up
  - turn the heating down a bit
  - turn the thermostat down a couple of degrees
  - speed the fan up
  - slow the fan down a little
  - open the blinds a little more
  - make the lights flash
  - change the channel
  - switch the tv to hdmi two
  - rewind thirty seconds
  - fast forward a bit
  - shuffle the playlist
  - what song is this
  - restart the timer
  - reset the egg timer
  - start the timer over
  - uncheck milk on the shopping list
  - set an alarm for seven
  - wake me up at six thirty
  - what's on my shopping list
  - clear the shopping list
  - empty the vacuum
  - arm the alarm
  - show me the front door camera
  # Broader than one kind of device
  - turn everything off
  - turn off everything in the kitchen
  - switch everything on downstairs
  - shut the whole house down
  - unlock everything
  - unlock all the doors
  - open everything
  # Later, or on a condition
  - turn off the lights in ten minutes
  - turn the fan on for an hour
  - switch the tv off in half an hour
  - in five minutes turn on the bedroom lights
  - lock the front door at midnight
  - open the curtains at sunrise
  - close the blinds when it gets dark
  - turn on the porch light when i get home
  - set the heat to twenty tomorrow morning
  - start the vacuum after we leave
  # Talk about the home
  - who left the lights on
  - why is the fan so loud
  - who unlocked the back door
  - when did the garage door open
  - i already locked the front door
  - i turned off the lights before we left
  - she opened the windows this morning
  - he never closes the curtains
  - leave the lights as they are
  - keep the door locked
  - the kitchen light keeps flickering
  - the blinds need dusting
  - we should get a new lamp for the office
  - there is someone at the front door
  - my keys are in the living room
  - i'm going upstairs
  - dinner is in the dining room
  - there's nothing good on tv
  - i cleaned the bathroom yesterday
  - go and clean your room
  - the kids are playing in the garage
  - let's play a game
  - it took me twenty minutes to get home
  - i'll be there in five minutes
  - it was thirty degrees at the beach
  - my battery is at ten percent
  - i like the blue one
  - what time does the shop close
  - what time is the game
  - how long do i boil an egg
  - what temperature do i bake bread at
  - open a bank account
  - close your eyes
  - turn left at the lights
