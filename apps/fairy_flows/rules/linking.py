"""Making, slowing and releasing links."""

from collections.abc import Iterable
from dataclasses import replace

from apps.engine.events import Refusal
from apps.engine.text import Name, listed
from apps.fairy_flows.rules.actions import Action, Attempt, Moment
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.moves import end_in, link_in, member_in, record
from apps.fairy_flows.rules.numbers import DIFFICULTY, MOST_LINKS
from apps.fairy_flows.rules.praxis import Bar, beat, meet
from apps.fairy_flows.rules.settling import Cut, cut, settle
from apps.fairy_flows.rules.state import Scene, State
from apps.fairy_flows.rules.web import End, Link, LinkKind, Shape, Speed, Web, spoken


def draft(
    state: State, scene: Scene, kind: LinkKind, speed: Speed, ends: tuple[End, End], maker: str = ""
) -> Link:
    if ends[0] == ends[1]:
        raise Refusal("A link needs two different ends.", Rule.LINKS)
    if len(scene.web.links) >= MOST_LINKS:
        raise Refusal(f"A scene holds {MOST_LINKS} links at most.", Rule.LINKS)
    number, lane = state.last_link + 1, scene.web.free_lane(ends)
    return Link(
        number=number, kind=kind, speed=speed, ends=ends, rating=DIFFICULTY, maker=maker, lane=lane
    )


def weave(web: Web, link: Link, across: Iterable[Link] = ()) -> list[Cut]:
    """Add a link, cut the connections `across` its split, and settle."""
    before, cuts = Shape(web), []
    web.links.append(link)
    for each in across:
        if each in web.links:
            cuts += cut(web, each, "it crosses the split")
    return cuts + settle(web, before, link)


def _beating(links: Iterable[Link]) -> list[Bar]:
    return [
        beat(link.rating, link.words) for link in {each.number: each for each in links}.values()
    ]


def _group(moment: Moment, names: list[str], rule: Rule) -> frozenset[str]:
    group = frozenset(member_in(moment.scene, name).name for name in names)
    component = moment.shape.component(moment.name)
    if not group or not group < component:
        raise Refusal(
            f"Name some, but not all, of {moment.name}'s component: {listed(sorted(component))}.",
            rule,
        )
    return group


def _make(moment: Moment, link: Link, beside: list[Link], across: list[Link]) -> Attempt:
    trial = moment.scene.web.model_copy(deep=True)
    cuts = weave(trial, link, across)
    if any(each.link is link for each in cuts):
        raise Refusal(
            f"That {link.kind} would go with what it hangs on, which it would cut.", Rule.SETTLING
        )

    def succeed(total: int) -> list[str]:
        made = link.model_copy(update={"rating": total})
        moment.state.last_link = made.number
        cuts = weave(moment.scene.web, made, across)
        return [
            f"It is link {made.number}, rated {total}.",
            *record(moment.scene, moment.shape, cuts),
        ]

    rivals = _beating([*across, *(each.link for each in cuts if each.resists), *beside])
    check = moment.check(
        meet(DIFFICULTY),
        *rivals,
        modifiers=moment.unless("watch_fey", what="Diodes") if link.kind == "diode" else (),
        free_success=moment.character.kind == "trickle_fey" and link.is_a("slow", "connection"),
    )
    dormant = Shape(trial).dormant - moment.shape.dormant
    notes = [
        "It would start dormant." if each is link else f"Link {each.number} would go dormant."
        for each in trial.links
        if each.number in dormant
    ]
    touches = (*map(moment.shape.stands_with, link.ends), *(each.link.maker for each in cuts))
    aim = f"make a {link.course}"
    return Attempt(aim, Rule.MAKING, check, succeed, tuple(notes), tuple(cuts), link, touches)


class Connect(Action):
    to: Name
    speed: Speed

    def attempt(self, moment: Moment) -> Attempt:
        ends = (moment.name, end_in(moment.scene, self.to))
        link = draft(moment.state, moment.scene, "connection", self.speed, ends, moment.name)
        attempt = _make(moment, link, [], [])
        return replace(attempt, aim=f"make a {self.speed} connection with {spoken(ends[1])}")


class Diode(Action):
    to: Name
    speed: Speed
    inward: bool = False  # its maker is the receptive end
    group: list[Name] = []  # one side of the split, for a diode inside a component

    def attempt(self, moment: Moment) -> Attempt:
        shape, other = moment.shape, end_in(moment.scene, self.to)
        ends = (other, moment.name) if self.inward else (moment.name, other)
        link = draft(moment.state, moment.scene, "diode", self.speed, ends, moment.name)
        beside = [each for each in shape.diodes(*ends) if each.speed != self.speed]
        if beside and self.speed == "slow":
            beside += shape.slow_connections(*ends)
        across = self._split(moment, link) if shape.is_inside(link) else []
        aim = f"make a {self.speed} diode {'from' if self.inward else 'to'} {spoken(other)}"
        return replace(_make(moment, link, beside, across), aim=aim)

    def _split(self, moment: Moment, link: Link) -> list[Link]:
        first, second = moment.shape.feet(link)
        if first == second:
            raise Refusal(f"Both ends of that diode would stand with {first}.", Rule.LINKS)
        group = _group(moment, self.group, Rule.MAKING) if self.group else frozenset[str]()
        if (first in group) == (second in group):
            raise Refusal(
                f"{first} and {second} share a component, so this diode must split it. Name the "
                "group on one side, with just one of those two in it.",
                Rule.MAKING,
            )
        return moment.shape.across(group)


class Slow(Action):
    group: list[Name]

    def attempt(self, moment: Moment) -> Attempt:
        group = _group(moment, self.group, Rule.SLOWING)
        across = moment.shape.across(group)

        def slow(web: Web, rating: int) -> list[Cut]:
            for link in [link for link in web.links if link in across]:
                link.speed, link.rating = "slow", rating
            return settle(web, moment.shape)

        def succeed(total: int) -> list[str]:
            cuts = slow(moment.scene.web, total)
            lines = [
                f"Link {link.number} is now a {link.course}, rated {total}." for link in across
            ]
            return lines + record(moment.scene, moment.shape, cuts)

        modifiers = moment.unless("trickle_fey", what="Slowing")
        return Attempt(
            f"slow the connections around {listed(sorted(group))}",
            Rule.SLOWING,
            moment.check(meet(DIFFICULTY), *_beating(across), modifiers=modifiers),
            succeed,
            notes=tuple(f"Link {link.number} would become slow." for link in across),
            cuts=tuple(slow(moment.scene.web.model_copy(deep=True), DIFFICULTY)),
            touches=tuple(moment.shape.component(moment.name)),
        )


class Release(Action):
    link: Name

    def attempt(self, moment: Moment) -> Attempt:
        link = link_in(moment.scene, self.link)
        if link.maker != moment.name:
            raise Refusal(f"{moment.name} did not make link {link.number}.", Rule.LINKS)

        def release(web: Web) -> list[Cut]:
            return cut(web, link) + settle(web, moment.shape)

        return Attempt(
            f"release link {link.number}",
            Rule.LINKS,
            None,
            lambda _: record(moment.scene, moment.shape, release(moment.scene.web)),
            cuts=tuple(release(moment.scene.web.model_copy(deep=True))),
            touches=moment.shape.feet(link),
        )
