title: A short rope
pitch: An example game.
ruleset: tug
start: 2027-01-04T09:00:00Z
players: [north, south]
house_rules: {length: 8}
steps:
  - {by: north, move: pull, cry: Heave, dice: [5]}
  - {by: north, move: pull, refused: true}
  - {at: 2027-01-05T09:00:00Z}
  - {by: south, move: pull, dice: [6]}
  - {by: north, move: pull, dice: [3]}
  - {as: visitor, expect: {round: 2, rope.north: 8, winner: north}}
