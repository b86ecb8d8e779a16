title: The stone garden
pitch: >-
  An example game in three scenes. A princess, a basilisk with a grievance, and the fairies who were
  only supposed to be watching.
ruleset: fairy_flows
start: 2026-03-02T09:00:00Z
players: [north, east, south, west]
steps:
  - {by: north, move: create_character, name: Wren, kind: watch_fey, about: "Keeps the tower's log. Has not missed a night in ninety years."}
  - {by: east, move: create_character, name: Wisp, kind: watch_fey, about: "Wren's apprentice, who reads the log for the gossip."}
  - {by: south, move: create_character, name: Princess, kind: mortal, about: "Seventh of seven, and sent to the tower mostly to free a bedroom."}
  - {by: west, move: create_character, name: Rill, kind: trickle_fey, praxis: 3, about: "Gets everywhere in the end."}
  - {by: gm, move: create_character, name: Basilisk, kind: creature, about: "Everyone it has ever looked at fondly is now in the garden."}
  - {by: gm, move: create_character, name: Ember, kind: spark_sprite}
  - {by: gm, move: create_character, name: Murk, kind: darkness_sprite}
  - {by: gm, move: create_character, name: Tock, kind: nicknob}
  - {by: gm, move: start}

  - by: gm
    move: open_scene
    name: The tower
    flow: Is she turned to stone?
    cast: [Wren, Wisp, Princess, Basilisk]
    text: Something is coming up the stairs, slowly, with its eyes shut. Two watch-fey sit in the rafters with the log open between them.
  - {by: gm, move: place, kind: connection, speed: fast, ends: [Wren, Wisp]}
  - {by: gm, move: place, kind: connection, speed: fast, ends: [Princess, Basilisk]}
  - {by: gm, move: set_tokens, character: Wren, power: 3}
  - {by: gm, move: set_tokens, character: Princess, power: 2}
  - {by: north, move: diode, character: Wren, to: Princess, speed: fast, dice: [4, 4, 4], text: "*We observe,* Wren says, and lets down one thread of spider silk, purely to observe with."}
  - {by: east, move: diode, character: Wisp, to: Basilisk, speed: fast, dice: [5, 5, 4], text: "Wisp lets down a rope."}
  - {by: gm, move: act, character: Basilisk, target: Princess, deed: look at her, dice: [3, 4, 4], text: '"I only want to see who has been singing," it says, and opens one eye.'}
  - {by: north, move: interfere, character: Wren, target: Basilisk, dice: [6, 4, 3], text: "The log lands squarely on its face. Ninety years of it."}
  - {by: south, move: cast, character: Princess, spell: Flight, power: 3, dice: [4, 4, 4], text: "There is a good deal of someone else's magic coming down that rope. She helps herself."}
  - {at: 2026-03-03T18:00:00Z}
  - {by: gm, move: next_round, scene: 1, text: "The princess is a foot off the floor. The basilisk has noticed the rafters."}
  - {by: gm, move: connect, character: Basilisk, to: Wren, speed: fast, dice: [5, 5, 4], text: "It rears, and comes an inch short."}
  - {by: east, move: diode, character: Wisp, to: Basilisk, speed: slow, dice: [5, 5, 5], text: '"A spare," Wisp explains.'}
  - {by: south, move: sharpen, character: Princess, flow: "Why did it climb all those stairs?", dice: [6, 5, 3], text: "She could leave by the window now. She finds that she would rather ask."}
  - {by: gm, move: rule_bid, scene: 1}
  - {by: gm, move: resolve_flow, scene: 1, answer: "It is lonely, and wants its garden back as people.", dice: [1, 2, 7], text: "She promises to help before anyone can stop her. On the way out she finds that she has kept the wings."}

  - {at: 2026-03-05T09:00:00Z}
  - by: gm
    move: open_scene
    name: The mill pond
    flow: What does the pond remember?
    cast: [Rill, Princess, Murk, Tock]
    text: The pond saw every one of them turned. It is under a fog, and the fog is called Murk.
  - {by: gm, move: add_thing, name: The pond, mist: 4}
  - {by: gm, move: place, kind: connection, speed: fast, ends: [Murk, The pond], rating: 22}
  - {by: gm, move: source, character: Murk, text: "The far bank goes out like a candle."}
  - {by: west, move: connect, character: Rill, to: The pond, speed: slow, dice: [1, 2, 1], text: "Rill sits on the bank and lets one toe soak in. There is no hurry."}
  - {by: south, move: connect, character: Princess, to: Murk, speed: fast, dice: [4, 5, 3], text: "She flies straight in."}
  - {at: 2026-03-07T10:00:00Z}
  - {by: west, move: act, character: Rill, target: The pond, deed: ask for the first name, dice: [5, 4, 4], text: '"Who was first?" Rill asks, a drop at a time.'}
  - {by: gm, move: force_shut, character: Tock, dice: [4, 4, 5], text: '"Closing time," says the nicknob, who was the first one''s friend, and pulls the sluice.'}
  - {by: gm, move: rule_bid, scene: 2, real: ["Tock's grief", The promise], dice: [6], text: "By morning there is only mud, and nobody is sure that there was a pond."}

  - {at: 2026-03-09T09:00:00Z}
  - by: gm
    move: open_scene
    name: The garden
    deeper: 2
    cast: [Wren, Wisp, Rill, Princess, Basilisk, Ember, Tock]
    text: Forty statues, and a puddle that has followed Rill home. Waking even one will take eight power.
  - {by: gm, move: add_thing, name: First statue}
  - {by: gm, move: place, kind: connection, speed: fast, ends: [Wren, Wisp]}
  - {by: gm, move: place, kind: connection, speed: fast, ends: [Basilisk, Ember]}
  - {by: gm, move: place, kind: connection, speed: fast, ends: [Tock, First statue], rating: 24}
  - {by: gm, move: set_tokens, character: Ember, power: 3}
  - {by: gm, move: set_tokens, character: Wren, power: 3}
  - {by: gm, move: source, character: Ember, text: "Ember has been told that there will be a bonfire."}
  - {by: south, move: diode, character: Princess, to: Basilisk, speed: fast, inward: true, dice: [6, 5, 4], text: '"Give me everything you have," she says, "and keep your eyes shut."'}
  - {by: north, move: diode, character: Wren, to: Princess, speed: fast, dice: [3, 5, 4], text: "Wren writes *intervened* in the log, and underlines it."}
  - {by: west, move: connect, character: Rill, to: Tock, speed: slow, dice: [4, 3, 4], text: "Rill sits down by the nicknob and says nothing, at length."}
  - as: east
    expect: {characters.Princess.power: 7, characters.Princess.burns: [transformed], scenes.2.dreamlike: true, characters.Wisp.may_act: true}
