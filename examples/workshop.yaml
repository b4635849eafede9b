# A woodworking shop: a small assistant, with at most eight entries an intent. The sentences are model-written.
language: en
wake_words: [sparky]

lists:
  machine: [table saw, band saw, lathe, drill press, {dust extractor: [vacuum]}, compressor]
  tool: [tape measure, chisel, mallet, hand plane, square, clamps, screwdriver, {safety glasses: [goggles]}]

intents:
  start_machine:
    slots:
      machine: {type: machine, ask: "Which machine?"}
    sentences:
      - "(start|start up|turn on|switch on|power on|power up|fire up|spin up|run) [the] {machine}"
      - "(turn|switch|put) the {machine} on"
    examples:
      - "[lathe](machine) on"
      - get the [compressor](machine) going
      - I need the [dust extractor](machine) running
      - let's crank the [band saw](machine) up
      - give me power to the [drill press](machine)
      - start the machine

  stop_machine:
    slots:
      machine: {type: machine, ask: "Which machine?"}
    sentences:
      - "(stop|turn off|switch off|shut off|shut down|power down|kill|halt) [the] {machine}"
      - "(turn|switch|shut) the {machine} (off|down)"
    examples:
      - "[vacuum](machine) off"
      - cut the power to the [table saw](machine)
      - I'm done with the [lathe](machine)
      - that's enough, the [compressor](machine) can stop now
      - stop the machine

  set_speed:
    slots:
      machine: machine
      speed: {type: number, min: 100, max: 5000, ask: "How many rpm?"}
    sentences:
      - "(set|change|adjust) [the] ({machine} [speed]|speed) to {speed} [rpm]"
      - "(run|spin|put) (the {machine}|it) at {speed} [rpm]"
    examples:
      - slow the [lathe](machine) down to [six hundred](speed)
      - bring the speed up to [2400](speed) revs
      - give me [1500](speed) rpm on the [drill press](machine)
      - "[band saw](machine) [900](speed) rpm"
      - I want [two thousand](speed) revolutions per minute
      - change the speed of the [lathe](machine)

  find_tool:
    slots:
      tool: {type: tool, ask: "Which tool?"}
    sentences:
      - "(where is|where's|where are|find|locate|help me find) (my|the) {tool}"
      - "where did i (put|leave) (my|the) {tool}"
    examples:
      - have you seen my [tape measure](tool)
      - I can't find the [mallet](tool) anywhere
      - which drawer is the [chisel](tool) in
      - I'm looking for a [screwdriver](tool)
      - any idea where the [clamps](tool) went
      - I've lost my [goggles](tool) again

  order_supplies:
    slots:
      item: {type: text, ask: "What should I order?"}
      count: number
    sentences:
      - "(order|buy|reorder|get me) ({count}|some|more|some more) {item}"
    examples:
      - order [wood glue](item)
      - we're out of [120 grit sandpaper](item), order more
      - I need [twenty](count) [brass hinges](item) ordered
      - put in an order for [three](count) [sheets of plywood](item)
      - add [50](count) [dowels](item) to the supply order
      - we're running low on [danish oil](item)
      - buy a new [router bit](item)

  glue_timer:
    slots:
      duration: {type: duration, ask: "For how long?"}
    sentences:
      - "(set|start) (a|the) [glue] timer for {duration}"
    examples:
      - glue timer [45 minutes](duration)
      - start a [thirty minute](duration) timer for the glue
      - the glue needs [two hours](duration) to dry
      - remind me to check the glue in [20 minutes](duration)
      - time this glue up for [an hour](duration)
      - tell me when [half an hour](duration) is up so I can take the clamps off
      - start the glue timer

  take_note:
    slots:
      note: {type: text, ask: "What is the note?"}
    sentences:
      - "((take|make|add|save) a note|note down|write down|jot down) [that|saying] {note}"
    examples:
      - note that [the fence is two millimetres out](note)
      - remember that [the client wants walnut](note)
      - note to self [sharpen the chisels on friday](note)
      - write this down, [cut the legs to 28 inches](note)
      - put in my notes that [the band saw needs a new blade](note)
      - note [second coat went on at noon](note)
      - take a note

  check_air:
    sentences:
      - "(check|what's|how's|tell me|give me) the (air quality|dust level|dust reading) [in here|in the shop]"
    examples:
      - how dusty is it in here
      - is the air safe to breathe
      - do I need to wear a mask
      - is there too much dust in the air
      - how is the air
      - what does the particle sensor say
      - air quality report

  lock_up:
    confirm: "Lock up the shop?"
    sentences:
      - "(lock|lock up|close|close up|secure) the (shop|workshop|place) [for the night]"
    examples:
      - lock up
      - lock the doors
      - I'm heading home, lock everything up
      - time to close up for the day
      - we're done here, shut up shop
      - make sure the workshop is locked
