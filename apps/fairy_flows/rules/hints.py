"""What the simulation's players try."""

from collections.abc import Sequence
from random import Random
from typing import Any

from apps.engine.audiences import SeatId
from apps.fairy_flows.rules.numbers import KINDS, SPRITES
from apps.fairy_flows.rules.state import State


def hints(state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
    everyone = [each.name for each in state.characters]
    own = state.character_of(seat) or pick.choice([*state.characters, None])
    scene = (own and state.scene_of(own)) or pick.choice(
        [*state.scenes[-3:], *map(state.scene, [*state.filed][-1:]), None]
    )
    free = [each.name for each in state.characters if not (each.retired or state.scene_of(each))]
    found: dict[str, Sequence[Any]] = {
        "character": [own.name] if own else [],
        "enter.character": free,
        "clear_burns.character": everyone,
        "burns": [None],
        "create_character.kind": [*KINDS, *SPRITES, *["nicknob"] * 4],
        "praxis": [5, 5, 2],
        "open_scene.cast": [free, free[:2]],
        "deeper": [each.number for each in state.deeper_flows],
        "power": [0, 0, 1, 6],
        "mist": [0, 0, 1, 6],
        "rating": [5, 20],
        "difficulty": [5, 20],
        "round": [None],
        "bid": [None],
        "real": [["the sea"]],
    }
    if scene:
        web = scene.web
        names, links = [each.name for each in web.members], [each.as_end for each in web.links]
        found |= {
            "scene": [scene.number],
            **dict.fromkeys(["to", "target"], (*names, *names, *links)),
            **dict.fromkeys(["holder", "set_tokens.character", "remove_thing.name"], names),
            "link": links,
            "release.link": [each.as_end for each in web.links if own and each.maker == own.name],
            "move_tokens": [
                {"character": own and own.name, "holder": giver.name, "to": taker, "power": 1}
                for giver in web.members
                for taker in names
                if giver.tokens["power"]
            ],
            "ends": [pick.sample([*names, *links], 2)] if len(names) > 1 else [],
            "group": [[name] for name in names],
            "interfere.deed": [each.number for each in scene.deeds],
            "end_spell.spell": [each.number for each in web.spells],
        }
    return found
