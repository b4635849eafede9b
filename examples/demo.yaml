# The bundled demo: lights, heating, timers, weather, music, a shopping list, messages and a calendar.
# It trains the `tiny` model, which knows little English of its own, so it has far more wordings than `base` needs.
# The sentences are model-written.
language: en
wake_words: [pebble]

lists:
  room: [kitchen, bedroom, bathroom, {living room: [lounge]}, {office: [study]}, {hallway: [hall]}, garage]
  level_names:
    - {value: 100, synonyms: [full, max, maximum], spoken: false}

rules:
  # Openers
  want: "(i want|i need|i'd like|i would like|we need|we want|we'd like|i'd love)"
  want_to: "(i want to|i need to|i'd like to|i would like to|i wanna|we need to|let's|can i|can we|i have to|help me)"
  may_have: "(can i have|can i get|could i have|could i get|can we have|can we get|could we have|may i have|let's have|give me|gimme)"
  go: "(go ahead and|just|now|let's|time to|it's time to|you can|i need you to|i want you to|i'd like you to|be a dear and|do me a favour and|quickly)"
  mind: "(would you mind|do you mind|how about|what about|any chance of)"
  wonder: "(tell me|let me know|do you know|i wonder|i'd like to know|i want to know|i need to know|any idea|find out|check|i was wondering)"
  the: "(the|the|the|my|our)"

  # Rooms and lights
  in_room: "(in the|in the|in the|in my|in our|for the|in|inside the|over in the|out in the|down in the|up in the) {room}"
  light: "(lights|lights|lights|light|light|lamp|lamps|lighting|ceiling light|main light|overhead lights|bulbs)"
  room_light: "([<the>] {room} <light>|<the> {room} <light>|[the] <light> <in_room>|the <light> <in_room>|all [of] the ({room} lights|lights <in_room>))"
  all_lights: "(the lights|the lights|the light|lights|my lights|the lamps|the lighting|all [of] [the|my] lights|all the lamps|every [single] light|the house lights)"
  everywhere: "(everywhere|in the [whole|entire] house|in every room|in all [the] rooms|all over the house|throughout the house|around the house|at home)"
  any_light: "(<room_light>|<room_light>|<room_light>|<all_lights>)"
  turn: "(turn|turn|turn|switch|switch|put|flip|flick|click|power)"
  now: "(now|right now|again|for me|right away|straight away|for us|a sec|real quick)"
  dark: "(dark|dark|too dark|so dark|really dark|a bit dark|pretty dark|kind of dark|getting dark|pitch black|pitch dark|gloomy|very dark)"
  leaving: "(i'm leaving|we're leaving|i'm going to bed|i'm off to bed|we're heading out|i'm going out|bedtime|goodnight|time for bed|time to sleep|i'm done here)"
  dim: "(set|set|set|dim|dim|brighten|turn|put|change|adjust|bring|lower|raise|drop|fade|reduce|increase|take|bump|dial|knock|crank|soften|decrease)"
  brightness: "(brightness|brightness|brightness|brightness level|light level|dimmer|light intensity|lighting level|light brightness)"
  to: "(to|to|to|to|at|down to|up to|to about|to around|to exactly|back to)"

  # Heating
  heating: "(thermostat|thermostat|temperature|temperature|temperature|temp|heating|heating|heat|heater|radiator|air conditioning|ac|air con|central heating|climate control|room temperature|target temperature)"
  adjust: "(set|set|set|turn|turn|put|change|adjust|bring|lower|raise|drop|reduce|increase|bump|crank|dial|knock|switch|move|nudge|push|boost|reset)"
  feeling: "((it's|it is|i'm|i feel|we're|it's getting) [a bit|too|so|really|a little] (cold|chilly|hot|warm)|it's (freezing|boiling|stuffy|roasting)|i'm (freezing|boiling|sweating|shivering))"
  home: "(the house|the whole house|the place|the flat|the apartment|the room|it)"

  # Timers and alarms
  timer: "(timer|timer|timer|timer|countdown|countdown timer|kitchen timer|egg timer|cooking timer)"
  begin: "(set|set|set|start|start|start|begin|create|make|run|put on|set up|add|do|kick off|start up|launch)"
  dish: "(pasta|eggs|rice|pizza|tea|oven|laundry|cake|chicken|potatoes|cookies|bread|roast|noodles|washing|workout|break|homework)"
  the_timer: "(the|the|my|my|that|this|the current|the running|our|the <dish>) (timer|timer|timer|timer|countdown)"
  cancel: "(cancel|cancel|cancel|stop|stop|delete|remove|clear|kill|end|scrap|abort|dismiss|ditch|drop|discard|disable|quit|nix|axe|terminate|erase|halt)"
  alarm: "(alarm|alarm|alarm|alarm|wake up alarm|alarm clock|wake up call|morning alarm)"
  at_time: "(at {time}|at {time}|{time}|{time}|on {time}|by {time}|[at] around {time})"
  for_time: "(for {time}|for {time}|for {time}|at {time}|{time}|to {time})"
  wake: "(wake me|wake me up|wake me up|wake me up|get me up|wake us [up]|get me out of bed|rouse me|wake everyone up)"
  early: "(i have a flight|i've got an early start|i have work|i've got a train to catch|i'm going to bed|i'm taking a nap|i have an exam|big day ahead|i'm off to sleep)"

  # Weather
  weather: "(weather|weather|weather|forecast|weather forecast|weather report|outlook)"
  in_place: "(in|in|in|in|for|over in|around|at|near|up in|down in|out in) {place}"
  on_day: "({when}|{when}|{when}|{when}|for {when}|on {when}|over {when}|during {when})"
  where_when: "(<in_place>|<in_place>|<on_day>|<on_day>|<in_place> <on_day>|<in_place> <on_day>|<on_day> <in_place>|outside [<on_day>]|(here|out there|out) [<on_day>])"
  sky: "(sunny|cloudy|rainy|windy|foggy|stormy|snowy|icy|humid|dry|wet|clear|overcast|frosty|nice|fine|hot|cold|warm|chilly|freezing|mild|muggy|breezy)"
  fall: "(rain|rain|rain|snow|snow|hail|drizzle|freeze|storm|pour|thunder|clear up|warm up|cool down|stay dry)"
  falling: "(rain|rain|snow|showers|storms|thunderstorms|a storm|frost|fog|sun|sunshine|wind|hail|ice|a heatwave|bad weather|good weather)"
  gear: "(an umbrella|an umbrella|my umbrella|a coat|a jacket|a raincoat|a brolly|sunscreen|sunglasses|a sweater|a jumper|gloves|a scarf|boots|shorts|warm clothes)"
  going_to: "(going to|going to|gonna|supposed to|likely to|meant to|expected to|about to)"

  # Music
  play: "(play|play|play|play|play me|play us|put on|put on|start playing|stream|queue up|cue up|throw on|stick on|spin|blast|shuffle|pop on|crank out)"
  music: "(music|music|some music|some music|some tunes|a song|some songs|a tune|my music|the music|a bit of music|a little music|some background music)"
  wanted: "({query}|{query}|{query}|some {query}|some {query}|the {query}|my {query}|a (bit of|little) {query})"
  playing: "(the music|the music|the music|music|the song|this song|that song|this music|that music|my music|the track|this track|the playback|playback|the tunes|the playlist|the album|the audio|the stereo|the radio|the player)"
  stop: "(stop|stop|stop|pause|pause|end|kill|cut|halt|quit|cancel|silence|cease|hold)"

  # The shopping list
  list: "((the|my|our) (shopping list|shopping list|list|list|grocery list|groceries list|supermarket list)|shopping list|grocery list|list|the (groceries|shopping))"
  stuff: "({item}|{item}|{item}|{item}|some {item}|some {item}|(a|an) {item}|[some] more {item}|the {item})"
  add: "(add|add|add|put|put|stick|pop|throw|write|include|chuck|toss|place|jot|note|append|enter|tack|save)"
  shop: "(store|shop|shops|supermarket|grocery store|market)"
  buy: "(buy|buy|get|pick up|grab|restock|stock up on)"

  # Messages
  a_text: "(a message|a message|a message|a text|a text|a text message|an sms|a quick (message|text|note)|a note|a whatsapp)"
  text: "(text|text|text|message|message|sms|whatsapp|ping|dm|msg)"
  saying: "(saying|saying|saying|that|that|that says|to say|and say|saying that|which says|and tell (him|her|them) [that]|telling (him|her|them) [that]|to let (him|her|them) know [that]|and let (him|her|them) know [that]|with the (message|words))"
  send: "(send|send|send|send|shoot|drop|write|fire off|leave)"

  # The calendar
  calendar: "((my|my|the|our) (calendar|calendar|calendar|diary|schedule|agenda|planner)|calendar)"
  a_title: "({title}|{title}|{title}|a {title}|a {title}|an {title}|my {title}|the {title})"
  my_title: "(my {title}|my {title}|the {title}|the {title}|our {title}|{title}|that {title})"
  an_event: "(an event|an event|a new event|a calendar event|a calendar entry|an entry|a new calendar event)"
  schedule: "(schedule|schedule|schedule|book|add|create|set up|arrange|plan|pencil in|put in|put down|book in|slot in|organise|make|log|enter)"
  until: "(to|to|until|till|through|through to|ending at)"
  at_start: "((at|at|on|for|for) {start}|{start}|(at|for|on) {start}|{start}|from {start} <until> {end}|[at|on|for] {start} <until> {end}|between {start} and {end}|starting [at] {start} [and ending at {end}])"
  move: "(move|move|move|move|reschedule|reschedule|reschedule|push|shift|change|postpone|bump|switch|rearrange|rebook|delay|slide|defer)"
  to_start: "(to {start}|to {start}|to {start}|to {start}|(for|until|till) {start}|over to {start}|to {start} <until> {end}|to start at {start} [and (end|finish) at {end}]|to between {start} and {end})"

intents:
  lights_on:
    slots:
      room: room
    sentences:
      - "<turn> on <room_light>"
      - "<turn> <room_light> on"
      - "(turn|switch) on <any_light> [<now>]"
      - "(turn|switch|put) <any_light> [back] on [<now>]"
      - "<turn> (on <all_lights>|<all_lights> on) [<everywhere>]"
      - "<turn> [the] <light> [back] on <in_room>"
      - "<go> <turn> (on <any_light>|<any_light> on)"
      - "[the] {room} <light> [back] on"
      - "[all] [the] <light> on [<in_room>|<everywhere>]"
      - "(<light> {room} on|{room} on <light>|<light> on {room}|on <light> {room})"
      - "<in_room> (<turn> on the <light>|<turn> the <light> on|<light> on)"
      - "(turn|switch) (on the {room}|the {room} on)"
      - "(activate|enable|power up|fire up|start|start up|light|light up|pop on|stick on|throw on) <any_light>"
      - "(pop|stick|throw|get|bring|whack|snap) <any_light> on"
      - "(light up|illuminate|light) (<the> {room}|the {room}|the [whole] (house|place))"
      - "light (the {room}|the house|the place) up"
      - "<want> (<any_light> [turned|switched] on|the <light> on <in_room>)"
      - "<may_have> (<any_light> on|the <light> on <in_room>)"
      - "(<want>|<may_have>|i could use|we could use|i could do with) [some|a bit of|a little] light [<in_room>|in here]"
      - "(get|shed|put|let's get|throw) some light[s] [on] <in_room>"
      - "<want_to> (turn|switch|put|get|have) <any_light> on"
      - "<mind> (turning|switching|putting|flicking) (on <any_light>|<any_light> on)"
      - "(it's|it is) <dark> (<in_room>|<in_room>|in here)"
      - "<the> {room} is <dark> [(turn|switch|put) (on the <light>|the <light> on)]"
      - "(it's|it is) <dark> [in here] [so] (<turn> on <any_light>|<turn> <any_light> on|lights on)"
      - "(it's|it is) <dark> <in_room> (<turn> on the <light>|<turn> the <light> on|lights on)"
      - "i (can't|can barely|can hardly) see [a thing|anything] <in_room> [(turn|put) the <light> on]"
      - "(i'm home|we're back|i just got in|good morning|i'm awake|i want to read) (<turn> on <any_light>|<any_light> on)"
      - "i'm (going|heading|walking|coming) (to|into) the {room} [so] (<turn> on the <light>|<turn> the <light> on|lights on)"
      - "(make sure|see that|ensure) <any_light> (is|are) [turned|switched] on"
      - "<any_light> (should be|should come|can go|can come|need to be|needs to go) on"
      - "(set|change|toggle) <any_light> to on"
      - "[the] {room} (needs|could use|could do with) (some light|light|the lights on|lighting up)"
      - "(on with <any_light>|let there be light [<in_room>])"
    examples:
      - lights on
      - turn on the lights
      - turn the [kitchen](room) light on
      - switch on the lamp in the [lounge](room)
      - "[garage](room) lights on"
      - let there be light
      - give me some light in the [study](room)
      - it's too dark to read in the [living room](room)
      - I'm stumbling around in the dark in the [hall](room)
      - I'd like the [bathroom](room) lit
      - get the [bedroom](room) lit up
      - bring up the lights in the [office](room)
      - some light in the [hallway](room) would be nice
      - it would be great if the [kitchen](room) lights were on
      - I need to see in the [garage](room), put the light on
      - every light in the house on
      - who turned the lights out, put the [lounge](room) lights back on
      - get the lights going in the [bedroom](room)
      - we're sitting in the dark here
      - wake up the [office](room) lights
    follow_ups:
      - "and [in] [the] {room} [too|as well]"
      - "[in] the {room} [lights|one|ones] (too|as well|also)"
      - "(also|now|plus|then|what about|how about) [in] the {room}"
      - "[do] [the] same (in|for|with) the {room}"

  lights_off:
    slots:
      room: room
    sentences:
      - "(<turn>|shut) off <room_light>"
      - "(<turn>|shut) <room_light> off"
      - "(turn|switch) off <any_light> [<now>]"
      - "(turn|switch|shut) <any_light> [back] off [<now>]"
      - "(<turn>|shut) (off <all_lights>|<all_lights> off) [<everywhere>]"
      - "(<turn>|shut) [the] <light> (off|off|out) <in_room>"
      - "<go> (<turn>|shut) (off <any_light>|<any_light> off)"
      - "[the] {room} <light> (off|off|out)"
      - "[all] [the] <light> (off|off|out) [<in_room>|<everywhere>]"
      - "(<light> {room} off|{room} off <light>|<light> off {room}|off <light> {room})"
      - "<in_room> (<turn> off the <light>|<turn> the <light> off|<light> off|kill the <light>)"
      - "(turn|switch|shut) (off the {room}|the {room} off)"
      - "(kill|kill|cut|cut|douse|extinguish|deactivate|disable|power down|shut down|shut|lose|stop) <any_light>"
      - "(turn|put) (out <any_light>|<any_light> out)"
      - "(darken|black out) (<the> {room}|the [whole] (house|place))"
      - "(make|<want>) (the {room}|the house) [completely|totally] dark"
      - "(make it|<want> it) [completely|totally] dark <in_room>"
      - "<want> (<any_light> [turned|switched] (off|off|out)|the <light> off <in_room>)"
      - "<may_have> (<any_light> (off|off|out)|the <light> off <in_room>)"
      - "<want_to> (turn|switch|shut|get|have) <any_light> off"
      - "<mind> ((turning|switching|shutting|flicking) (off <any_light>|<any_light> off)|killing <any_light>)"
      - "<leaving> [so] (<turn> off <any_light>|<turn> <any_light> off|<any_light> (off|out)|kill <any_light>)"
      - "(i'm|we're) (done|finished) (in|with) the {room} [so] (<turn> off the <light>|<turn> the <light> off|lights (off|out)|kill the <light>)"
      - "(nobody's|no one is|there's nobody|nobody is) in the {room} [so] (<turn> off the <light>|<turn> the <light> off|lights off)"
      - "(i|someone|we|the kids) left <room_light> on (turn|switch|shut) (it|them) off"
      - "i forgot to (turn|switch) (off <room_light>|<room_light> off)"
      - "(make sure|see that|ensure) <any_light> (is|are) [turned|switched] (off|out)"
      - "<any_light> (should be|should go|can go|can be turned|need to be|needs to go) off"
      - "(set|change|toggle) <any_light> to off"
      - "(no more|enough|that's enough) light[s] <in_room>"
      - "(i|we) don't need <room_light> [on] (anymore|any more|now)"
      - "(i'm|we're) (done|finished) with <room_light>"
      - "(off|out) with <any_light>"
      - "cut [the] power to <any_light>"
    examples:
      - lights off
      - lights out
      - turn off the lights
      - turn the [kitchen](room) light off
      - switch off the lamp in the [lounge](room)
      - "[garage](room) lights off"
      - kill the lights in the [study](room)
      - I want darkness in the [bedroom](room)
      - plunge the [living room](room) into darkness
      - go dark in the [office](room)
      - the [bathroom](room) light is still on, shut it off
      - save some power and switch the [hall](room) light off
      - I'm trying to sleep, get the [bedroom](room) light off
      - it would be great if the [hallway](room) lights were off
      - every light in the house off
      - the film is starting so cut the [lounge](room) lights
      - get rid of the light in the [garage](room)
      - the [kitchen](room) is empty, lights off
      - all lights out for the night
      - close the lights in the [office](room)
    follow_ups:
      - "and [in] [the] {room} [too|as well]"
      - "[in] the {room} [lights|one|ones] (too|as well|also)"
      - "(also|now|plus|then|what about|how about) [in] the {room}"
      - "[do] [the] same (in|for|with) the {room}"

  set_brightness:
    slots:
      room: room
      level: {type: [percent, level_names], min: 0, max: 100, ask: "How bright?"}
    sentences:
      - "<dim> <room_light> <to> {level}"
      - "(set|dim|turn|put) <any_light> to {level} [brightness]"
      - "<dim> <all_lights> <to> {level} [<everywhere>]"
      - "<dim> [the] <light> <to> {level} <in_room>"
      - "<dim> [the] <brightness> <to> {level} [<in_room>]"
      - "<dim> [<the>] {room} <brightness> <to> {level}"
      - "<dim> the <brightness> (<in_room>|(of|on|for) <any_light>|of the {room}) <to> {level}"
      - "(dim|brighten|fade|darken|lighten) [down|up] [the] {room} <to> {level}"
      - "(set|put|make|turn|bring) the {room} [to|at] {level} (brightness|bright|light)"
      - "(turn|bring|dial|dim|fade) (down|up) (<any_light>|the <brightness>) to {level}"
      - "<go> <dim> <any_light> <to> {level}"
      - "[the] {room} (<light>|<brightness>) [to|at|on] {level}"
      - "(<light>|<brightness>) [to|at] {level} [<in_room>|{room}]"
      - "(<light>|<brightness>) (<in_room>|{room}) [to|at] {level}"
      - "{level} (<brightness>|<light>) [<in_room>|{room}]"
      - "{level} (on|for) <any_light>"
      - "<in_room> <dim> the (<light>|<brightness>) <to> {level}"
      - "(dim|brighten|fade) [it|things] [down|up] to {level} [<in_room>]"
      - "make <any_light> {level} [bright|brightness]"
      - "make (<any_light>|the {room}|it) (dimmer|brighter|darker|softer) [down|up] to {level}"
      - "(<want>|<may_have>) <any_light> (at|on|set to|dimmed to|down to|up to|turned down to) {level} [brightness]"
      - "(<want>|<may_have>) {level} (brightness|light|lighting) [<in_room>]"
      - "(<want>|<may_have>) the ({room} <brightness>|<brightness>) (at|set to|on) {level}"
      - "<want_to> (set|dim|lower|raise|have|get) <any_light> (to|at) {level}"
      - "<mind> (dimming|setting|lowering|turning|brightening|putting) <any_light> <to> {level}"
      - "(turn|switch|put) (on <any_light>|<any_light> on) (at|to) {level} [brightness]"
      - "(it's|it is) [way|a bit] too (bright|dim|dark|harsh) [in here] <dim> <any_light> <to> {level}"
      - "(it's|it is) [way|a bit] too (bright|dim|dark) <in_room> (dim it|brighten it|set the lights|bring the lights|dim the lights) <to> {level}"
      - "<room_light> (is|are) too (bright|dim|harsh|low) (<dim> (it|them) to|make it|try|go to) {level}"
      - "<any_light> (should be|need to be|needs to be|can go) (at|to|down to|up to) {level}"
      - "(keep|leave|run|have) <any_light> at {level}"
      - "(dim <any_light>|(set|change|adjust) the ([{room}] brightness|brightness <in_room>))"
    examples:
      - set the [kitchen](room) to [40 percent](level)
      - "[bedroom](room) to [ten percent](level)"
      - put the [lounge](room) at [75%](level)
      - "[office](room) [eighty percent](level)"
      - I want the [bathroom](room) at [30%](level)
      - bring the [living room](room) down to [25 percent](level)
      - take the [garage](room) up to [a hundred percent](level)
      - change the [hall](room) to [fifteen per cent](level)
      - brightness [50](level)
      - set the brightness to [seventy](level)
      - dim the [bedroom](room) lights to [20](level)
      - "[kitchen](room) lights to [sixty five](level)"
      - turn the [study](room) lamp up to [90](level)
      - lights at [thirty](level) in the [hallway](room)
      - dim the [lounge](room) to [half](level)
      - put the [office](room) lights on [half](level) brightness
      - "[full](level) brightness in the [garage](room)"
      - set the [bathroom](room) light to [maximum](level)
      - turn the lights up to [full](level)
      - "[kitchen](room) brightness to [max](level)"
      - mood lighting in the [living room](room), about [35 percent](level)
      - it's movie time, take the lights down to [5%](level)
      - dim the lights
      - change the brightness
    follow_ups:
      - "(make it|make that|try|go to|how about|what about|maybe|actually|let's try|down to|up to) {level} [instead]"
      - "and [in] [the] {room} [too|as well]"
      - "(and|now) the {room} (to|at) {level}"
      - "[do] [the] same (in|for|with) the {room}"

  set_temperature:
    slots:
      room: room
      temperature: {type: temperature, unit: C, min: 5, max: 35, ask: "What temperature?"}
    sentences:
      - "<adjust> [the] <heating> <to> {temperature}"
      - "(set|turn|put|change) <the> <heating> to {temperature} [<now>|<everywhere>]"
      - "<adjust> [<the>] {room} <heating> <to> {temperature}"
      - "<adjust> [the] <heating> (<in_room>|of the {room}) <to> {temperature}"
      - "<adjust> [the] <heating> <to> {temperature} <in_room>"
      - "(turn|bring|crank|bump|dial|put) (up|down) the [{room}] <heating> to {temperature}"
      - "(turn|bring|crank|bump) (up|down) the <heating> (<in_room> to {temperature}|to {temperature} <in_room>)"
      - "<go> <adjust> the [{room}] <heating> <to> {temperature}"
      - "(heat|warm|cool|chill) (<the> {room}|<the> {room}|<home>) [up|down] to {temperature}"
      - "(heat up|warm up|cool down|cool off) (<the> {room}|the {room}|the house) to {temperature}"
      - "(heat|warm|cool) [it|things] [up|down] to {temperature} [<in_room>|in here]"
      - "[the] {room} <heating> [to|at|on] {temperature}"
      - "<heating> [to|at|on|up to|down to] {temperature} [<in_room>|{room}]"
      - "<heating> (<in_room>|{room}) [to|at] {temperature}"
      - "{temperature} (on|for) the [{room}] <heating>"
      - "<in_room> <adjust> the <heating> <to> {temperature}"
      - "make it [a (cosy|cozy|nice|comfortable|cool|toasty)] {temperature} (<in_room>|<in_room>|in here|inside|in the house)"
      - "make (the {room}|it|the house) (warmer|cooler|colder|hotter) [down|up] to {temperature}"
      - "(<want>|<may_have>) the [{room}] <heating> (at|on|set to|set at|to be|up to|down to) {temperature}"
      - "<want> it [to be|at] {temperature} (<in_room>|in here|inside)"
      - "<want> (the {room}|the house) (heated|warmed|cooled) [up|down] to {temperature}"
      - "<want_to> (set|change|turn|lower|raise|have|get) the [{room}] <heating> (to|at) {temperature}"
      - "<mind> ((setting|turning|putting|lowering|raising) the [{room}] <heating>|(heating|warming|cooling) the {room}) <to> {temperature}"
      - "(turn|switch|put) (on the [{room}] <heating>|the [{room}] <heating> on) (at|to) {temperature}"
      - "<feeling> [in here] [so] <adjust> the [{room}] <heating> <to> {temperature}"
      - "<feeling> [<in_room>|in here] (make it|set it to|turn it (up|down) to|put it (on|at)|(warm|heat) it [up] to|cool it [down] to|bring it (up|down) to) {temperature}"
      - "<the> {room} is (too cold|too hot|freezing|boiling|chilly|too warm|stuffy) (make it|set it to|heat it to|cool it to|get it (up|down) to) {temperature}"
      - "(keep|hold|leave|maintain|run) the [{room}] <heating> at {temperature}"
      - "the [{room}] <heating> (should be|needs to be|can go to|should be set to) {temperature}"
      - "(set|put|get|keep|bring|change|turn) <the> ({room}|{room}|house) <to> {temperature}"
      - "(make the {room}|<want> the {room} (at|to be)|<may_have> the {room} at|the {room} should be) {temperature}"
      - "({room} [to|at] {temperature}|[<may_have>|<want>] {temperature} <in_room>)"
      - "(set|change|adjust) the ([{room}] (temperature|thermostat)|(temperature|thermostat|heating) <in_room>)"
    examples:
      - set the thermostat to [21](temperature)
      - heating to [nineteen](temperature)
      - turn the heat up to [twenty three](temperature)
      - put the [bedroom](room) radiator on [18](temperature)
      - warm the [bathroom](room) to [24](temperature)
      - cool the [office](room) down to [twenty](temperature)
      - temperature [22](temperature) in the [lounge](room)
      - drop the temp to [17.5](temperature)
      - set the ac to [70 degrees fahrenheit](temperature)
      - make it [twenty one degrees](temperature)
      - set it to [20 degrees](temperature)
      - "[kitchen](room) [19 degrees](temperature)"
      - "[22°C](temperature) in the [living room](room)"
      - I'd be happier with the [study](room) at [twenty and a half degrees](temperature)
      - aim for [16 celsius](temperature) in the [garage](room)
      - "[eighteen degrees](temperature) would be nice in the [hall](room)"
      - let's go for [23 degrees](temperature) on the thermostat
      - my feet are cold, get the heating up to [25](temperature)
      - change the temperature
      - adjust the thermostat
    follow_ups:
      - "(make it|make that|try|go to|how about|what about|maybe|actually|let's try|down to|up to) {temperature} [instead]"
      - "and [in] [the] {room} [too|as well]"
      - "(and|now) the {room} (to|at) {temperature}"
      - "[do] [the] same (in|for|with) the {room}"

  start_timer:
    slots:
      duration: {type: duration, ask: "For how long?"}
    sentences:
      - "<begin> (a|a|the|my|a new) <timer> for {duration}"
      - "(set|start) [a] timer [for] {duration}"
      - "<begin> (a|a|an) {duration} [long] <timer>"
      - "(set|start|make|give) me (a <timer> for {duration}|a {duration} <timer>)"
      - "<begin> (a|the) <timer> (to|at|of|on|with|lasting|for about|for exactly) {duration}"
      - "<go> (set|start) (a <timer> for {duration}|a {duration} <timer>)"
      - "[new] <timer> [for|for|on|to] {duration}"
      - "[a] {duration} <timer> [starting now|go]"
      - "[put|set] {duration} on the (timer|clock|countdown)"
      - "(put|stick|pop|turn|switch) (a|the) <timer> on for {duration}"
      - "(put|stick|pop) a {duration} <timer> on"
      - "(<want>|<may_have>) (a <timer> [set] for {duration}|a {duration} <timer>)"
      - "<want_to> (set|start|have|get) (a <timer> for {duration}|a {duration} <timer>)"
      - "<mind> (setting|starting) (a <timer> for {duration}|a {duration} <timer>)"
      - "get (a <timer> (going|running|started) for {duration}|a {duration} <timer> (going|running|started))"
      - "(count down|countdown|count|start counting down|count off|count back) [from|for] {duration} [for me]"
      - "time (me|this|us|it|the <dish>|my <dish>) for {duration}"
      - "(time|start timing|clock|measure out) {duration} [for me|from now]"
      - "<begin> (a <timer> for {duration}|a {duration} <timer>) for (the|my) <dish>"
      - "<begin> (a|the) (<dish> timer|<timer> for the <dish>) for {duration}"
      - "(<dish> timer [for] {duration}|{duration} [timer] for the <dish>)"
      - "(let me know|tell me|alert me|notify me|ping me|buzz me|beep|ring|shout|give me a shout) (when|once) {duration} (is up|are up|have passed|has passed|has gone by|is over)"
      - "(let me know|alert me|ping me|buzz me|beep|ding|chime|give me a (shout|nudge)|go off) (in|after) {duration}"
      - "(<begin> a <timer>|<want> a <timer>) (to go off|that goes off|to ring|that ends) (in|after) {duration}"
      - "the <dish> (needs|need|takes|take|has to cook for|will be done in) {duration} [so] ((set|start) (a|the) timer|time it)"
      - "(the <dish> (is|are) (in|on)|i just put the <dish> (in|on)|i'm (making|cooking) <dish>) [so] ((set|start) a timer for|timer for|time|give me) {duration}"
      - "give (me|it|us|the <dish>) {duration} (on the (timer|clock)|starting now|on a timer)"
      - "for {duration} (set|start|run) a <timer>"
      - "(<begin>|<want>|<may_have>) (a|a|a new|another) <timer> [for me|for the <dish>]"
    examples:
      - start a timer
      - set a timer
      - start the timer
      - timer [five minutes](duration)
      - set a [ten minute](duration) timer
      - "[45 second](duration) timer"
      - start a [two hour](duration) countdown
      - I need a [20-minute](duration) timer
      - give me a [half hour](duration) timer
      - set a [three and a half minute](duration) timer for the eggs
      - make a [90 min](duration) timer
      - a [one hour](duration) timer
      - timer for [half an hour](duration)
      - count down [an hour and a half](duration)
      - set the timer for [1 hour and 15 minutes](duration)
      - countdown of [two minutes thirty seconds](duration)
      - put [a quarter of an hour](duration) on the clock
      - time my plank for [sixty seconds](duration)
      - remind me in [12 minutes](duration)
      - tell me when it's been [eight minutes](duration)
      - start the clock for [25 mins](duration)
      - let the tea steep for [four minutes](duration) and beep when it's done
    follow_ups:
      - "(make it|make that|actually|change it to|change that to|let's do|better make it|how about) {duration} [instead]"
      - "and (another|one|another one|a second one) for {duration}"
      - "[for] {duration} instead"

  cancel_timer:
    sentences:
      - "<cancel> <the_timer>"
      - "(cancel|stop) (the|my) timer [<now>]"
      - "<cancel> (timer|countdown|timers)"
      - "<cancel> (all|all the|all my|all of my|the|my|any|every) timer[s]"
      - "<go> <cancel> <the_timer>"
      - "(turn|switch|shut) off <the_timer>"
      - "(turn|switch|shut|call|take) <the_timer> off"
      - "(get rid of|call off|do away with|shut down|throw out|wipe|clear out|deactivate|silence|reset|scratch) <the_timer>"
      - "(forget|forget about|never mind|never mind about|skip|lose) <the_timer>"
      - "[the] (timer|countdown) (off|cancel|stop|end|delete|clear)"
      - "<want_to> <cancel> <the_timer>"
      - "<want> <the_timer> (cancelled|canceled|stopped|off|turned off|gone|deleted|cleared)"
      - "<mind> (cancelling|canceling|stopping|clearing|deleting|turning off|killing) <the_timer>"
      - "(i|we) (don't|do not|won't) (need|want) <the_timer> [anymore|any more|now|after all]"
      - "((i|we) no longer need|[there's] no need for|no more) <the_timer>"
      - "(i'm|we're) (done|finished|through) with <the_timer>"
      - "<cancel> the (timer|countdown) (i|we|you|that i) [just] (set|started|made) [earlier]"
      - "<cancel> the (timer|countdown) (for|on) the <dish>"
      - "<cancel> (the|whatever|any) (timer|countdown) (that's|that is|is) (running|going|on|ticking)"
      - "<cancel> (the|my) (five|ten|two|20|15|thirty|45) minute timer"
      - "the <dish> (is|are) (done|ready|finished|out) [so] [you can] <cancel> the timer"
      - "(i changed my mind|i'm done|all done|we finished early|my mistake|that's enough) <cancel> <the_timer>"
      - "(stop|quit) (timing|counting down|counting|the clock) [now|me|that]"
      - "<the_timer> can (go|stop|be cancelled|be stopped) [now]"
      - "make <the_timer> (stop|go away|stop beeping)"
    examples:
      - cancel the timer
      - cancel my timer
      - stop the timer
      - timer off
      - kill the countdown
      - I set that timer by mistake, remove it
      - that timer is wrong, cancel it
      - enough with the timer
      - no more timer
      - end the timer early
      - put a stop to the countdown
      - shut that timer up
      - you can drop the timer now
      - the timer isn't needed anymore
      - abandon the countdown
      - undo that timer

  set_alarm:
    slots:
      time: {type: datetime, ask: "For what time?"}
    sentences:
      - "set (an|an|my|the|a new) <alarm> <for_time>"
      - "(set|set up|create|make|add|schedule|program|put|put in|book|start|arm) [an|an|my|the] <alarm> <for_time>"
      - "(set|make|give|get) me an <alarm> <for_time>"
      - "<go> set (an|my|the) <alarm> <for_time>"
      - "[new] <alarm> (<for_time>|on {time})"
      - "[a] {time} <alarm>"
      - "(set|create|make|add|<want>|<may_have>) (a|an) {time} <alarm>"
      - "(put|turn|switch|stick) ((an|the|my) alarm on|on (an|the|my) alarm) (for|at) {time}"
      - "(<want>|<may_have>) (an|an|my|the) <alarm> [set] <for_time>"
      - "<want_to> (set|have|get|make) an <alarm> <for_time>"
      - "<mind> (setting (an|my|the) <alarm> <for_time>|waking me [up] <at_time>)"
      - "<wake> <at_time>"
      - "(wake me|wake me up) <at_time> [sharp|on the dot|for work|for school|for the gym|for my flight]"
      - "(<go>|make sure you|be sure to|remember to|make sure to) <wake> <at_time>"
      - "[at] {time} (<wake>|set an alarm|sound the alarm)"
      - "for {time} (set|<want>) an <alarm>"
      - "(i need to|i have to|i've got to|i gotta|i must|i want to|i'd like to|we need to|i should) (wake up|get up|be up|be awake|be out of bed) <at_time>"
      - "(i need to|i have to|i've got to) (wake up|get up|be up|leave) <at_time> [so] (set (an|my|the) alarm|wake me)"
      - "(i want|i need|i'd like) to be (woken|woken up|awakened|awoken) <at_time>"
      - "(make sure|see that|ensure) (i'm up|i'm awake|i get up|i wake up|we're up|i'm out of bed) <at_time>"
      - "(set|<want>) (an|the|my) alarm to (go off|ring|sound|wake me [up]) <at_time>"
      - "(have|make|let) (the|my|an) alarm (go off|ring|sound|wake me) <at_time>"
      - "(sound|ring) (the|an|my) alarm <at_time>"
      - "(the|my) alarm (should|needs to|has to) (go off|ring) <at_time>"
      - "<early> [so] (<wake> <at_time>|set (an|my) alarm <for_time>)"
      - "(let me sleep|i want to sleep|i'm sleeping|let me nap|let me lie in) (until|till) {time} [then wake me]"
      - "(wake up|wakeup|wake) [time|call] (at|for) {time}"
      - "((set|create|make|add|<want>|<may_have>) (an|an|a new|my) alarm [for me]|wake me up)"
    examples:
      - set an alarm
      - alarm for [7](time)
      - wake me at [six](time)
      - set my alarm for [6:30](time)
      - alarm [seven fifteen](time)
      - wake me up at [half past five](time)
      - get me up at [quarter to eight tomorrow](time)
      - wake me [tomorrow at 6 am](time)
      - set an alarm for [tomorrow morning at 7:45](time)
      - wake me up [in twenty minutes](time)
      - set an alarm [in two hours](time)
      - alarm for [an hour from now](time)
      - I need to be up by [5 in the morning](time)
      - set the alarm for [8 o'clock on saturday](time)
      - I'd like a [6 a.m.](time) wake up call
      - alarm on [monday at nine](time)
      - make an alarm for [noon](time)
      - ring at [ten thirty tonight](time)
      - buzz me awake at [4:50 am](time)
      - drag me out of bed at [eight thirty](time)
      - I'm having a nap, wake me [in half an hour](time)
      - up at [5:15](time), set the alarm
    follow_ups:
      - "(make it|make that|actually|change it to|change that to|better make it|how about|let's say) {time} [instead]"
      - "and (another|one|another one|a second one) (for|at) {time}"
      - "(and|also) (at|for) {time} [too|as well]"
      - "[at|for] {time} instead"

  get_weather:
    slots:
      place: text
      when: period
    sentences:
      - "(what's|what is|how's|how is) the <weather> [like] [<where_when>]"
      - "(what's|what is) the weather [like] <where_when>"
      - "(what's|what is|how's|how is) the <weather> (going to be [like]|gonna be [like]|looking [like]|doing|shaping up) <where_when>"
      - "(what|how) will the weather (be|be like|do|look like) <where_when>"
      - "(what|how) does the <weather> (look like|look|say) [<where_when>]"
      - "(tell me|give me|get me|show me|check|get|read me|look up|pull up|find|bring up|<want>|<may_have>) the <weather> [<where_when>]"
      - "(<want>|<may_have>) a (weather (update|report|check)|forecast) [<where_when>]"
      - "<wonder> (what|how) the weather (is|will be|is going to be) [like] <where_when>"
      - "(<want_to> (know|check|hear|see)|tell me about) the <weather> [<where_when>]"
      - "<weather> <where_when>"
      - "(<weather> {place} [{when}]|{place} <weather> [<on_day>]|{when} <weather> [<in_place>])"
      - "(what's|how's|give me|check) the ({place} <weather> [<on_day>]|(local|current|latest) <weather>)"
      - "(<in_place>|<on_day>) (what's the <weather> [like]|will it <fall>|is it <going_to> be <sky>)"
      - "(will it|is it <going_to>|do you think it will|might it|could it) <fall> [<where_when>]"
      - "(will it be|is it <going_to> be|will it get|will it stay) <sky> <where_when>"
      - "is it (raining|snowing|pouring|drizzling|hailing|still raining|sunny|cloudy|windy|foggy) [<where_when>|right now]"
      - "is it <sky> (outside|out|out there|in {place}|in {place}) [{when}|right now|at the moment]"
      - "<wonder> (if|whether) (it will|it's going to|it'll) (<fall>|be <sky>) <where_when>"
      - "(is there|will there be|are we getting|are we expecting|should i expect|can we expect|are we due|will we get|are we in for) [any] <falling> <where_when>"
      - "(any|what's the|is there a|is there any|what are the) (chance|chances|risk|odds|likelihood) of <falling> [<where_when>]"
      - "(any <falling>|is [there] <falling> (expected|forecast|coming|on the way|in the forecast)) <where_when>"
      - "how (hot|cold|warm|chilly|windy|humid|wet|sunny) (will it be|will it get|is it going to (be|get)) <where_when>"
      - "how (hot|cold|warm|chilly|windy|humid) is it (outside|out|out there|in {place}|in {place}|{when}) [right now]"
      - "(what's|what is|tell me|check) the (temperature|temp) (outside [{when}]|in {place} [{when}]|{when}|going to be <on_day>)"
      - "(what temperature|how many degrees) (is it|will it be) (outside|in {place} [{when}]|<on_day>)"
      - "(what's|what is|what will be) the (high|low|high temperature|humidity|wind speed|wind like) <where_when>"
      - "(do i need|will i need|should i (take|bring|pack|wear|grab)|do we need|am i going to need|do i need to (take|bring|wear)) <gear> [<where_when>]"
      - "(what's it|what is it|what will it be|what's it going to be) like (outside|out|out there|outside <on_day>|outside in {place})"
      - "(how's it|how is it|how are things) looking (outside|out there|weather wise) [<on_day>|<in_place>]"
      - "(what are|how are) the [weather] conditions [like] <where_when>"
      - "(what kind of|what sort of|what) weather (can i expect|are we getting|will we have|is expected|are they having|is coming) [<where_when>]"
      - "(i'm|we're) (going|flying|driving|heading|travelling|off) to {place} [{when}] (what's the weather [like] [there]|will it <fall>|how's the weather|do i need <gear>)"
      - "(is it|will it be) (good|nice|decent|beach|picnic|barbecue|shorts) weather <where_when>"
      - "(will|is) the (weather (be|going to be) (good|nice|bad|okay|decent)|sun (be out|come out|shine)) <where_when>"
      - "how much (rain|snow) (will we get|is expected|will fall|are we getting) <where_when>"
    examples:
      - weather
      - what's the weather
      - what's the forecast
      - what's the weather like right now
      - what's the weather in [Oslo](place) [today](when)
      - will it rain [tomorrow](when)
      - forecast for [this weekend](when) in [San Francisco](place)
      - how's [the weekend](when) looking weather wise
      - what's [tomorrow's](when) forecast
      - give me [today's](when) weather for [Cape Town](place)
      - is it snowing in the [Alps](place)
      - weather in the [Lake District](place) on [saturday](when)
      - do I need a coat [tonight](when)
      - how hot will [Madrid](place) be [next week](when)
      - is [Chicago](place) going to be windy on [friday](when)
      - will [sunday](when) be dry in [Edinburgh](place)
      - is [tomorrow](when) going to be a nice day
      - "[new york](place) weather [this afternoon](when)"
      - any rain [tomorrow morning](when) around [Leeds](place)
      - will I get wet if I walk to work [this morning](when)
      - can I hang the washing out [today](when) or will it rain
      - what should I wear for the weather in [Tokyo](place) [this evening](when)
      - what's the outside temperature
      - how cold does it get in [Denver](place) [the day after tomorrow](when)
      - is it warm enough for the beach in [Sydney](place) [this week](when)
      - what's it like in [Rio de Janeiro](place) at the moment
    follow_ups:
      - "(and|what about|how about|and what about|and how about) <on_day>"
      - "(and|what about|how about|and what about|and how about) [in|for|over in] {place}"
      - "(and|what about|how about) [in] {place} {when}"
      - "(same|same thing|the same|now|check) (<in_place>|for {when})"
      - "(<in_place>|<on_day>) (instead|then)"

  play_music:
    slots:
      query: text
    sentences:
      - "play {query}"
      - "play <wanted> [for me|for us|now|next|on shuffle|on repeat|on the speaker[s]|on spotify]"
      - "<play> <wanted>"
      - "<play> <music> [for me|for us|now]"
      - "<go> (play|put on) (<wanted>|<music>)"
      - "(put|stick|throw|pop) (some {query}|some {query}|<music>|{query}) on"
      - "(turn|switch) (on (some {query}|the music|some music|music|the tunes)|(the music|some music) [back] on)"
      - "(start|start up|fire up|kick off|crank up|bring on|cue) (<music>|some {query})"
      - "get (some {query}|some music|the music|some tunes) (going|playing|on|started)"
      - "<play> (something|anything|a song|songs|some songs|music|some music|a track|an album|the latest|the best|hits) (by|by|from) [the] {query}"
      - "<play> the (song|track|album|playlist|artist|band|single|record) [called] {query}"
      - "(i want to|i'd like to|i wanna|i would like to|i'd love to|let's|can i|can we|let me|i need to) (hear|listen to) <wanted>"
      - "(i want to|i'd like to|i wanna|let's|can i|can we|let me) (hear|listen to) (<music>|something by {query})"
      - "(i'm|we're) in the mood (for some {query}|for <music>|to (hear|listen to) <wanted>)"
      - "(i feel like|i fancy|how about|what about) (listening to|hearing) (<wanted>|<music>)"
      - "(i feel like|i fancy|how about|time for|i could go for|i could use) (some music|some tunes|a song|a bit of music)"
      - "(<want>|<may_have>) (some music|music|some tunes|a song) [on|playing|by {query}|from {query}]"
      - "(<want>|<may_have>) some {query} (playing|on the speakers|on the stereo|to listen to)"
      - "<mind> (playing|putting on) (<wanted>|<music>)"
      - "(find|find me|search for|look up|pull up) <wanted> and play it"
      - "(listen to|shuffle|music by|songs by|hit me with some|let's hear [some]) {query}"
      - "(play|put on) (<wanted>|<music>) (while i (cook|work|clean|study|read)|for dinner|for the party|in the background)"
      - "(i'm bored|it's too quiet [in here]|i'm cooking|it's party time|i need to relax|cheer me up) (play|put on) (<wanted>|<music>)"
      - "(resume|continue|unpause|restart|keep playing|carry on with) (the music|my music|the song|playback|my playlist)"
      - "<play> (something|anything|whatever) [for me|you like|i'd like|at all]"
      - "(music|tunes) (on|time|now|maestro)"
    examples:
      - play music
      - play
      - play some [jazz](query)
      - put on [Taylor Swift](query)
      - play the [Beatles](query)
      - play [Bohemian Rhapsody by Queen](query)
      - I want to hear [Hotel California](query)
      - play my [workout playlist](query)
      - shuffle my [liked songs](query)
      - put some [classical music](query) on
      - play some [relaxing piano music](query)
      - play [something upbeat](query)
      - put on [something mellow](query)
      - let's have some [80s rock](query)
      - how about some [Motown](query)
      - give me some [country music](query)
      - play the [new Billie Eilish album](query)
      - start my [dinner party playlist](query)
      - stream the [Hamilton soundtrack](query)
      - play [Here Comes the Sun](query)
      - blast [Back in Black by AC/DC](query)
      - play [Beethoven's fifth symphony](query)
      - I'm in the mood for [reggae](query)
      - play [songs from the sixties](query)
      - queue up [Dark Side of the Moon](query)
      - play some [christmas songs](query) for the kids
      - some [lo-fi hip hop](query) would be nice
      - play a [love song](query)
      - I feel like some [blues](query)
      - can we get some [dance music](query) in here
    follow_ups:
      - "(how about|what about|try|maybe|make it|make that|switch to|change it to) [some] {query} [instead]"
      - "[some] {query} instead"
      - "something by {query} [instead]"

  stop_music:
    sentences:
      - "<stop> <playing>"
      - "(stop|pause) (the music|music|the song) [<now>]"
      - "<go> <stop> <playing>"
      - "(turn|switch|shut) off <playing>"
      - "(turn|switch|shut|take|cut) <playing> off"
      - "(stop|quit|cease|finish) playing [<playing>|that|this|now|songs]"
      - "[the] (music|song|playback|audio|tunes|stereo) (off|off|stop|pause)"
      - "(pause|stop) <playing> for (a (moment|second|sec|minute|bit|while)|now)"
      - "put <playing> on (pause|hold)"
      - "(hit|press) (pause|stop) [on <playing>]"
      - "<want_to> (<stop>|turn off) <playing>"
      - "<want> <playing> (off|stopped|paused|turned off|to stop)"
      - "<may_have> <playing> off"
      - "<mind> (stopping|pausing|turning off|switching off|killing) <playing>"
      - "([that's] enough|no more|i've had enough [of the]|that's enough of (the|that|this)) (music|songs|tunes) [for (now|today|tonight)]"
      - "enough (with|of) <playing> [already]"
      - "(i'm|we're) (done|finished) (with <playing>|listening [to music|to this])"
      - "i don't want to (hear|listen to) (music|this|this song|any music) (anymore|any more|right now)"
      - "(i'm on the phone|i need to concentrate|the baby's asleep|i have a headache|someone's at the door|i need some quiet|i'm on a call) [so] (<stop> <playing>|turn <playing> off)"
      - "(i'm sick of|i'm tired of|i can't stand) (this song|this music) (turn it off|stop it|make it stop)"
      - "make <playing> stop"
      - "(shut down|get rid of|lose|knock off|cut out|put an end to|ditch) <playing>"
      - "(stop|kill|cut|turn off|shut off) (that|this|the) (racket|noise|din)"
      - "(stop|pause|turn off) (what's|whatever is|whatever's|what is|the song that's) playing"
      - "<playing> (can|should|needs to|has to) (stop|go off) [now]"
    examples:
      - stop the music
      - pause
      - pause it
      - stop playing
      - music off
      - no more music
      - turn that song off
      - kill the tunes
      - silence the speakers
      - I'd like some peace and quiet, stop the music
      - give the music a rest
      - party's over, music off
      - we've heard enough, end the playlist
      - stop the jazz
      - stop streaming
      - quit the music player

  add_to_list:
    slots:
      item: {type: text, ask: "What should I add?", carry: false}
    sentences:
      - "add <stuff> to <list>"
      - "add {item} to (the|my) [shopping|grocery] list"
      - "put <stuff> (on|on|onto|in|down on) <list>"
      - "<add> <stuff> (to|on|on|onto) <list> [for me|too|as well]"
      - "<go> (add <stuff> to|put <stuff> on) <list>"
      - "(add|put) (to|on) <list> <stuff>"
      - "(to|on|for) <list> (add|put) <stuff>"
      - "(shopping|grocery) list [add|plus] {item}"
      - "{item} (to|on|onto|for) <list>"
      - "add <stuff>"
      - "(write|jot|note|put|mark) (down <stuff>|<stuff> down) (on|for) <list>"
      - "(<want>|<may_have>) <stuff> (added to|on|put on) <list>"
      - "<want_to> (add <stuff> to|put <stuff> on|get <stuff> on) <list>"
      - "<mind> (adding <stuff> to|putting <stuff> on) <list>"
      - "(we're|we are|i'm) [all|nearly|almost|completely] out of {item}"
      - "(we're|we are|i'm) (running low on|low on|running out of|short on|getting low on) {item}"
      - "(we've|i've|we|i|we just) (run out of|ran out of|used up the|finished the|used the last of the) {item}"
      - "(we're out of|we need|we're low on|we ran out of|i need) {item} [so] (add (it|that|them|some) to|put (it|that|them|some) on) <list>"
      - "we need (more|some|some more) {item}"
      - "(we|i) need <stuff> (from the <shop>|on <list>|next time (i|we) (shop|go shopping))"
      - "(we need to|i need to|i have to|we should|we have to|i've got to|gotta) (buy|pick up|stock up on) <stuff> [at the <shop>|from the <shop>]"
      - "(remind me to|remember to|make a note to|don't let me forget to) <buy> <stuff> [at the <shop>|when i go shopping]"
      - "(buy <stuff>|(get|pick up|grab) <stuff> (at|from) the <shop>)"
      - "make sure {item} (is|are|goes|gets) on <list>"
      - "{item} (needs to go|should go|should be|has to go|can go|goes) on <list>"
      - "(update <list> with|<list> needs|include in <list>) <stuff>"
      - "(next time (i'm|we're) at the <shop>|when i go shopping|for the next shop) (i need|we need|get|remind me to get) <stuff>"
      - "((add|put) (something|an item|a new item|one more thing) (to|on)|add to) <list>"
    examples:
      - add [milk](item) to the shopping list
      - put [eggs](item) on my list
      - add some [bananas](item)
      - we're out of [toilet paper](item)
      - we need [bread](item)
      - we need [olive oil](item)
      - add a [dozen eggs](item) to the list
      - put [two pints of semi skimmed milk](item) on the shopping list
      - add a [loaf of rye bread](item) to my grocery list
      - stick [bread and butter](item) on the list
      - add [apples, pears and grapes](item) to the list
      - add [3 cans of chopped tomatoes](item) to the groceries
      - shopping list, [greek yogurt](item)
      - put a [bag of frozen peas](item) on the list
      - I need to buy [AAA batteries](item)
      - add [gluten free pasta](item) to our shopping list
      - put [light bulbs](item) on the list
      - add a [kitchen timer](item) to my shopping list
      - add [bathroom cleaner](item) to the list
      - remind me to buy [laundry detergent](item)
      - there's no [peanut butter](item) left, put it on the list
      - the [dish soap](item) is almost gone, add it to the list
      - jot down [cat litter](item) for the next shop
      - add an [avocado](item)
      - pop [half a kilo of minced beef](item) on the list
      - add [Cheerios](item) to the weekly shop
      - throw a [birthday card for Gran](item) on the list
      - add to my shopping list
    follow_ups:
      - "and [some|a] {item} [too|as well]"
      - "(also|plus|oh and|and also) [some] {item}"
      - "[some] {item} (too|as well)"

  send_message:
    slots:
      contact: {type: text, ask: "Who is it for?"}
      message: {type: text, ask: "What should it say?", carry: false}
    sentences:
      - "<text> {contact} {message}"
      - "(text|message) {contact} [that] {message}"
      - "<text> {contact} <saying> {message}"
      - "<send> <a_text> to {contact} <saying> {message}"
      - "send <a_text> to {contact} {message}"
      - "<send> {contact} <a_text> <saying> {message}"
      - "send {contact} <a_text> {message}"
      - "tell {contact} {message}"
      - "(tell|inform|notify|remind) {contact} that {message}"
      - "let {contact} know [that] {message}"
      - "(write to|reply to|respond to|get back to|say to|write back to|get a message to|send word to) {contact} [saying|that] {message}"
      - "(send|text|say) {message} to {contact}"
      - "send (the|a|this) (message|text) [saying] {message} to {contact}"
      - "[new] (message|text|sms) (to|for) {contact} [saying] {message}"
      - "(compose|write|draft|create|start|dictate) <a_text> (to|for) {contact} [<saying>] {message}"
      - "(drop|shoot) {contact} a (line|text|message|note) [<saying>] {message}"
      - "<go> (<text> {contact} [<saying>]|tell {contact}|let {contact} know) {message}"
      - "<want_to> (<text> {contact}|send {contact} <a_text>|send <a_text> to {contact}) <saying> {message}"
      - "<want_to> (tell {contact}|let {contact} know) [that] {message}"
      - "<mind> (texting {contact}|messaging {contact}|telling {contact}|letting {contact} know) [that] {message}"
      - "(tell {contact}|let {contact} know) (by text|via text|in a message|by sms) [that] {message}"
      - "<text> {contact} (and ask|asking|to ask) {message}"
      - "(pass on to|pass along to|send this to|text this to) {contact} [that] {message}"
      - "<text> {contact} [for me]"
      - "[<want_to>] (<send> <a_text> to {contact}|<send> {contact} <a_text>|text {contact}|write to {contact})"
      - "[<want_to>] (send|write|compose) <a_text> [for me]"
      - "send <a_text> (saying|that says) {message}"
    examples:
      - text [mike](contact)
      - send a message
      - message [Anna](contact)
      - text [mum](contact) [I'll be home late](message)
      - tell [Dad](contact) [dinner is at seven](message)
      - let [Sarah](contact) know that [I'm on the train](message)
      - send a text to [my wife](contact) saying [I love you](message)
      - message [John](contact) [can you pick up the kids](message)
      - text [my brother](contact) [happy birthday](message)
      - tell [Lisa](contact) that [the meeting is off](message)
      - send [Dr Patel](contact) a message that [I need to reschedule](message)
      - text [Tom Baker](contact) [are we still on for tonight](message)
      - tell [Priya](contact) to [call me back](message)
      - text [Ben](contact) to [bring the charger](message)
      - ask [Emma](contact) [what time she gets in](message)
      - ask [grandma](contact) [if she needs anything](message)
      - send [good night](message) to [Olivia](contact)
      - say [thank you](message) to [Uncle Ray](contact) for me
      - text [Carlos](contact) [turn off the oven when you get home](message)
      - tell [my husband](contact) [we need milk](message)
      - message [the babysitter](contact) [we'll be back by 11](message)
      - text [Jo](contact) [running 10 minutes late sorry](message)
      - shoot [Kenji](contact) a text, [great game last night](message)
      - tell [mom](contact) [don't wait up](message)
      - text [alex](contact) [ok](message)
      - message [my boss](contact) and say [I'm sick and staying home today](message)
      - text [Nadia](contact) [please set an alarm for six](message)
      - let [the team](contact) know [I'll join at 3](message)
      - text [Sam](contact) [on my way](message)
      - write [Chloe](contact) [see you at the gym](message)
    follow_ups:
      - "(and|also) (tell|text) (him|her|them) [that] {message}"
      - "(tell|text) (him|her|them) [that] {message}"
      - "(say|saying|and say|just say) {message}"

  add_event:
    slots:
      title: {type: text, ask: "What is the event called?"}
      start: {type: datetime, ask: "When does it start?"}
      end: datetime
    sentences:
      - "<schedule> <a_title> <at_start>"
      - "(schedule|book|add) [a] {title} <at_start>"
      - "add <a_title> to <calendar> <at_start>"
      - "(put|stick|pop|write|enter|note|mark|save|pencil|log) <a_title> (in|on|into|down in) <calendar> <at_start>"
      - "(add|put|stick|pop|enter|schedule) <a_title> <at_start> (to|in|on|into) <calendar>"
      - "(add to|put in|put on|mark on|note in) <calendar> <a_title> <at_start>"
      - "(in|on|to) <calendar> (add|put|schedule) <a_title> <at_start>"
      - "<go> <schedule> <a_title> <at_start>"
      - "(create|add|make|schedule|set up|put in) <an_event> (called|named|titled|for|for) {title} <at_start>"
      - "(create|add|make|schedule|set up) <an_event> <at_start> (called|named|titled|for|and call it) {title}"
      - "(new event|new calendar entry|calendar|add event|create event|new appointment|calendar event) {title} <at_start>"
      - "[on|at|for] {start} (add|schedule|book|put in|put down|pencil in) <a_title> [(to|in) <calendar>]"
      - "<want_to> (schedule|book|add|set up|plan|arrange) <a_title> <at_start>"
      - "<want_to> (add <a_title> to|put <a_title> (in|on)) <calendar> <at_start>"
      - "(<want>|<may_have>) <a_title> (scheduled|booked|on <calendar>|in <calendar>|added to <calendar>) <at_start>"
      - "<mind> (scheduling|adding|booking|setting up) <a_title> <at_start>"
      - "(i have|i've got|we have|we've got|there's) <a_title> <at_start> [so] (add (it|that) to|put (it|that) (in|on)) <calendar>"
      - "(i have|i've got|we have) <a_title> <at_start> [add it|put it in|note that down|schedule it]"
      - "<my_title> is <at_start> (add (it|that) to|put (it|that) (in|on)) <calendar>"
      - "(block|block out|block off|reserve|set aside|hold|keep|save) {start} [<until> {end}] for <a_title>"
      - "(block out|block off|reserve|set aside|make|find|schedule) [some] time for <a_title> <at_start>"
      - "(put me down|book me in|pencil me in|sign me up|mark me down|mark my calendar|block my calendar) for <a_title> <at_start>"
      - "(pencil|book|slot|fit|put|squeeze) <a_title> in <at_start>"
      - "(book|schedule) (me|us) <a_title> <at_start>"
      - "{title} <at_start> (in|on|to|add it to|add to) <calendar>"
      - "((add <a_title> to|put <a_title> (in|on)) <calendar>|schedule <a_title>|(create|add) <an_event> called {title})"
      - "(create|add|make|schedule|set up) <an_event> [(to|in) <calendar>] [<at_start>]"
      - "(add something to|put something (in|on)) <calendar> [<at_start>]"
    examples:
      - add an event
      - schedule a [meeting](title)
      - add a [meeting](title)
      - add an [appointment](title)
      - schedule a [meeting](title) for [tomorrow at 10](start)
      - add a [dentist appointment](title) on [friday at 3 pm](start)
      - put [lunch with Sarah](title) in my calendar for [noon tomorrow](start)
      - book a [team meeting](title) [friday from 2](start) to [4 pm](end)
      - add [yoga](title) on [monday from 6 pm](start) until [7 pm](end)
      - schedule a [meeting with Bob](title) from [9](start) to [10:30](end)
      - create an event called [project review](title) [next tuesday at 11 am](start)
      - block out [thursday 1 pm](start) to [3 pm](end) for [report writing](title)
      - set up a [call with the bank](title) at [4:30 today](start)
      - I have a [doctor's appointment](title) on [March 12th at 9:15](start), add it to the calendar
      - pencil in [drinks with Joe and Mia](title) for [saturday at eight](start)
      - put [Mum's birthday dinner](title) on the calendar for [June 5 at 7 pm](start)
      - new event [parent teacher conference](title) [wednesday at half past four](start)
      - schedule [soccer practice](title) [tomorrow between 5](start) and [6:30](end)
      - calendar a [haircut](title) for [the 20th at two](start)
      - make an [appointment with the vet](title) for [monday morning at nine](start)
      - add a [conference call](title) [in two hours](start)
      - add [movie night](title) [tonight at 8](start)
      - schedule an [interview](title) from [10 am](start) till [11 am on tuesday](end)
      - note in my diary that I have [physio](title) on [thursday at ten](start)
      - add [piano lesson](title) to my calendar, it starts at [5 pm](start) and ends at [6 pm](end)
      - plan a [budget meeting](title) [tomorrow from nine](start) to [eleven](end)
      - "[coffee with Dan](title) [tomorrow at 3](start), put it in"
      - set a [sales meeting](title) for [2:30 pm](start)
    follow_ups:
      - "from {start} <until> {end}"
      - "(make it|make that|actually|let's say|how about) [from] {start} [<until> {end}]"
      - "(between {start} and {end}|{start} <until> {end})"
      - "(until|till|ending at|it ends at|and it finishes at|it goes until) {end}"
      - "(at|on|for|starting at|it starts at) {start} [instead]"
      - "(call it|name it|it's called|title it) {title}"

  move_event:
    slots:
      title: text
      start: {type: datetime, ask: "To when?"}
      end: datetime
    sentences:
      - "<move> <my_title> <to_start>"
      - "(move|reschedule) (my|the) {title} to {start}"
      - "(move|reschedule|push|shift|change) <my_title> to {start} [instead|for me]"
      - "(push|move|put|bump|shift|set|slide|knock) <my_title> (back|back|out|later) (to|to|until|till) {start}"
      - "(bring|move|pull|bump|shift) <my_title> (forward|up|earlier|ahead) to {start}"
      - "(push back|move back|put back|bring forward|move up|put off|push out|pull forward) <my_title> (to|to|until) {start}"
      - "(postpone|delay|defer|put off|hold off) <my_title> (until|till|to) {start}"
      - "<go> <move> <my_title> <to_start>"
      - "<want_to> <move> <my_title> <to_start>"
      - "(can we|could we|is it possible to|any chance we can|we'll have to|we should|i'd better) <move> <my_title> <to_start>"
      - "<want> <my_title> (moved|rescheduled|pushed|pushed back|shifted|changed|postponed) <to_start>"
      - "<mind> (moving|rescheduling|pushing|shifting|changing|postponing) <my_title> <to_start>"
      - "(change|update|adjust|edit|switch|alter) the (time|date|start time|start) (of|for|on) <my_title> to {start}"
      - "(change|update) (my|the) {title} [start] time to {start}"
      - "<move> <my_title> (in|on) <calendar> <to_start>"
      - "(in|on) <calendar> <move> <my_title> <to_start>"
      - "<my_title> (has moved|has been moved|got moved|was moved|is moving|got pushed|has been rescheduled|was postponed|has changed) to {start} [update <calendar>]"
      - "<my_title> (needs to|has to|should|will have to) (move|be moved|be rescheduled|shift|be pushed [back]) to {start}"
      - "(my|the) {title} is now [at|on|from] {start} [<until> {end}] [update <calendar>|change it]"
      - "(make|let's do|let's have|put|have|do) (my|the) {title} [at|on] {start} [<until> {end}] instead"
      - "<move> <my_title> so (it starts|it's|that it starts|it runs) [at|on|from] {start} [<until> {end}]"
      - "(something came up|i'm running late|change of plans|i'm double booked|i have a clash|i'm busy then) [so] <move> <my_title> <to_start>"
      - "i can't make (my|the) {title} [so] (move|reschedule|push|shift) it <to_start>"
      - "(<move> (the|my|that|this) [calendar] (event|entry)|(move|reschedule|push|shift|postpone) (it|that)) <to_start>"
      - "(reschedule|postpone|rebook) (to|for|until) {start}"
      - "[<want_to>] (move|reschedule|reschedule|postpone|push back|rearrange|change the time of) (my|the|our) {title}"
      - "[<want_to>] (move|reschedule|postpone) (an event|my event|a calendar event|something (in|on) <calendar>)"
    examples:
      - move my [meeting](title)
      - reschedule my [appointment](title)
      - move my [meeting](title) to [3 pm](start)
      - push the [meeting](title) back to [four](start)
      - change my [appointment](title) to [tomorrow at 11](start)
      - reschedule the [dentist](title) for [next monday at 9 am](start)
      - move [lunch with Sarah](title) to [1:30](start)
      - shift the [team standup](title) to [ten fifteen](start)
      - move the [budget review](title) to [friday from 2](start) to [4 pm](end)
      - reschedule [yoga](title) to [6 pm](start) until [7:30 pm](end)
      - postpone [dinner with Alex](title) until [saturday at eight](start)
      - bring my [haircut](title) forward to [wednesday at noon](start)
      - move my [dentist appointment](title) to [thursday at 4](start)
      - push my [call with Maria](title) to [tomorrow morning at nine](start)
      - move the [interview](title) from monday to [tuesday at 2](start)
      - change the [meeting with Tom](title) from its usual time to [5 o'clock](start)
      - move tomorrow's [piano lesson](title) to [sunday at 10](start)
      - reschedule today's [one on one](title) for [4:45](start)
      - move my 3 o'clock to [5 pm](start)
      - bump the [client call](title) to [half past two](start)
      - the [workshop](title) should start at [9](start) instead and end at [noon](end)
      - switch [book club](title) over to [the 18th at 7 pm](start)
      - find a new time for the [design review](title)
      - move my next event to [tonight at six](start)
    follow_ups:
      - "from {start} <until> {end}"
      - "(make it|make that|actually|let's say|how about) [from] {start} [<until> {end}]"
      - "(between {start} and {end}|{start} <until> {end})"
      - "(until|till|ending at|it ends at|and it finishes at|it goes until) {end}"
      - "(to|to|at|on|for|starting at) {start} [instead]"

dialogs:
  - - {user: "text [sarah](contact)", intent: send_message}
    - {system: SayWhat}
    - {user: "[sarah I found your scarf](message)", intent: send_message}
  - - {user: "send a message to [Dad](contact)", intent: send_message}
    - {system: SayWhat}
    - {user: "[turn the heating on before we get back](message)", intent: send_message}
  - - {user: "message [Omar](contact)", intent: send_message}
    - {system: SayWhat}
    - {user: "[hi Omar are you free on friday](message)", intent: send_message}
  - - {user: "write to [jen](contact)", intent: send_message}
    - {system: SayWhat}
    - {user: "[jen good luck with the move](message)", intent: send_message}
  - - {user: "how's the weather in [Lisbon](place) [today](when)", intent: get_weather}
    - {user: "what about [sunday](when)", intent: get_weather}
    - {user: "and in [Porto](place)", intent: get_weather}
  - - {user: "reschedule the [design review](title)", intent: move_event}
    - {user: "from [ten](start) to [eleven thirty](end)", intent: move_event}
  - - {user: "put [band practice](title) in my calendar", intent: add_event}
    - {user: "from [6 pm](start) until [8 pm](end)", intent: add_event}
  - - {user: "switch on the [kitchen](room) lights", intent: lights_on}
    - {user: "the [hall](room) as well", intent: lights_on}
    - {user: "play some [soul](query)", intent: play_music}
  - - {user: "dim the [lounge](room) to [40 percent](level)", intent: set_brightness}
    - {user: "make it [twenty](level)", intent: set_brightness}
  - - {user: "set the [bedroom](room) thermostat to [18](temperature)", intent: set_temperature}
    - {user: "make it [twenty](temperature)", intent: set_temperature}

out_of_scope:
  # Other devices
  - turn on the fan
  - turn off the tv
  - switch on the humidifier
  - turn on the kitchen tap
  - switch off the bedroom fan
  - turn the living room tv on
  - turn off the oven
  - put the kettle on
  - start the dishwasher
  - stop the washing machine
  - turn on the coffee maker
  - switch off the office printer
  - turn on the bathroom extractor
  - turn off my phone
  - open the garage
  - close the garage door
  - lock the front door
  - open the bedroom blinds
  - close the curtains in the lounge
  - vacuum the hallway
  - clean the kitchen
  - set the oven to 180 degrees
  - set the fridge to four degrees
  - preheat the grill to 200
  - set the fan to 50 percent
  - set the blinds to 30 percent
  - charge the car to 80 percent
  - turn on the sprinklers for ten minutes
  - run the dryer for 40 minutes
  - start the car
  - turn on the wifi
  - turn everything off
  - turn on my headlights
  - set my screen brightness to 20 percent
  # Lights and heating
  - are the kitchen lights on
  - is the garage light off
  - did I leave the lights on
  - which lights are on
  - how bright is the bedroom lamp
  - what's the brightness in the office
  - make the lights brighter
  - a bit brighter
  - make the lounge darker
  - dim the lights by ten percent
  - increase the brightness by 20 percent
  - turn the lights up a little
  - make the bedroom lights blue
  - change the light colour to red
  - flash the hall lights
  - what's the thermostat set to
  - what's the temperature in the bedroom
  - how warm is the living room
  - is the heating on
  - turn the heating up by two degrees
  - lower the temperature by 3 degrees
  - two degrees warmer
  - make it a bit cooler
  - turn up the heat
  - turn the heating off
  - switch on the air conditioning
  - how do I change a light bulb
  - the kitchen light is flickering
  - I love the lighting in this room
  - those lights look lovely
  - we need to repaint the bathroom
  - I'm in the kitchen
  - who left the garage in such a mess
  - how fast does light travel
  - what temperature should I bake bread at
  - my temperature is 38 degrees
  # Timers and alarms
  - how much time is left on my timer
  - is the timer still running
  - do I have any timers
  - check the timer
  - how long has the timer been going
  - add five minutes to the timer
  - take two minutes off the timer
  - pause the timer
  - resume the timer
  - start a stopwatch
  - what time is my alarm set for
  - is my alarm on
  - did I set an alarm
  - list my alarms
  - cancel my alarm
  - cancel the 7 am alarm
  - delete the alarm for tomorrow
  - turn off the alarm
  - stop the alarm
  - remove all my alarms
  - switch my alarm off
  - snooze
  - snooze for ten minutes
  - change the alarm sound
  - arm the house alarm
  - I woke up at six today
  - what time did I wake up
  - it took me twenty minutes
  - how many minutes are in three hours
  - what time is it in London
  # Weather
  - I love this weather
  - what a miserable day
  - the weather was lovely last week
  - I hate the rain
  - it rained all through our holiday
  - why does it snow
  - how do tornadoes form
  - what's the climate of Mars
  - what's the population of Chicago
  - how far is it to Paris
  - what's the traffic like in Boston today
  - what's on in Berlin this weekend
  - what's the news today
  - where can I buy an umbrella
  - what's the best time to visit Japan
  - I'm feeling under the weather
  # Music
  - turn the music up
  - turn the music down
  - make it louder
  - lower the volume
  - set the volume to 40 percent
  - volume up
  - the music is too quiet
  - skip this song
  - next track
  - play the next song
  - go back to the last song
  - rewind the song
  - what's playing
  - what's this song called
  - who sings this one
  - when did this album come out
  - who is the lead singer of Queen
  - add this song to my playlist
  - save this track
  - I love this song
  - jazz is overrated
  - that band was great live
  - play a game with me
  - let's play cards
  - play a movie
  - play my voicemail
  - how do I play the guitar
  - who did Liverpool play yesterday
  - get tickets for Coldplay
  # The shopping list
  - what's on my shopping list
  - read me the list
  - is milk on the list
  - did I add eggs to the list
  - how many things are on my list
  - remove bread from the shopping list
  - take the bananas off my list
  - delete cheese from the list
  - scratch the onions off the shopping list
  - take rice out of my grocery list
  - drop the yoghurt from our list
  - tick off the apples on the list
  - cross off the butter
  - clear the shopping list
  - print my grocery list
  - I already bought the milk
  - how much do eggs cost
  - where can I buy fresh fish
  - add two and two
  - list the planets
  - order a pizza
  - do we have any rice
  # Messages and calls
  - call mum
  - call Mike
  - phone Sarah on her mobile
  - give Dad a ring
  - video call my sister
  - hang up the phone
  - read my texts
  - do I have any new messages
  - what did Anna say
  - did John text me back
  - read the last message from Tom
  - delete that message
  - check my email
  - block Dave
  - what's Lisa's number
  - tell me a joke
  - tell me about Napoleon
  - tell me the time
  - send fifty dollars to Ben
  - Mike texted me yesterday
  # The calendar
  - what's on my calendar tomorrow
  - what do I have on friday
  - when is my dentist appointment
  - what time is the meeting
  - am I busy at 3 pm
  - do I have any meetings today
  - show me my schedule for next week
  - where is my next meeting
  - cancel my meeting
  - cancel the dentist appointment on friday
  - delete lunch with Sarah from my calendar
  - remove the event at 4 pm
  - call off tomorrow's meeting
  - clear my calendar for monday
  - invite Tom to the meeting
  - rename the event
  - the meeting went well
  - book a flight to Rome
  - book a table for two at seven
  - book me a taxi
  - move the couch to the bedroom
  - move 100 pounds to my savings
  - change my password
  - when does the football season start
