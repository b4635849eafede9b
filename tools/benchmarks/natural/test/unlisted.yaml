# Names that no list has, many of them chosen to sound like a listed one. The second sentence has misheard words too.
barista:
  - sentences:
      - "can I get a large {} with milk"
      - "Make me a dark rose {} with skin milk."
    names: >
      mimosa, malta, lotus tea, iced chai, iced lemon, iced toffee, house cocoa, drip tea, quick coffee, mochaccino,
      cafe, amaretto, margarita, prosecco, kefir, cookies, breve, doppio, nitro, rooibos, frappe, ice water,
      lattice pie, moscato, coconut
  - sentences:
      - "make me a small latte with {}"
      - "Can I have a medium rose ice mocha with {}?"
    names: >
      sweet milk, slim milk, spelt milk, whole oats, almond cream, almond oil, soy foam, raw milk, boiled milk,
      full milk, skyr, crumbs, cream soda, mink, maple, some malt, lots of ice, a lot of foam, a bit of salt,
      some spice
  - sentences:
      - "give me a coffee with {}"
      - "I want a light rose house copy with {}."
    names: >
      ground cinnamon, brown syrup, brownie, beet sugar, rock sugar, cider, sherbet, sweet foam, sweeties, sucralose,
      some sherry, a lot of ginger, lots of butter, shaker, treacle
  - sentences:
      - "I want a {} latte"
      - "Get me a {} ice coffee with skin milk."
    names: >
      dark toast, light froth, light rye, dark malt, medium grind, dark blend, dark brew, deep roast, bright roast,
      indian roast
  - sentences:
      - "brew a {} mocha with cream"
      - "I'd like a {} dark rose moka."
    names: >
      double malt, single serve, double pot, triple sec, double scoop, little shot, single spot, bubble tea
  - sentences:
      - "may I have a {} cappuccino"
      - "Give me a {} medium rose ice coffee."
    names: >
      twenty four ounce, eighty ounce, eight inch, smaller, medio, lunch size, mild, standard, smart, kids
demo:
  - sentences:
      - "turn on the {} lights"
      - "Swich on the lites in the {}."
    names: >
      kitchenette, garden, garret, boardroom, red room, bar room, boot room, laundry, lodge, loft, studio, stairway,
      hill, stall, hatchway, alleyway, driveway, outhouse, annex, sewing room, linen room, living wall,
      carriage house, cottage, office shed, perch, den, pantry, basement, sauna
