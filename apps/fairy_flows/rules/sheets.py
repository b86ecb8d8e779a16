"""The characters and scenes of Fairy Flows, as sheets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from apps.engine.audiences import GMS, SeatId
from apps.engine.context import Context
from apps.engine.events import Effect, Refusal
from apps.engine.sheets import (
    Blank,
    Save,
    Sheet,
    Values,
    choice,
    choices,
    copy_into,
    distinct,
    line,
    lines,
    prose,
    rename,
    rows,
    tick,
    titled,
    whole,
)
from apps.engine.text import LONGEST_REASON
from apps.engine.wording import POSTED, named
from apps.fairy_flows.rules import scenes, staging
from apps.fairy_flows.rules.characters import LONGEST_DESCRIPTION, check_free
from apps.fairy_flows.rules.filing import HOLD_A_CHARACTER, HOLD_ANY_MEMBER
from apps.fairy_flows.rules.moves import character_named, check_name
from apps.fairy_flows.rules.numbers import BURNS, KINDS, MOST_TOKENS, TOP_PRAXIS, USUAL_PRAXIS, Sort
from apps.fairy_flows.rules.settling import cut, settle
from apps.fairy_flows.rules.state import ELSEWHERE, THE_GM, Burn, Character, Ending, Scene, State
from apps.fairy_flows.rules.web import Shape, Spell, spoken

LINKS = {f"{s} {k}": f"{s.title()} {k}" for k in ("connection", "diode") for s in ("fast", "slow")}
TOKENS = (whole("power", "Power", most=MOST_TOKENS), whole("mist", "Mist", most=MOST_TOKENS))


def sheets(state: State, context: Context) -> Iterator[Sheet]:
    players = context.roster.seats - context.roster.gms
    seats = sorted({*players, *(each.owner for each in state.characters)} - {THE_GM})
    owners = {THE_GM: "the GMs", **{seat: named(seat) for seat in seats}}
    yield from (_character(state, each, owners, context) for each in state.characters)
    for owner in [*(seat for seat in sorted(players) if not state.character_of(seat)), THE_GM]:
        blank = Character(number=0, name="", owner=owner, kind="mortal", praxis=USUAL_PRAXIS)
        yield _character(state, blank, owners, context)
    if state.characters:
        yield _burns(state)
    for scene in state.scenes:
        yield _scene(state, scene, context)
        yield from [] if scene.ending else [_members(state, scene), _links(state, scene, context)]
    if state.started:
        yield _new_scene(state, context)


def _character(
    state: State, character: Character, owners: dict[SeatId, str], context: Context
) -> Sheet:
    new = not character.number
    pointer = character.about if character.about.startswith(POSTED) else ""

    def save(values: Values) -> list[Effect]:
        old, name, scene = character.name, values["name"], state.scene_of(character)
        check_free(state, name, but=character)
        if state.character_of(values["owner"]) not in (None, character) and not values["retired"]:
            raise Refusal(f"{owners[values['owner']]} plays a character already.")
        if scene and values["retired"]:
            raise Refusal(f"Take {old} out of their scene first.")
        copy_into(character, values | {"about": values["about"] or pointer})
        if new:
            character.number = state.next_number()
            state.characters.append(character)
        for each in state.scenes if not new and name != old else ():
            _rename_character(each, old, name)
        if scene and scene.readers is not None and character.owner != THE_GM:
            scene.readers = sorted({*scene.readers, character.owner})
        return [scenes.thread_for(scene)] if scene else []

    def remove() -> None:
        if state.has_appeared(character.name):
            raise Refusal(f"{character.name} has been in a scene. Remove that, or retire them.")
        state.characters.remove(character)

    blanks = [
        line("name", "Name", character.name),
        choice("owner", "Played by", character.owner, owners),
        choice("kind", "Kind", character.kind, {kind: each.title for kind, each in KINDS.items()}),
        whole("praxis", "Praxis", character.praxis, most=TOP_PRAXIS),
        prose(
            "about",
            "About them",
            character.about.removeprefix(pointer),
            LONGEST_DESCRIPTION,
            optional=True,
            hint=pointer and "A post describes them. Words here would take its place.",
        ),
        tick("retired", "Retired", character.retired),
    ]
    key = f"character-{character.number or 'for-' + character.owner.strip('*')}"
    title = f"a character for {owners[character.owner]}" if new else character.name
    removal = remove if context.moving_in and not new else None
    return Sheet(key, "Characters", title, blanks, save, removal, new, [character.owner])


def _rename_member(scene: Scene, old: str, new: str) -> None:
    if member := scene.web.member(old):
        member.name = new
        distinct((each.name for each in scene.web.members), "those in a scene")
    rename(scene, old, new, fields=HOLD_ANY_MEMBER)


def _rename_character(scene: Scene, old: str, new: str) -> None:
    rename(scene, old, new, fields=HOLD_A_CHARACTER)
    namesake = scene.web.member(old)
    if not (namesake and namesake.is_thing):  # a thing can have had the name first
        _rename_member(scene, old, new)


def _burns(state: State) -> Sheet:
    """For GMs alone, since a burn is known only to the readers of its scene."""

    def save(values: Values) -> None:
        for character in state.characters:
            theirs = (row for row in values["burns"] if row["who"] == character.name)
            character.burns = [Burn(how=row["how"], scene=int(row["scene"])) for row in theirs]

    scenes = map(state.scene, sorted([*state.filed, *(each.number for each in state.scenes)]))
    places = {str(each.number): each.name for each in filter(None, scenes)}
    blank = rows(
        "burns",
        "Burns",
        ((c.name, burn.how, str(burn.scene)) for c in state.characters for burn in c.burns),
        choice("who", "Character", "", {each.name: each.name for each in state.characters}),
        choice("how", "How", "", {how: how for hows in BURNS.values() for how in hows}),
        choice("scene", "In", str(ELSEWHERE), {str(ELSEWHERE): "No scene on this site"} | places),
    )
    return Sheet("burns", "Characters", "the burns", [blank], save, audience=GMS)


def _about(scene: Scene, part: str, title: str, blanks: list[Blank], save: Save) -> Sheet:
    key = f"{part}-{scene.number}"
    return Sheet(key, scene.name, title, blanks, save, audience=scene.audience, thread=scene.thread)


def _scene(state: State, scene: Scene, context: Context) -> Sheet:
    def save(values: Values) -> list[Effect]:
        if not values["flows"]:
            raise Refusal("A scene needs a flow.")
        if values["name"] != scene.name and not scene.ending:
            scenes.refuse_a_namesake(state, values["name"], of=scene)
        shift = values["round"] - scene.round
        scene.spent = {name: last + shift for name, last in scene.spent.items()}
        copy_into(scene, values)
        scene.flows, scene.real = values["flows"], values.get("real", scene.real)
        return [scenes.thread_for(scene)]

    def remove() -> None:
        if any(burn.scene == scene.number for each in state.characters for burn in each.burns):
            raise Refusal("Someone was burnt in it. Change that first, under “the burns”.")
        state.scenes.remove(scene)

    blanks = [
        line("name", "Name", scene.name),
        lines("flows", "Its flow, with the present question last", scene.flows),
        whole("round", "Round", scene.round, least=1),
        whole("difficulty", "Difficulty", scene.difficulty, least=1, most=staging.TOP_RATING),
    ]
    if scene.ending:
        blanks += [
            choice("ending", "How it ended", scene.ending, titled(get_args(Ending))),
            line("answer", "The answer", scene.answer, LONGEST_REASON, optional=True),
            tick("dreamlike", "Dreamlike", scene.dreamlike),
            lines("real", "What stays real", scene.real),
        ]
    sheet = _about(scene, "scene", f"the scene {scene.name}", blanks, save)
    return replace(sheet, remove=remove) if context.moving_in else sheet


def _members(state: State, scene: Scene) -> Sheet:
    web = scene.web

    def save(values: Values) -> list[Effect]:
        wanted = {row["name"]: row for row in (*values["cast"], *values["things"])}
        distinct(
            (row["name"] for row in (*values["cast"], *values["things"])), "those in the scene"
        )
        things = [each.name for each in web.members if each.is_thing]
        for old, row in zip(things, values["things"], strict=False):
            if old not in wanted and row["name"] not in things:  # typed over, so the same thing
                _check_thing(state, row["name"])
                _rename_member(scene, old, row["name"])
        for name in [each.name for each in scene.web.members if each.name not in wanted]:
            scenes.remove_member(scene, name)
        for name, row in wanted.items():
            if scene.web.member(name) is None:
                _bring(state, scene, name, is_thing="acted" not in row)
            if "acted" in row and row["acted"] == scene.may_act(name):
                scene.spent[name] = scene.round - (not row["acted"])
        for member in scene.web.members:
            member.tokens = {
                "power": wanted[member.name]["power"],
                "mist": wanted[member.name]["mist"],
            }
        return [scenes.thread_for(scene)]

    tokens = {each.name: (each.tokens["power"], each.tokens["mist"]) for each in web.members}
    everyone = {each.name: each.name for each in state.characters if not each.retired}
    blanks = [
        rows(
            "cast",
            "Characters",
            ((c.name, *tokens[c.name], not scene.may_act(c.name)) for c in state.cast(scene)),
            choice("name", "Character", "", everyone),
            *TOKENS,
            tick("acted", "Has acted this round"),
        ),
        rows(
            "things",
            "Things",
            ((each.name, *tokens[each.name]) for each in web.members if each.is_thing),
            line("name", "Thing"),
            *TOKENS,
        ),
    ]
    return _about(scene, "members", f"who and what is in {scene.name}", blanks, save)


def _bring(state: State, scene: Scene, name: str, *, is_thing: bool) -> None:
    if not is_thing:
        scenes.admit(state, scene, character_named(state, name))
        return
    _check_thing(state, name)
    scenes.add_member(scene, name, is_thing=True)


def _check_thing(state: State, name: str) -> None:
    check_name(name)
    if state.character(name):
        raise Refusal(f"{name} is a character, and cannot be a thing as well.")


def _links(state: State, scene: Scene, context: Context) -> Sheet:
    web = scene.web

    def save(values: Values) -> None:
        left, fresh, before = list(web.links), [], Shape(web)
        for row in values["links"]:
            shape = (row["link"], (row["from"], row["to"]))
            link = next((e for e in left if (f"{e.speed} {e.kind}", e.ends) == shape), None)
            if link:
                left.remove(link)
                link.rating, link.maker = row["rating"], row["maker"]
            else:
                fresh.append(row)
        for link in left:
            if link in web.links:  # it may have hung on one that is cut already
                cut(web, link)
                scene.cut.append(link)
        settle(web, before)
        for row in fresh:
            speed, kind = row["link"].split()
            ends, rating = (row["from"], row["to"]), row["rating"]
            place = staging.Place(
                scene=scene.number, kind=kind, speed=speed, ends=ends, rating=rating
            )
            list(place.play(state, context))
            web.links[-1].maker = row["maker"]
        numbers = {(each.name, each.caster): each.number for each in web.spells}
        former = len(web.spells)
        for row in values["spells"]:
            number = numbers.pop((row["name"], row["caster"]), 0) or state.number_in(scene)
            needs: dict[Sort, int] = {"power": row["power"], "mist": row["mist"]}
            web.spells.append(
                Spell(number=number, name=row["name"], caster=row["caster"], needs=needs)
            )
        del web.spells[:former]
        ended = set(numbers.values())
        scene.deeds = [deed for deed in scene.deeds if deed.number not in ended]

    cast = {each.name: each.name for each in state.cast(scene)}
    makers = cast | {each.maker: each.maker for each in web.links if each.maker}
    ends = {e: spoken(e) for e in (*(m.name for m in web.members), *(k.as_end for k in web.links))}
    blanks = [
        rows(
            "links",
            "Links",
            ((f"{e.speed} {e.kind}", *e.ends, e.rating, e.maker) for e in web.links),
            choice("link", "Link", "", LINKS),
            choice("from", "From", "", ends),
            choice("to", "To", "", ends),
            whole("rating", "Rating", scene.difficulty, least=1, most=staging.TOP_RATING),
            choice("maker", "Made by", "", makers, optional=True),
            hint="A diode runs from its active end. To hang a link on a new link, save that first.",
        ),
        rows(
            "spells",
            "Spells",
            ((e.name, e.caster, e.needs["power"], e.needs["mist"]) for e in web.spells),
            line("name", "Spell"),
            choice("caster", "Caster", "", cast),
            *TOKENS,
        ),
    ]
    return _about(scene, "links", f"the links and spells of {scene.name}", blanks, save)


def _new_scene(state: State, context: Context) -> Sheet:
    def save(values: Values) -> list[Effect]:
        list(scenes.OpenScene(**values).play(state, context))
        return [scenes.thread_for(state.scenes[-1])]

    free = (each for each in state.characters if not (each.retired or state.scene_of(each)))
    blanks = [
        line("name", "Name"),
        line("flow", "Its flow", most=LONGEST_REASON),
        choices("cast", "Cast", (), {each.name: each.name for each in free}),
        tick("private", "Private: only the GMs and its cast can read it"),
    ]
    return Sheet("scene-new", "More scenes", "a scene", blanks, save, new=True, audience=GMS)
