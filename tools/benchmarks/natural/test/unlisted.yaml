# Names that no list has, many of them chosen to sound like a listed one. The second sentence has misheard words too.
barista:
  - sentences:
      - "can I get a large {} with milk"
      - "Make me a dark rose {} with skin milk."
    names: >
      marocchino, mazagran, maca, mochi, lotte, litchi, iced moscato, iced coconut, iced cordial, iced punch,
      house cola, house mocha, house cider, dip cone, tripel, cubano, africano, capuccio, caramel macchiato, impresso,
      coffee milk, kopi, cappy juice, chicory, gingerade, sencha, yerba, green tea, root beer, hot toddy
  - sentences:
      - "make me a small latte with {}"
      - "Can I have a medium rose ice mocha with {}?"
    names: >
      skin tea, scald milk, thin milk, slow milk, soy ink, soy sprouts, oat cream, cool milk, mole, whole wheat,
      walnut milk, salted milk, almond meal, almond mix, creams soda, crepe, kreme, green tea, some mead, some cheese,
      some curd, lots of malt, a lot of meat, a bit of melon, a bit of crust, silken tofu, milkshake, dry milk,
      sheep's milk, barley milk
  - sentences:
      - "give me a coffee with {}"
      - "I want a light rose house copy with {}."
    names: >
      brown sauce, brown sherry, round sweets, crown syrup, maple sugar, spun sugar, sugar cubes, sugarcane,
      sweet butter, sweet nut, sweet lemon, sweetcorn, some sweets, some cider, some sorbet, lots of ginger,
      a bit of shortbread, a lot of sherbet, saffron, jaggery
  - sentences:
      - "I want a {} latte"
      - "Get me a {} ice coffee with skin milk."
    names: >
      light rust, light roll, light oats, dark oats, dark rice, dark crust, dark beans, medium toast, medium roll,
      median roast, slight roast, late roast, stark roast, bark roast, dutch roast
  - sentences:
      - "brew a {} mocha with cream"
      - "I'd like a {} dark rose moka."
    names: >
      single slice, single stout, single short, double stout, double salt, double mint, double shock, triple salt,
      triple scotch, triple stack, treble shot, dribble shot, subtle shot, final shot
  - sentences:
      - "may I have a {} cappuccino"
      - "Give me a {} medium rose ice coffee."
    names: >
      eleven ounce, seven ounce, fifty ounce, eight pound, twelve pint, sixteen inch, twenty gram, smallish, smoky,
      lavish, lard, moderate, median, meaty, tiny
demo:
  - sentences:
      - "turn on the {} lights"
      - "Swich on the lites in the {}."
    names: >
      bedsit, bed nook, best room, bath hut, bat room, birthing room, breakroom, box room, living area, lifting room,
      dining hall, loading bay, lunge mat, launch pad, study hall, sturdy shed, stud farm, hallmark, highway, railway,
      archway, haul road, garden shed, carport, mirage, kitten room, cushion room, kiln, orangery, offshoot
