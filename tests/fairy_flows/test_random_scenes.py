"""Random scenes, checked against a second, plainer reading of the rules."""

import random
from collections import Counter
from itertools import permutations, product

import pytest

from apps.engine.context import Context
from apps.engine.dice import Dice
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.fairy_flows.geometry import Layout
from apps.fairy_flows.rules.actions import Action
from tests.fairy_flows.conftest import CAST, Glade

NAMES = list(CAST)


def read(web):
    """Each member's component, and each link with the components at its ends."""
    links = {link.as_end: link for link in web.links}

    def foot(end):
        return foot(links[end].ends[0]) if end in links else end

    component = {member.name: frozenset([member.name]) for member in web.members}
    for link in web.links:
        if (link.speed, link.kind) == ("fast", "connection"):
            joined = component[foot(link.ends[0])] | component[foot(link.ends[1])]
            component |= dict.fromkeys(joined, joined)
    return component, [(link, *(component[foot(end)] for end in link.ends)) for link in web.links]


def check(glade):
    web, view = glade.scene.web, glade.view("gm")
    component, links = read(web)
    fast = {(a, b) for link, a, b in links if (link.speed, link.kind) == ("fast", "diode")}
    live = []
    for link, a, b in links:
        assert link.kind == "connection" or a != b
        dormant = link.speed == "slow" and ((a, b) in fast if link.kind == "diode" else a == b)
        assert view.links[link.number].status == ("dormant" if dormant else "live")
        live += [] if dormant else [(link, a, b)]
    for (one, a, b), (other, c, d) in permutations(live, 2):
        if one.kind == other.kind == "diode":
            assert (a, b) != (d, c)
        elif (one.speed, one.kind) == ("slow", "diode"):
            assert {a, b} != {c, d}
    for name in view.scenes[1].cast:
        upstream = {component[name]}
        for _ in web.members:
            upstream |= {a for link, a, b in live if link.kind == "diode" and b in upstream}
        held = [m.tokens["power"] for m in web.members if component[m.name] in upstream]
        assert view.characters[name].power == sum(held)


def any_move(chance, web):
    names = [member.name for member in web.members]
    ends = names * 3 + [link.as_end for link in web.links[:6]]
    link = chance.choice([link.number for link in web.links] or [1])
    who, speed = chance.choice(NAMES), chance.choice(["fast", "slow", "slow"])
    group = [name for name in sorted(read(web)[0].get(who, ())) if chance.random() < 0.5]
    to = {"character": who, "to": chance.choice(ends), "speed": speed}
    kind = chance.choice(["connection", "diode"])
    moves = [
        (6, "connect", to),
        (12, "diode", {**to, "group": group, "inward": chance.random() < 0.3}),
        (4, "slow", {"character": who, "group": group}),
        (3, "release", {"character": who, "link": link}),
        (2, "cut", {"link": link}),
        (3, "place", {"kind": kind, "speed": speed, "ends": chance.sample(ends, 2)}),
        (2, "set_tokens", {"character": who, "power": chance.randrange(4)}),
        (1, "deplete", {"character": who, "target": chance.choice(names)}),
        (1, "act", {"character": who, "target": chance.choice(ends)}),
        (0.3, "leave_scene", {"character": who}),
        (1, "enter", {"character": who, "scene": 1}),
    ]
    return chance.choices(moves, [weight for weight, *_ in moves])[0][1:]


@pytest.mark.parametrize("seed", range(6))
def test_random_scenes_keep_the_rules_and_do_what_the_preview_said(seed):
    glade, chance, seen = Glade(seed=seed, dice="3d6+12"), random.Random(seed), Counter()
    now = Layout(glade.scene.web)
    for _ in range(220):
        glade.scene.spent.clear()
        before = glade.scene.web.model_copy(deep=True)
        name, arguments = any_move(chance, before)
        move, attempt = parse(glade.rules.moves[name], arguments), None
        try:
            if isinstance(move, Action):
                context = Context(
                    glade.rules, "gm", glade.roster, glade.now, glade.zone, Dice(glade.source)
                )
                attempt = move.attempt(move.moment(glade.state, context))
                assert glade.scene.web == before
            glade.do("gm", name, **arguments)
        except Refusal:
            assert attempt is None
            continue
        check(glade)
        after = glade.scene.web
        gone = {link.number for link in before.links} - {link.number for link in after.links}
        roll = attempt and attempt.check and glade.who(move.character).last_roll
        if roll and not roll.success:
            assert after == before
            seen["failures"] += 1
        elif attempt:
            assert gone == {each.link.number for each in attempt.cuts}
            seen["cuts"] += bool(gone)
        if roll:
            assert roll.needed == attempt.check.needed
        was, now = now, Layout(after)
        assert all(
            now.points[m.name] == was.points.get(m.name) for m in after.members if name != "enter"
        )
        if not gone:
            assert was.routes.items() <= now.routes.items()
    assert min(seen["failures"], seen["cuts"]) >= 5


@pytest.mark.parametrize("name", ["Rill", "Beast"])
def test_the_chance_is_exact(name):
    glade, wins = Glade(), 0
    link = {"character": name, "to": "Wren", "speed": "slow"}
    move, start = parse(glade.rules.moves["connect"], link), glade.state
    context = Context(glade.rules, "gm", glade.roster, glade.now, glade.zone, Dice(glade.source))
    chance = move.attempt(move.moment(start, context)).check.chance
    for dice in product(range(1, 7), repeat=3):
        glade.state = start
        glade.do("gm", "connect", dice=dice, **link)
        wins += len(glade.scene.web.links)
    assert chance * 216 == wins == {"Rill": 216, "Beast": 135}[name]
