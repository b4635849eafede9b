# Names that no list has, many of them chosen to sound like a listed one. The second sentence has misheard words too.
barista:
  - sentences:
      - "can I get a large {} with milk"
      - "Make me a dark rose {} with skin milk."
    names: >
      macchiato, cortado, matcha, chai, tea, flat white, cold brew, decaf, frappuccino, hot chocolate, cocoa,
      iced tea, iced matcha, iced water, irish coffee, black coffee, hot coffee, white mocha, lungo, ristretto,
      affogato, smoothie, soda, lemonade, house blend, house wine, muffin, cookie, toffee, mojito, martini, lager,
      lassi, coke, cola, mate, milkshake, cup of tea, drip tray, ice cream, americana, vodka, water, cider, mojo,
      merlot, latke, iced cocoa, iced cola, iced mint, house tea, house special, dry coffee, mocktail, babyccino,
      cappelletti, amaro, express, coffee cake, kombucha, congee, red eye, piccolo, oolong, horchata, eggnog,
      lemon tea, mango, cognac, mimosa, malta, lotus tea, iced chai, iced lemon, iced toffee, house cocoa, drip tea,
      quick coffee, mochaccino, cafe, amaretto, margarita, prosecco, kefir, cookies, breve, doppio, nitro, rooibos,
      frappe, ice water, lattice pie, moscato, coconut
  - sentences:
      - "make me a small latte with {}"
      - "Can I have a medium rose ice mocha with {}?"
    names: >
      oat milk, coconut milk, rice milk, goat milk, cold milk, warm milk, hot milk, steamed milk, cashew milk,
      hemp milk, low fat milk, half and half, foam, creamer, whipped cream, sour cream, ice cream, skinny milk, malt,
      mint, nut milk, semi milk, almond syrup, soy sauce, no milk, more milk, less milk, almonds, cream cheese,
      pea milk, sheep milk, silk, cow milk, hazelnut milk, almond butter, soy cream, soya, sour milk, old milk,
      semi skimmed, crema, creme brulee, mint leaf, meal, some mint, some rum, lots of mint, a bit of lime, some salt,
      sweet milk, slim milk, spelt milk, whole oats, almond cream, almond oil, soy foam, raw milk, boiled milk,
      full milk, skyr, crumbs, cream soda, mink, maple, some malt, lots of ice, a lot of foam, a bit of salt,
      some spice
  - sentences:
      - "give me a coffee with {}"
      - "I want a light rose house copy with {}."
    names: >
      raw sugar, cane sugar, white sugar, palm sugar, honey, syrup, stevia, splenda, cinnamon, caramel, agave,
      vanilla, ginger, sweet cream, sweets, brown bread, two sugars, no sugar, one sugar, more sugar, liquor, cocoa,
      ground ginger, brown butter, brown rice, burnt sugar, icing sugar, sugar syrup, sherry, sweet tea, sweet corn,
      saccharin, sprinkles, some ginger, a bit of cheddar, cigar, swirl, ground cinnamon, brown syrup, brownie,
      beet sugar, rock sugar, cider, sherbet, sweet foam, sweeties, sucralose, some sherry, a lot of ginger,
      lots of butter, shaker, treacle
  - sentences:
      - "I want a {} latte"
      - "Get me a {} ice coffee with skin milk."
    names: >
      french roast, blonde roast, italian roast, house roast, city roast, white roast, dark chocolate, light foam,
      mild roast, decaf, medium hot, dark rum, light ice, light toast, dark roux, light rum, dark rye, medium rare,
      medium ground, light brew, night roast, hard roast, premium roast, dark toast, light froth, light rye,
      dark malt, medium grind, dark blend, dark brew, deep roast, bright roast, indian roast
  - sentences:
      - "brew a {} mocha with cream"
      - "I'd like a {} dark rose moka."
    names: >
      quad shot, half shot, extra shot, long shot, single origin, double cup, triple pump, two shot, double strength,
      simple syrup, double chocolate, single malt, single pot, double hot, triple chocolate, single scoop,
      ginger shot, double shake, double malt, single serve, double pot, triple sec, double scoop, little shot,
      single spot, bubble tea
  - sentences:
      - "may I have a {} cappuccino"
      - "Give me a {} medium rose ice coffee."
    names: >
      ten ounce, six ounce, sixty ounce, thirty ounce, fifteen ounce, eighteen ounce, tall, grande, venti, regular,
      huge, mini, twelve inch, two ounce, short, jumbo, nine ounce, forty ounce, thirteen ounce, twelve pack, larger,
      middle, largest, maximum, slim, family, twenty four ounce, eighty ounce, eight inch, smaller, medio, lunch size,
      mild, standard, smart, kids
demo:
  - sentences:
      - "turn on the {} lights"
      - "Swich on the lites in the {}."
    names: >
      chicken coop, garbage, gallery, ballroom, mudroom, back room, bath house, lunch room, landing, lobby,
      lounge bar, stable, hull, wall, pool, doorway, walkway, orchard, attic, dining room, sitting room, giving tree,
      guest room, barge, coffers, portico, patio, cellar, nursery, workshop, kitchenette, garden, garret, boardroom,
      red room, bar room, boot room, laundry, lodge, loft, studio, stairway, hill, stall, hatchway, alleyway,
      driveway, outhouse, annex, sewing room, linen room, living wall, carriage house, cottage, office shed, perch,
      den, pantry, basement, sauna
