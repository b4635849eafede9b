# Spell each name as Home Assistant does. Aliases are other ways to say it, and need not exist there.
areas:
  - kitchen
  - {name: living room, aliases: [lounge]}
  - bedroom
  - study
floors: [upstairs, downstairs]
devices:
  - {name: floor lamp, domain: light}
  - {name: coffee machine, domain: switch, aliases: [coffee maker]}
  - {name: desk fan, domain: fan}
  - {name: bay window blind, domain: cover, device_class: blind}
  - {name: front door, domain: lock}
  - {name: boiler, domain: climate}
  - {name: TV, domain: media_player, aliases: [television, telly]}
  - {name: errands, domain: todo}
