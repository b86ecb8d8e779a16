title: The long way round
pitch: >-
  An example game. Four creators, a ship with opinions, and an attempt to build something that can
  carry a tune home.
ruleset: aglaia_crafting
start: 2026-03-02T09:00:00Z
players: [north, east, south, west]
steps:
  - by: gm
    move: speak
    text: |
      The *Aglaia* has been asleep for a long time, and she wakes hungry. Lamps come on down a corridor that nobody has swept. Four berths unlatch.

      She has one thing to say to you, and she says it by way of the plumbing: **make me something I have not seen.**
  - by: north
    move: create_creator
    name: Wren
    type: crafter
    text: Wren is out of her berth before it has finished opening, and is already looking at the hinge. "Who made this? It's lovely. I could do better."
  - by: east
    move: create_creator
    name: Bramble
    type: gatherer
    text: Bramble has eleven pockets and counts them twice. All empty. It is the worst morning of his life.
  - by: south
    move: create_creator
    name: Odile
    type: trader
    text: '"Before anyone agrees to anything," says Odile, still lying down, "has the ship mentioned a fee?"'
  - by: west
    move: create_creator
    name: Pim
    type: peasant
    text: Pim thinks there may have been a mistake. He only came aboard to deliver turnips.
  - {by: gm, move: chat, text: "Welcome, all. Orders lock at 20:00 and I'll usually post within the hour. Miss a day and you just sleep through it, so no guilt."}
  - {by: west, move: chat, text: "First game. Is there a wrong thing to do on turn one?"}
  - {by: east, move: chat, text: "No. Gather if in doubt. The order page shows your odds before you commit."}
  - {at: 2026-03-02T11:00:00Z}
  - {by: gm, move: start}

  # Old Carrow
  - {by: north, move: claim, item: scrap, count: 4}
  - by: north
    move: craft
    item: tuning fork
    skill: metalwork
    using: {scrap: 2}
    text: Wren finds a tram rail that still rings when she kicks it, and decides that everything ought to be measured against that note.
  - {by: east, move: gather, text: "Bramble goes up the nearest tower by the outside, since the stairs look picked over."}
  - {at: 2026-03-03T08:20:00Z}
  - {by: south, move: claim, item: scrap, count: 5}
  - {by: south, move: trade, offer: {scrap: 5}, text: '"Scrap? Madam, this has been to *space*."'}
  - {by: west, move: gather, text: Pim looks for someone to sign for the turnips.}
  - {at: 2026-03-03T20:25:00Z}
  - {by: gm, move: roll_turn, dice: [58, 41, 66, 49, 55, 63, 61, 38, 72, 34]}
  - {by: gm, move: name_find, creator: east, name: clock spring}
  - {by: gm, move: name_find, creator: south, name: street map}
  - by: gm
    move: post_turn
    text: |
      Bramble comes out on top of a dead clock tower with his sleeves full of springs. Far below, Wren strikes her new fork on her knee, and every pigeon in the district turns to look.

      The roof farmers do not believe a word that Odile says, but they enjoy it enough to pay. Nobody signs for the turnips.

  - {at: 2026-03-04T07:45:00Z}
  - {by: east, move: give, item: clock spring, count: 3, to: north, text: '"They were poking me," Bramble says, not meeting her eye.'}
  - by: north
    move: craft
    item: clockwork apprentice
    skill: clockwork
    using: {clock spring: 3}
    text: Six arms, a little apron, and it builds whatever Wren hums at it.
  - {by: gm, move: return_order, creator: north, reason: "It makes things, which rule 7 forbids. Keep the humming, lose the arms?"}
  - {by: north, move: craft, item: music box, skill: clockwork, using: {clock spring: 3}, text: "Wren unscrews the arms, sulking. What is left can only sing."}
  - {by: east, move: gather, search: bell bronze, text: "Where there was a clock, Bramble reasons, there was a bell."}
  - {by: south, move: gather, text: "Odile follows her new map to a place marked *Treasury*, with no great hope."}
  - {by: west, move: gather, text: Pim sits down on a step to think. The step is loose.}
  - {at: 2026-03-04T20:40:00Z}
  - {by: gm, move: roll_turn, dice: [77, 68, 59, 31, 45, 93, 82, 85]}
  - {by: gm, move: name_find, creator: west, name: gold leaf}
  - by: gm
    move: post_turn
    text: |
      The music box plays nine notes. On the ninth, the *Aglaia* dims all her lamps, the way a cat shuts its eyes.

      The Treasury is a pond. The belfry is empty. But under Pim's step, where some gilder hid them against a bad year, lie three books of gold.

  - {at: 2026-03-05T12:10:00Z}
  - {by: west, move: give, item: gold leaf, count: 1, to: south, text: "Pim asks Odile whether it is worth anything. She has to sit down."}
  - {by: south, move: trade, offer: {gold leaf: 1, street map: 1}, text: "She sells the gold, and throws in the map with the pond freshly labelled *Spa*."}
  - {by: east, move: gather, search: bell bronze, text: Bramble tries the cellar. Bells are heavy; they would have gone down.}
  - {by: west, move: gather}
  - {at: 2026-03-05T20:15:00Z}
  - {by: gm, move: roll_turn, dice: [22, 66, 57, 81, 56, 12, 47]}
  - {by: gm, move: name_find, creator: south, name: opera glasses}
  - {by: gm, move: name_find, creator: west, name: rusty wire}
  - by: gm
    move: post_turn
    text: Wren sleeps through the last day with a screwdriver in her fist. Bramble has to be winched out of the cellar, still shouting that he can *smell* bronze. The ship has heard enough about it, and casts off.

  # Aerie
  - {at: 2026-03-06T09:30:00Z}
  - {by: west, move: stow, item: rusty wire, count: 25}
  - {by: north, move: claim, item: rusty wire, count: 6}
  - by: north
    move: craft
    item: wind harp
    skill: metalwork
    using: {rusty wire: 6, tuning fork: 1}
    text: A whole world made of draught, and nobody has thought to put strings across it. Wren climbs out on the bowsprit to work.
  - {by: gm, move: set_difficulty, creator: north, modifier: -10, reason: Working one-handed over a bottomless sky}
  - {by: east, move: gather, text: "Bramble, forbidden to say the word *bell*, goes bird's-nesting."}
  - {by: south, move: trade, offer: {opera glasses: 1}, text: "On a world where the neighbours drift, everybody wants to see what they are up to."}
  - {by: west, move: craft, item: gilded turnip, skill: gilding, using: {gold leaf: 1}, text: Pim has had an idea. He is not used to it.}
  - {at: 2026-03-06T20:50:00Z}
  - {by: gm, move: roll_turn, dice: [52, 74, 48, 64, 39, 58, 74, 69, 90, 6]}
  - {by: gm, move: name_find, creator: east, name: roc feather}
  - {by: gm, move: name_find, creator: south, name: glider harness}
  - by: gm
    move: post_turn
    text: |
      The harp catches its first gust at sunset, and three islands haul themselves closer to listen. Odile works the crowd.

      Pim opens his book of gold leaf outdoors, on Aerie. It is very beautiful, for about four seconds.
  - {by: west, move: speak, text: '"I still have the turnip," says Pim.'}
  - {by: west, move: chat, text: "A 6! Worth it."}

  - {at: 2026-03-07T10:05:00Z}
  - {by: north, move: buy_equipment, action: craft, levels: 1, text: Wren spends nearly everything on a proper vice.}
  - {by: east, move: give, item: roc feather, count: 4, to: north}
  - {by: north, move: craft, item: feather bellows, skill: clockwork, using: {roc feather: 4, scrap: 2}, text: "The harp needs weather. Wren intends to keep some in a box."}
  - {by: east, move: gather, search: storm sap, text: Bramble borrows a kite and goes to tap a thundercloud.}
  - {by: west, move: gather, text: Pim goes to look for his gold. Some of it must have come down.}
  - {at: 2026-03-07T20:20:00Z}
  - {by: gm, move: roll_turn, dice: [63, 52, 70, 85, 71, 77, 60, 33, 41]}
  - by: gm
    move: post_turn
    text: Bramble returns with no eyebrows and six jars that mutter. The bellows work so well that the galley door is now on a different island.
  - {by: gm, move: record_damage, creator: north, amount: 20, reason: One galley door}

  # The GM is away for the day, and the site posts the turn by itself.
  - {at: 2026-03-08T13:00:00Z}
  - {by: gm, move: chat, text: "I'm travelling tonight. The site will roll and post for me in the morning."}
  - {by: east, move: give, item: storm sap, count: 2, to: south}
  - {by: south, move: trade, offer: {storm sap: 2}, text: '"Keep it away from the cat," Odile advises, "and from anything else that you are fond of."'}
  - {by: east, move: gather}
  - {by: west, move: craft, item: gilded turnip, skill: gilding, using: {gold leaf: 1}, text: "Indoors, this time."}
  - {at: 2026-03-09T08:00:00Z, dice: [40, 18, 62, 47, 44, 64, 79, 88, 61]}

  # Cinderfall
  - by: gm
    move: speak
    text: |
      The [[gilded turnip]] is placed on the bridge. The *Aglaia* regards it all the way to the next star. She has, she concedes, not seen one before.

      You land in a warm grey snow. Somewhere up the mountain, unmistakably, somebody is casting a bell.
  - by: west
    move: write_page
    title: Gilded turnip
    text: A turnip, gilded. Made by Pim on Aerie, at the second try. It stands on the bridge of [[the Aglaia]].
  - by: gm
    move: write_page
    title: The Aglaia
    text: |
      A ship, and the nearest thing this story has to a patron. She speaks through the plumbing.

      ## What she likes

      Music, and anything that she has not seen before. So far that means Wren's music box and the [[gilded turnip]].

      ## What she does not

      Being asked for [[bell bronze]].

      ## Rulings

      - A device that only plays or moves is fine. One that builds is not.
  - {by: east, move: gather, search: bell bronze, text: Bramble is already running.}
  - {at: 2026-03-09T10:30:00Z}
  - by: south
    move: trade
    offer: {glider harness: 1}
    text: Odile finds the family with the highest forge and the longest walk to work.
  - {as: visitor, expect: {world: 3, turn: 1, phase: orders, creators.west.inventory.gilded turnip.count: 1}}
