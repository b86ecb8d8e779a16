title: The year of hats
pitch: >-
  An example game. Four Mages set out to tilt the elements, and end up legislating about headwear.
ruleset: elemental_oblivion
start: 2026-03-02T09:00:00Z
players: [cinder, zephyr, loam, brook, tansy]
steps:
  - {by: cinder, move: join, pawns: AAFFFFEE, text: I intend to win quickly and be gracious about it afterwards.}
  - {by: zephyr, move: join, pawns: AAAAFFWW, text: I have read all sixty-five rules. Twice. I have notes.}
  - {by: loam, move: join, pawns: FFEEEEWW, text: "Somebody has to hold Tertius, and I notice that nobody is watching it."}
  - {by: brook, move: join, pawns: AAEEWWWW, text: The weakest element gets to rearrange your pawns. I am content to be weak.}
  - by: gm
    move: start
    text: The World is woven, the Strengths are level, and nobody has wronged anybody yet. I shall keep the records and stay out of it.

  # Heartbeat 1
  - {by: cinder, move: call_meeting, invite: [loam], hours: 2, topic: The warming of the World}
  - {by: loam, move: accept_meeting, meeting: 1}
  - {by: cinder, move: speak, thread: meeting-1, text: "You hold two Fire. Warm it by a point and we both gain. What would you want?"}
  - {by: loam, move: speak, thread: meeting-1, text: "A rule. You have the Fire to move it. Don't ask why."}
  - {by: loam, move: motion, kind: transfer, gain: fire, lose: air}
  - by: loam
    move: motion
    kind: add_rule
    text: A Mage who opens a Meeting with a rhyme is given a hat. Hats confer dignity and nothing else.
    counters: {hats: mage}
  - {by: loam, move: offer_agreement, motions: [1, 2], signers: [cinder]}
  - {by: cinder, move: sign, agreement: 1}
  - {by: cinder, move: done}
  - {by: loam, move: done}
  - {by: zephyr, move: speak, text: "I read the minutes. \"And nothing else,\" says the Mage who will amend it later."}
  - {at: 2026-03-04T10:00:00Z}

  # Heartbeat 2
  - {by: cinder, move: vote, proposal: 1, side: for}
  - {by: loam, move: vote, proposal: 1, side: for}
  - {by: zephyr, move: vote, proposal: 1, side: against}
  - {by: brook, move: vote, proposal: 1, side: for}
  - {by: zephyr, move: call_meeting, invite: [brook], hours: 1}
  - {by: brook, move: accept_meeting, meeting: 2}
  - {by: brook, move: motion, kind: transfer, gain: water, lose: earth}
  - {by: zephyr, move: motion, kind: renumber, rule: 62, old: 6, new: 2}
  - {by: brook, move: back, motion: 2}
  - {by: zephyr, move: prophesy, text: Loam will try to make hats count for something., mana: 40}
  - {by: zephyr, move: done}
  - {by: brook, move: done}
  - {at: 2026-03-06T18:00:00Z}

  # Heartbeat 3
  - {by: zephyr, move: vote, proposal: 2, side: for}
  - {by: brook, move: vote, proposal: 2, side: for}
  - {by: loam, move: call_meeting, invite: [cinder, brook], hours: 4}
  - {by: cinder, move: accept_meeting, meeting: 3}
  - {by: brook, move: accept_meeting, meeting: 3}
  - {by: loam, move: speak, thread: meeting-3, text: "Friends, be seated, stay a while. / Let us cheat the rest in style."}
  - {by: loam, move: motion, kind: trade, gives: {loam: earth, brook: water}}
  - {by: brook, move: motion, kind: ruling, text: '"While" and "style" rhyme for the purposes of rule 66.'}
  - {by: loam, move: back, motion: 2}
  - {by: cinder, move: back, motion: 2}
  - {by: cinder, move: back, motion: 1}
  - {by: cinder, move: prophesy, text: Fire will reach thirteen., mana: 25}
  - {at: 2026-03-06T22:00:00Z}
  - {by: gm, move: set_counter, counter: hats, mage: loam, value: 1, reason: "The couplet in Meeting 3, as ruled"}
  - {by: brook, move: speak, text: "For the record: I was outvoted on my own pawn. It is a very fine hat, though."}
  - {at: 2026-03-09T12:00:00Z}

  # Heartbeat 4
  - {by: tansy, move: join, pawns: AAFFEEWW, sponsors: [zephyr, brook], text: I heard that there were hats.}
  - {by: zephyr, move: sponsor, mage: tansy}
  - {by: brook, move: sponsor, mage: tansy}
  - {by: cinder, move: call_meeting, invite: [zephyr], hours: 1}
  - {by: zephyr, move: accept_meeting, meeting: 4}
  - {by: cinder, move: motion, kind: transfer, gain: fire, lose: earth}
  - {by: cinder, move: motion, kind: shift, rule: 66, to: 58}
  - {by: cinder, move: done}
  - {by: zephyr, move: done}
  - {at: 2026-03-11T09:00:00Z}

  # Heartbeat 5
  - {by: cinder, move: vote, proposal: 3, side: for}
  - {by: zephyr, move: vote, proposal: 3, side: against}
  - {by: tansy, move: vote, proposal: 3, side: against}
  - {by: loam, move: formal_claim, text: I have no present plan to make hats count for anything.}
  - {by: brook, move: report_meeting, attendees: [tansy], topic: We met at the library.}
  - {by: brook, move: motion, meeting: 5, kind: transfer, gain: water, lose: air, backers: [brook, tansy]}
  - {by: brook, move: done, meeting: 5}
  - {by: tansy, move: done, meeting: 5}
  - {at: 2026-03-14T15:00:00Z}

  # Heartbeat 6
  - {by: loam, move: call_meeting, invite: [cinder], hours: 1}
  - {by: cinder, move: accept_meeting, meeting: 6}
  - by: loam
    move: motion
    kind: reword
    rule: 66
    text: A Mage who opens a Meeting with a rhyme is given a hat. A Mage with the most hats speaks first, and is not interrupted.
  - {by: cinder, move: motion, kind: transfer, gain: fire, lose: earth}
  - {by: loam, move: abstain, contest: transfer}
  - {by: cinder, move: done}
  - {by: loam, move: done}
  - {by: zephyr, move: speak, text: "Keeper? *Keeper?* Prophecy one, if you please."}
  - {by: gm, move: fulfil, prophecy: 1}
  - {by: loam, move: speak, text: I said no *present* plan.}
  - {at: 2026-03-16T11:00:00Z}

  # Heartbeat 7
  - {by: gm, move: fulfil, prophecy: 2}
  - {by: loam, move: vote, proposal: 4, side: for}
  - {by: cinder, move: vote, proposal: 4, side: for}
  - {by: tansy, move: vote, proposal: 4, side: for}
  - {by: zephyr, move: vote, proposal: 4, side: against}
  - {by: brook, move: speak, text: "Two prophecies down. One more, and whoever has the most mana wins. Loam and Cinder are a point apart, and both have gone very quiet."}
  - {at: 2026-03-18T19:00:00Z}

  # Heartbeat 8
  - {by: zephyr, move: call_meeting, invite: [brook, tansy, loam], hours: 2, topic: What to do about all this Fire}
  - {by: brook, move: accept_meeting, meeting: 7}
  - {by: tansy, move: accept_meeting, meeting: 7}
  - {by: zephyr, move: begin_meeting, meeting: 7}
  - {by: zephyr, move: motion, kind: transfer, gain: air, lose: fire}
  - {by: zephyr, move: motion, kind: renumber, rule: 59, old: 3, new: 5}
  - {by: brook, move: back, motion: 1}
  - {by: brook, move: back, motion: 2}
  - {by: tansy, move: back, motion: 2}
  - {at: 2026-03-20T09:00:00Z}

  # Heartbeat 9
  - {by: zephyr, move: vote, proposal: 5, side: for}
  - {by: cinder, move: vote, proposal: 5, side: against}
  - {by: cinder, move: speak, text: "Changing the finishing line because somebody is near it. I am shocked. Tansy, have you a moment?"}
  - {by: cinder, move: call_meeting, invite: [tansy], hours: 24, topic: An offer}
  - {by: tansy, move: accept_meeting, meeting: 8}
  - {by: cinder, move: speak, thread: meeting-8, text: "One small prophecy that is sure to come true, and a vote against proposal 5. In return I propose you as Keeper."}
  - {by: cinder, move: motion, kind: keeper, mage: tansy}
  - {as: visitor, expect: {heartbeat: 9, proposals.1.status: passed, proposals.2.status: passed, proposals.3.status: failed, proposals.4.status: passed, proposals.5.status: voting, strengths.fire: 12, meetings: {}}}
