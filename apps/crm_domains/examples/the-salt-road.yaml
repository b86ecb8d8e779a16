title: The salt road
pitch: >-
  An example game. Four small powers on one river, a warlord upstream, and six seasons of finding out
  what a little Power does to people.
ruleset: crm_domains
start: 2026-01-05T09:00:00Z
players: [north, east, south, west]
steps:
  - by: north
    move: apply
    name: Heronsgate
    description: A toll town on stilts, where the river meets the salt flats. Everything is for sale, including the tide tables.
    backgrounds: 2
    traits: {power: 3, quality: 2, magnitude: 3, corruption: 1, military: 2}
    leader: {name: Reeve Ansa, attributes: {intelligence: 4, charisma: 3}, abilities: {bureaucracy: 4, socialize: 3}}
  - by: east
    move: apply
    name: The Kiln
    description: Potters who turned to religion, and found that it fired well.
    backgrounds: 1
    traits: {power: 2, quality: 2, magnitude: 2}
    leader: {name: Mother Slip, attributes: {charisma: 4, wits: 3}, abilities: {performance: 4, socialize: 3, craft: 5}}
  - by: south
    move: apply
    name: Low Tamarisk
    description: Nine villages that share a well and a grudge.
    backgrounds: 1
    traits: {power: 2, magnitude: 3, corruption: 2, military: 2}
    leader: {name: Old Ferrow, attributes: {perception: 3, intelligence: 3}, abilities: {bureaucracy: 2, war: 3}}
  - by: west
    move: apply
    name: Lantern Isle
    description: A library with a fishing fleet attached.
    backgrounds: 1
    traits: {power: 2, quality: 2, magnitude: 2}
    leader: {name: The Archivist, attributes: {intelligence: 5}, abilities: {lore: 5, bureaucracy: 3}}
  - {by: gm, move: approve, domain: Heronsgate}
  - {by: gm, move: approve, domain: The Kiln}
  - {by: gm, move: approve, domain: Low Tamarisk}
  - {by: gm, move: approve, domain: Lantern Isle, traits: {quality: 3}, reason: "Free books count for something."}
  - by: gm
    move: create_domain
    name: Karsk
    description: A fortress at the head of the river. It produces nothing, and is never short.
    traits: {military: 4, power: 3, magnitude: 4, corruption: 3}
    leader: {name: The Margrave, attributes: {manipulation: 4}, abilities: {war: 5, socialize: 2}}
  - {by: gm, move: set_tribute, domain: Low Tamarisk, partner: Karsk, talents: 3, reason: An old arrangement about not being burnt}
  - {by: gm, move: define_charm, name: Speed the Wheels, essence: 3, effect: speed, text: Up to 3 on one Work that the user oversees in person.}
  - by: gm
    move: start
    text: The Realm's last tax barge went down the river a year ago, and did not come back. It is dawning on everyone along the salt road that nobody is in charge.

  # Season 1
  - by: north
    move: order
    domain: Heronsgate
    works: [{kind: route, partner: The Kiln, ours: 2, theirs: 2, talents: 12}, {kind: improve, trait: quality, talents: 9}]
    leader: &fight {action: fight, attribute: intelligence, ability: bureaucracy}
    text: Salt needs jars. I trust that the Kiln can see where this is going.
  - by: east
    move: order
    domain: The Kiln
    works: [{kind: route, partner: Heronsgate, ours: 2, theirs: 2, talents: 4}, {kind: improve, trait: magnitude, talents: 9}]
    leader: &preach {action: fight, attribute: charisma, ability: socialize}
    text: We have prayed on it, and the answer was wholesale.
  - {by: south, move: order, domain: Low Tamarisk, works: [{kind: improve, trait: quality, talents: 7}], tribute: {Karsk: 3}, leader: *fight}
  - {by: west, move: order, domain: Lantern Isle, works: [{kind: change, what: Light the Drowned Beacon, talents: 12}], leader: *fight}
  - {by: gm, move: rate_work, domain: Lantern Isle, what: Light the Drowned Beacon, difficulty: 3, need: 15}
  - {at: 2026-02-01T18:00:00Z}
  - {by: gm, move: roll_turn}
  - {by: gm, move: post_turn, text: "A quiet spring, spent on foundations. Divers from the Isle report that the old beacon is upright, forty feet down, and faintly warm."}

  # Season 2
  - {by: north, move: order, domain: Heronsgate, works: [{kind: improve, trait: magnitude, talents: 16}], leader: *fight}
  - {by: east, move: order, domain: The Kiln, works: [{kind: purchase, what: A bell of glazed clay, resources: 4, talents: 6}], leader: *preach}
  - {by: gm, move: order, domain: Karsk, works: [{kind: train, what: the Iron Geese, talents: 13}], dragons_at_war: 2}
  - {at: 2026-03-01T20:00:00Z}
  - {by: gm, move: roll_turn}
  - {by: gm, move: post_turn, text: "The Margrave drills his favourite Dragon on the river bank, where everyone going past can get a good look."}
  - {by: south, move: speak, text: "Old Ferrow forgot to send the tribute. He would like it known that he forgot *on purpose*."}

  # Season 3
  - by: gm
    move: event
    title: The Margrave collects
    text: Two Dragons come down to Low Tamarisk to ask about the oversight. They leave with the militia's horses.
    domains: [Low Tamarisk]
    changes: {military: -1}
  - {by: gm, move: grant_raid, domain: Karsk, talents: 4, reason: Horses}
  - {by: south, move: order, domain: Low Tamarisk, works: [{kind: improve, trait: military, talents: 5}], leader: *fight, text: Fine.}
  - {by: west, move: invoke, charm: Speed the Wheels, amount: 3, domain: Lantern Isle, work: change_Light the Drowned Beacon, text: The Archivist goes down in the diving bell herself.}
  - {by: gm, move: rule_charm, number: 5, reason: "In person, certainly."}
  - {by: west, move: order, domain: Lantern Isle, works: [{kind: change, what: Light the Drowned Beacon, talents: 8}], leader: {action: assist, work: 1, attribute: intelligence, ability: lore}}
  - {at: 2026-04-01T19:00:00Z}
  - {by: gm, move: roll_turn}
  - {by: gm, move: post_turn, text: "On still nights there is a green glow under the water off Lantern Isle. The fish are delighted."}

  # Season 4
  - {by: south, move: create_hero, sheet: {name: Wick, attributes: {dexterity: 5}, abilities: {larceny: 5, stealth: 4}}}
  - {by: south, move: intervene, hero: Wick, domain: Karsk, effect: remove_dice, work: train_the Iron Geese, attribute: dexterity, ability: larceny, text: She steals every left boot in the barracks.}
  - {by: gm, move: rule_intervention, number: 6, trait: quality, stunt: 3}
  - {by: gm, move: order, domain: Karsk, works: [{kind: train, what: the Iron Geese, talents: 9}]}
  - {by: north, move: order, domain: Heronsgate, works: [{kind: route, partner: Lantern Isle, ours: 3, theirs: 2, talents: 16}], leader: *fight}
  - {by: west, move: order, domain: Lantern Isle, works: [{kind: route, partner: Heronsgate, ours: 2, theirs: 3, talents: 2}, {kind: change, what: Light the Drowned Beacon, talents: 5}], leader: *fight}
  - {at: 2026-05-01T21:00:00Z}
  - {by: gm, move: roll_turn}
  - {by: gm, move: post_turn, text: "The Iron Geese spend the summer marching in circles, for reasons that their officers decline to put in writing."}

  # Season 5: the storyteller is away, and the site posts by itself.
  - {by: east, move: order, domain: The Kiln, works: [{kind: reduce_corruption, talents: 7}], leader: *preach, text: Somebody has been selling indulgences by the dozen. We only do singles.}
  - {at: 2026-06-04T09:00:00Z}

  # Season 6
  - {by: north, move: order, domain: Heronsgate, works: [{kind: improve, trait: military, talents: 12}], tribute: {Low Tamarisk: 3}, leader: *fight, text: "A gift for the nine villages, who stand between us and Karsk. Long may they."}
  - {by: south, move: order, domain: Low Tamarisk, works: [{kind: improve, trait: quality, talents: 4}], leader: *fight}
  - {at: 2026-07-01T18:30:00Z}
  - {by: gm, move: roll_turn}
  - {by: gm, move: post_turn, text: "A year and a half without a master, and the river has begun to look like a country. The Margrave has noticed. He has sent to ask, politely, for a map."}
  - {by: east, move: describe_domain, domain: The Kiln, intimacies: [The congregation (fierce pride), The apprentices (weary devotion)]}
  - {by: east, move: order, domain: The Kiln, works: [{kind: route, partner: Low Tamarisk, ours: 1, theirs: 2, talents: 6}], leader: *preach}
  - {as: visitor, expect: {season: 7, domains.The Kiln.order: null}}
