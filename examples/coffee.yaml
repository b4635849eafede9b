# A coffee machine: a small assistant, with at most eight entries an intent. The sentences are model-written.
language: en
wake_words: [barista]

lists:
  drink: [espresso, americano, cappuccino, latte, flat white, {hot chocolate: [cocoa]}]
  size: [small, {medium: [regular]}, {large: [big]}]
  milk: [whole, oat, soy, almond]
  strength: [{mild: [weak]}, normal, strong]

intents:
  make_drink:
    slots:
      drink: {type: drink, ask: "Which drink?"}
      size: size
      milk: milk
    sentences:
      - "(make|brew|pour|get|give|fix) [me] (a|an|one) [{size}] {drink} [with {milk} milk]"
      - "(i'd like|i want|i need|i'll have|can i have|can i get) (a|an) [{size}] [{milk} [milk]] {drink}"
    examples:
      - "[large](size) [oat](milk) [latte](drink)"
      - one [espresso](drink) please
      - I could really go for a cup of [cocoa](drink) right now
      - how about a [cappuccino](drink) with [soy](milk), make it a [small](size) one
      - start an [americano](drink) for me, [regular](size) size
      - make me a coffee

  set_strength:
    slots:
      strength: {type: strength, ask: "Mild, normal or strong?"}
    sentences:
      - "(set|change|switch|put) [the] [coffee|brew] strength to {strength}"
      - "(make|brew) (it|the coffee|my coffee) {strength} [from now on]"
    examples:
      - I like my coffee [strong](strength)
      - use the [mild](strength) setting
      - go back to [normal](strength) strength
      - strength [weak](strength)
      - I'd prefer a [strong](strength) brew today
      - change the strength

  set_water_temperature:
    slots:
      temperature: {type: temperature, min: 70, max: 98, ask: "How hot should the water be?"}
    sentences:
      - "(set|change|put|turn) [the] [water|brew|brewing] (temperature|temp) to {temperature}"
      - "(heat|warm|bring|get) the water [up] to {temperature}"
    examples:
      - brew at [92 degrees](temperature)
      - I want the water at [eighty five](temperature)
      - make the water [90 degrees celsius](temperature)
      - lower the boiler to [88](temperature)
      - water temperature [ninety four degrees](temperature)
      - change the water temperature

  keep_warm:
    slots:
      duration: {type: duration, ask: "For how long?"}
    sentences:
      - "keep (it|the coffee|my coffee|the pot|my cup|my drink) (warm|hot) for [another|the next] {duration}"
    examples:
      - keep warm [20 minutes](duration)
      - leave the hot plate on for [half an hour](duration)
      - turn on the warmer for [an hour](duration)
      - don't let it go cold for [fifteen minutes](duration)
      - I need it to stay warm for [45 minutes](duration)
      - hold the heat for [ten minutes](duration)
      - keep my coffee warm

  schedule_brew:
    slots:
      drink: drink
      time: {type: datetime, ask: "For when?"}
    sentences:
      - "(schedule|program|set up|set) (a {drink}|a brew|a coffee|the machine) for {time}"
      - "(make|brew) [me] (a {drink}|coffee|my coffee) at {time}"
    examples:
      - have my [latte](drink) ready by [7:30 tomorrow morning](time)
      - start brewing [in twenty minutes](time)
      - "[tomorrow at six am](time) I'd like an [espresso](drink)"
      - I want coffee waiting for me on [monday at 8 am](time)
      - get a [flat white](drink) going for [quarter to nine](time)
      - schedule a [cappuccino](drink)

  stop_brewing:
    sentences:
      - "(stop|cancel|abort|halt) (brewing|the brew|the coffee|my drink|my order)"
    examples:
      - stop
      - stop making that coffee
      - that's enough, stop pouring
      - quit brewing right now
      - stop it, the cup is overflowing
      - I changed my mind, cancel that drink

  clean_machine:
    confirm: "Start the cleaning cycle?"
    sentences:
      - "(run|start|do) (a|the) (cleaning|rinse|descaling) [cycle|program]"
      - "(clean|rinse|descale|wash) (yourself|the machine|the coffee maker)"
    examples:
      - time for a clean
      - the machine needs cleaning
      - flush out the pipes
      - give yourself a good rinse
      - start self cleaning

  check_beans:
    sentences:
      - "(how many beans|how much coffee) (are left|is left|do we have|have you got) [in the hopper]"
    examples:
      - check the beans
      - are we running low on beans
      - what's the bean level
      - do I need to refill the beans
      - how full is the hopper
      - are there enough coffee beans for tomorrow
      - tell me if you're out of beans

  power_off:
    sentences:
      - "(turn|switch|shut|power) (off|down) [the [coffee] machine]"
      - "(turn|switch|shut) (yourself|the [coffee] machine) off"
    examples:
      - go to sleep
      - go into standby
      - we're done for today, you can shut down
      - cut the power
      - machine off
