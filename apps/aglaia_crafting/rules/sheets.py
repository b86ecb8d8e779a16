"""Aglaia's position, as sheets."""

from collections.abc import Iterator
from statistics import median_low
from typing import get_args

from apps.aglaia_crafting.rules import numbers
from apps.aglaia_crafting.rules.anchors import Rule
from apps.aglaia_crafting.rules.creators import refuse_taken_name, retire
from apps.aglaia_crafting.rules.holds import Hold, Manifest, inventory, new_lot, storage
from apps.aglaia_crafting.rules.orders import craft_skill
from apps.aglaia_crafting.rules.state import Creator, State, World
from apps.aglaia_crafting.rules.themes import THEMES
from apps.aglaia_crafting.rules.worlds import MATERIALS, EditWorld
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Refusal
from apps.engine.ids import label
from apps.engine.moves import LARGEST_NUMBER, parse
from apps.engine.sheets import (
    Blank,
    Sheet,
    Values,
    choice,
    copy_into,
    distinct,
    line,
    lines,
    matched,
    rows,
    tick,
    titled,
    whole,
)
from apps.engine.text import LONGEST_NAME, LONGEST_REASON
from apps.engine.wording import named

BASIC_SKILLS = ("gather", "trade")


def sheets(state: State, context: Context) -> Iterator[Sheet]:
    yield _calendar(state)
    yield Sheet(
        "storage",
        "The ship",
        "group storage",
        [_lots("Items", storage(state))],
        lambda values: _restock(state, storage(state), values["lots"]),
    )
    yield from (_creator(state, each) for each in state.creators)
    for seat in sorted(context.roster.seats - {each.seat for each in state.creators}):
        yield _creator(state, Creator(seat=seat, name="", type="peasant"))
    yield from (_world(*each) for each in enumerate(state.chart, start=1))


def _calendar(state: State) -> Sheet:
    rules = state.house_rules

    def save(values: Values) -> None:
        copy_into(state, values)
        state.stays = [*state.stays, *[rules.turns_per_world] * state.world][: state.world - 1]
        for creator in state.creators:
            _chart(state, creator)

    blanks = [
        whole("cycle", "Cycle", state.cycle, least=1),
        whole(
            "world", "World", state.world, least=1, most=max(rules.worlds_per_cycle, state.world)
        ),
        whole(
            "turn",
            "Turn at that world",
            state.turn,
            least=1,
            most=max(rules.turns_per_world, state.turn),
        ),
    ]
    return Sheet("calendar", "The ship", "the calendar", blanks, save)


def _chart(state: State, creator: Creator) -> None:
    """The chart has one figure for each turn of the cycle so far."""
    if state.phase not in ("waiting", "ended"):
        past = state.turns_past
        known = [*creator.standing_by_turn[:-1], *[None] * past]
        creator.standing_by_turn = [*known[:past], creator.standing]


def _lots(title: str, hold: Hold) -> Blank:
    return rows(
        "lots",
        title,
        ((lot.name, lot.count, lot.influence, lot.crafted) for lot in hold.lots),
        line("name", "Item", most=LONGEST_NAME + len(" (100)")),
        whole("count", "Units", 1, least=1),
        whole("influence", "Base influence"),
        tick("crafted", "Crafted"),
    )


def _restock(state: State, hold: Hold, wanted: list[Values]) -> None:
    """A row with a lot's name, or else with all its figures, is still that lot."""
    former, added = list(hold.lots), []
    rows_before = [lot.model_dump() for lot in former]
    places = matched(rows_before, wanted, ["name"], ["count", "influence", "crafted"])
    hold.lots.clear()
    for row, place in zip(wanted, places, strict=True):
        if row["crafted"] and row["count"] > 1:
            raise Refusal(
                f"Crafted items do not stack. Give each {row['name']} a row.", Rule.INVENTORY
            )
        if place is None:
            added.append(new_lot(**row))
        else:
            renamed = {"kind": row["name"]} if row["name"] != former[place].name else {}
            hold.lots.append(former[place].model_copy(update=row | renamed))
    distinct((lot.name for lot in hold.lots), "the items")
    for lot in added:
        Manifest(state).add(hold, lot)
    order = hold.owner.order_in_hand if hold.owner else None
    for given, count in order.goods.items() if order else ():
        if (kept := hold.find(given)) is None or kept.count < count:
            raise Refusal(f"This turn's order needs {count:,} × {label(given)}.", Rule.ORDERS)


def _creator(state: State, creator: Creator) -> Sheet:
    new = creator not in state.creators

    def save(values: Values) -> None:
        refuse_taken_name(state, values["name"], wanted_by=creator)
        if values["out"] and creator.order:
            raise Refusal(
                f"{creator.name} has an order. Put them out once it is posted or withdrawn."
            )
        copy_into(creator, values | {"last_result": values["last_result"] or None})
        distinct((row["craft"] for row in values["crafts"]), "the crafts")
        crafts = {craft_skill(creator, row["craft"]): row["xp"] for row in values["crafts"]}
        creator.xp = {skill: values[f"xp_{skill}"] for skill in BASIC_SKILLS} | crafts
        for action in numbers.ACTIONS:
            creator.equipment[action] = values[f"equipment_{action}"]
            creator.tests_passed[action] = values[f"tested_{action}"]
        _restock(state, inventory(creator), values["lots"])
        _chart(state, creator)
        state.creators += [creator] if new else []

    def remove() -> None:
        retire(state, creator)

    held = (*creator.equipment.values(), *creator.tests_passed.values())
    top, signed = max(state.house_rules.top_equipment_level, *held), -LARGEST_NUMBER
    blanks = [
        line("name", "Name", creator.name),
        choice("type", "Type", creator.type, titled(state.house_rules.types)),
        whole("influence", "Influence to spend", creator.influence, least=signed),
        whole("standing", "Influence won this cycle", creator.standing, least=signed),
        *(whole(f"xp_{s}", f"Experience: {s}", creator.xp[s]) for s in BASIC_SKILLS),
        rows(
            "crafts",
            "Crafts",
            (each for each in sorted(creator.xp.items()) if each[0] not in BASIC_SKILLS),
            line("craft", "Craft"),
            whole("xp", "Experience"),
        ),
        _lots("Pack", inventory(creator)),
        *(
            whole(f"equipment_{a}", f"Equipment level: {a}", creator.equipment[a], most=top)
            for a in numbers.ACTIONS
        ),
        *(
            whole(f"tested_{a}", f"Level last tested: {a}", creator.tests_passed[a], most=top)
            for a in numbers.ACTIONS
        ),
        choice(
            "last_result",
            "Last result",
            creator.last_result or "",
            titled(get_args(numbers.Result)),
            optional=True,
        ),
        line("failed_item", "Item last failed at", creator.failed_item, optional=True),
        whole("failures", "Failures running at it", creator.failures),
        tick("out", "Out until the next cycle", creator.out),
    ]
    return Sheet(
        f"creator-{creator.seat}",
        "Creators",
        f"a creator for {named(creator.seat)}" if new else creator.name,
        blanks,
        save,
        None if new else remove,
        new=new,
        seats=[creator.seat],
        head_start=_middle_of_the_crew(state, but=creator.seat),
    )


def _middle_of_the_crew(state: State, *, but: SeatId) -> Values:
    crew = [each for each in state.creators if each.seat != but and not each.ashore]
    figures = {
        "influence": [each.influence for each in crew],
        "standing": [each.standing for each in crew],
        **{f"xp_{skill}": [each.xp[skill] for each in crew] for skill in BASIC_SKILLS},
        **{f"equipment_{a}": [each.equipment[a] for each in crew] for a in numbers.ACTIONS},
        **{f"tested_{a}": [each.tests_passed[a] for each in crew] for a in numbers.ACTIONS},
    }
    return {name: median_low(values) for name, values in figures.items() if values}


def _world(number: int, world: World) -> Sheet:
    blanks = [
        line("name", "Name", world.name),
        line("description", "Description", world.description, LONGEST_REASON, optional=True),
        whole("difficulty", "Difficulty", world.difficulty, most=numbers.HARDEST_WORLD),
        choice("theme", "Theme", world.theme, titled(sorted(THEMES))),
        *(
            lines(f"{kind}_{band}", label, getattr(world, kind)[band])
            for (kind, band), label in MATERIALS.items()
        ),
    ]

    def save(values: Values) -> None:
        copy_into(world, values)
        given = {
            k: [values[f"{k}_{band}"] for band in range(numbers.BANDS)] for k in ("finds", "wares")
        }
        checked = parse(EditWorld, {"world": number, **given})
        world.finds, world.wares = checked.finds or [], checked.wares or []

    title = f"world {number}, {world.name}"
    return Sheet(f"world-{number}", "Worlds", title, blanks, save)
