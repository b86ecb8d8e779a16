title: The toll bridge
pitch: An example game, with a small sheet of its own. Two travellers, one bridge, and whatever lives under it.
ruleset: open_table
start: 2026-03-02T09:00:00Z
players: [north, south]
house_rules: {system: A homemade d20 game}
steps:
  - by: gm
    move: define_sheet
    counters:
      HP: {per: character, start: 12, least: 0, most: 12, set_by: owner, group: In a fight, beside_story: true}
      Might: {per: character, start: 1, set_by: owner, group: In a fight}
      Wits: {per: character, start: 1, set_by: owner, group: In a fight}
      Purse: {per: character, start: 4, least: 0, set_by: owner, seen_by: owner, group: Carried}
      Gear: {per: character, holds: text, set_by: owner, group: Carried}
      Spooked: {per: character, holds: yes_no, seen_by: gm}
      Daylight: {per: world, start: 5, least: 0, most: 5, beside_story: true}
    clauses:
      - {when: round, for: world, then: [{counter: Daylight, add: -1}]}
      - {action: Strike, times: 1, target: character, then: [{counter: HP, of: target, add: "-(1d6 + Might)"}]}
  - {by: north, move: create_character, name: Hale, about: "A carter, and late already."}
  - {by: south, move: create_character, name: Tamsin, about: "Reads every sign twice, in case it has changed its mind."}
  - {by: gm, move: create_character, name: Tollkeeper, hidden: true, about: "Mostly moss."}
  - {by: gm, move: create_character, name: Eel, hidden: true}
  - {by: north, move: set_counter, counter: Might, character: Hale, value: 3}
  - {by: south, move: set_counter, counter: Wits, character: Tamsin, value: 4}
  - {by: gm, move: start, text: "The bridge has a gate, the gate has a bell, and the bell has no rope."}
  - {by: south, move: speak, text: 'Tamsin leans over the parapet. "Something has been breathing on this." [roll]1d20+Wits[/roll]', dice: [13]}
  - {by: gm, move: revise, character: Tollkeeper, hidden: false}
  - {by: gm, move: speak, voice: Tollkeeper, text: '"Two legs, two pennies," says the arch, and stands up. "The horse is eight."'}
  - {by: gm, move: open_round, hours: 48, text: "Hale has four pennies, and is fond of the horse."}
  - {by: north, move: take_action, character: Hale, action: Strike, target: Tollkeeper, dice: [2]}
  - {by: north, move: speak, text: Hale pays with the cart jack.}
  - {by: south, move: speak, text: 'Tamsin asks to see the tariff in writing. [roll]1d20+Wits[/roll]', dice: [17]}
  - {by: gm, move: take_action, character: Tollkeeper, action: Strike, target: Hale, dice: [3]}
  - {by: gm, move: open_round, hours: 48, text: "It swats Hale into the nettles, and starts patting itself down for paperwork."}
  - {by: north, move: speak, text: Hale comes up out of the nettles with a new plan and the same jack.}
  - {as: visitor, expect: {round: 2, owing: [Tamsin], counters.HP.Tollkeeper: 7, counters.Daylight.world: 3, characters.Eel: null}}
