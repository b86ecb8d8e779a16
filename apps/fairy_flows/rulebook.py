"""What the rule pages print: the rules' own figures, and a scene that the rules have played."""

from functools import cache
from typing import Any

from django.template.loader import render_to_string

from apps.engine.rehearsal import Rehearsal
from apps.fairy_flows.diagram import draw
from apps.fairy_flows.rules import numbers
from apps.fairy_flows.rules.praxis import Check, PraxisDice, meet
from apps.fairy_flows.rules.ruleset import FairyFlows
from apps.fairy_flows.rules.state import HouseRules, State

CAST = {"Wren": "watch_fey", "Wisp": "watch_fey", "Princess": "mortal", "Basilisk": "creature"}


@cache
def _tower() -> tuple[dict[str, str], dict[str, int]]:
    """Pictures of the princess and the basilisk, and what each roll needed, by default rules."""
    game = Rehearsal(FairyFlows(), [])
    drawings: dict[str, str] = {}
    needed: dict[str, int] = {}

    def keep(name: str) -> None:
        diagram = draw(game.state.scenes[0].web)
        drawings[name] = render_to_string("fairy_flows/diagram.html", {"diagram": diagram})

    def roll(name: str, character: str, move: str, dice: list[int], **arguments: Any) -> None:
        game.do("gm", "next_round", scene=1)
        game.do("gm", move, character=character, dice=dice, **arguments)
        needed[name] = game.state.character(character).last_roll.needed
        keep(name)

    for name, kind in CAST.items():
        game.do("gm", "create_character", name=name, kind=kind)
    game.do("gm", "start")
    game.do("gm", "open_scene", name="The tower", flow="Is she turned to stone?", cast=list(CAST))
    for ends in (["Wren", "Wisp"], ["Princess", "Basilisk"]):
        game.do("gm", "place", kind="connection", speed="fast", ends=ends)
    keep("components")
    game.do("gm", "set_tokens", character="Wren", power=3)
    game.do("gm", "set_tokens", character="Princess", power=2)
    roll("first", "Wren", "diode", [4, 4, 4], to="Princess", speed="fast")
    roll("diodes", "Wisp", "diode", [5, 5, 4], to="Basilisk", speed="fast")
    roll("act_back", "Basilisk", "act", [1, 1, 1], target="Wren")
    guarded = game.state
    roll("dragged_in", "Basilisk", "connect", [5, 5, 5], to="Wren", speed="fast")
    roll("slowed", "Wren", "slow", [6, 6, 6], group=["Wren"])
    game.state = guarded
    roll("slow_diode", "Wren", "diode", [5, 5, 5], to="Princess", speed="slow")
    roll("dormant", "Basilisk", "connect", [4, 4, 3], to="Wisp", speed="slow")
    for link in (3, 4):
        game.do("gm", "cut", link=link)
    keep("woken")
    return drawings, needed


def facts(state: State) -> dict[str, Any]:
    house, (drawings, needed) = state.house_rules, _tower()
    dice, bar = PraxisDice.read(house.dice), (meet(numbers.DIFFICULTY),)

    def chance(bonus: int) -> str:
        return f"{float(Check(dice, bonus, bar).chance):.0%}"

    return {
        "n": numbers,
        "house": house,
        "default": HouseRules(),
        "safe": house.burn_from - 1,
        "chances": [
            (praxis, chance(praxis), chance(praxis + numbers.UNWIELDY))
            for praxis in range(numbers.TOP_PRAXIS + 1)
        ],
        "drawings": drawings,
        "needed": needed,
    }
