"""From what a person typed to a post's body. No die is thrown until all of it is understood."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, reduce
from operator import and_
from zoneinfo import ZoneInfo

from apps.engine import passages
from apps.engine.audiences import EVERYONE, GMS, NOBODY, Audience, SeatId, only
from apps.engine.dice import Dice, Roll
from apps.engine.events import Refusal
from apps.engine.handfuls import check_count
from apps.engine.ids import id_from
from apps.engine.notation import Notation, read_notation
from apps.engine.passages import gap
from apps.engine.polls import Poll, check_closing_time, read_poll
from apps.engine.protocol import Score
from apps.engine.text import LONGEST_POST, fold
from apps.engine.wording import named
from apps.markup.inlays import Shown
from apps.markup.limits import check_size
from apps.markup.render import draw_ahead, render_post
from apps.posts.body import Body, Passage, Throw
from apps.posts.matching import STORED_ROLL, match_rolls
from apps.posts.models import Picture
from apps.posts.seat_directory import SeatDirectory

MOST_ROLLS = 40
MOST_PICTURES = 20


HUSK = re.compile(
    r'<(\w+)(?: (?:class|dir|tabindex|start|value|type)="[^"]*")*>'
    r"(?:\s|<br>|<summary[^>]*>[^<]*</summary>|<p[^>]*><cite>[^<]*</cite></p>)*</\1>\n?"
)


def without_husks(html: str) -> str:
    """Remove formatting that held only a private passage. It would show others where that was."""
    while (bare := HUSK.sub(lambda tag: tag[0] if tag[1] in ("td", "th") else "", html)) != html:
        html = bare
    return html.strip()


def _bare(roll: str) -> str:
    return re.sub(r"[:,.;#\"']", "", fold(roll))


def texts_in(source: str) -> tuple[str, list[passages.Private], str]:
    """Split a post into its open text, its passages, and its text with gaps for the passages."""
    private: list[passages.Private] = []
    frame = ""
    for part in passages.split(source):
        if isinstance(part, str):
            frame += part
        elif part.text:
            frame += f"\n\n{gap(len(private))}\n\n"
            private.append(part)
    return passages.in_the_open(source), private, frame if private else ""


def prepare(source: str, directory: SeatDirectory) -> None:
    """Do the slow part of reading a post, which needs no lock, or refuse it as too much to draw."""
    try:
        in_the_open, private, frame = texts_in(source)
    except Refusal:  # a draft may have a passage still open, and posting it will say so
        return
    draw_ahead(frame, directory.knows)
    size = 0
    for text in (in_the_open, *(each.text for each in private)):
        size += draw_ahead(text, directory.knows)
        check_size(size, longest_source=LONGEST_POST)


@dataclass
class Composition:
    """Reads one post's text. `readers` may read the post, and an empty `writer` is the site."""

    directory: SeatDirectory
    writer: SeatId
    now: datetime
    readers: Audience = EVERYONE
    before: Body | None = None  # what an edit replaces
    kept: Body | None = None  # from when the same text was posted, before a turn was reopened
    voice: str = ""  # whose scores its rolls can name, if not the writer's usual character's
    pictures: dict[str, Picture] = field(default_factory=dict)
    _rolls: dict[str, tuple[Notation, Throw]] = field(default_factory=dict)
    _poll: Poll | None = None
    _mentioned: set[SeatId] = field(default_factory=set)

    def read(self, source: str) -> Body:
        """Render the text. Its rolls have no results yet, except those from before an edit."""
        prepare(source, self.directory)
        (in_the_open, private, frame), uses = texts_in(source), Counter[str]()
        body = Body(html=self._render(in_the_open, self.readers, uses), poll=self._poll)
        for part in private:
            audience = self._audience(part.to)
            self._poll = None
            html = self._render(part.text, audience, uses)
            if self._poll:
                raise Refusal("A poll cannot be in a private passage. Use a private thread.")
            body.passages.append(Passage(to=fold(part.to), audience=audience, html=html))
        if private:
            body.html = without_husks(body.html)
            body.frame = self._render(frame, self.readers, Counter())
        body.throws = [throw for _, throw in self._rolls.values()]
        body.mentioned = sorted(self._mentioned - {self.writer})
        if self.before is None:
            self._check_counts()
        if earlier := self.before or self.kept:
            self._keep_results(earlier, body)
        self._settle_poll(body.poll, earlier.poll if earlier else None)
        return body

    def throw(self, body: Body, dice: Dice) -> list[Roll]:
        """Roll all that has no result yet."""
        rolls = []
        for throw in (each for each in body.throws if each.total is None):
            throw.falls, throw.total = self._rolls[throw.key][0].throw(dice.source)
            who = named(self.writer) if self.writer else "The GM"
            label = " ".join(filter(None, [who, "rolls", throw.notation, throw.label]))
            rolls += [
                dice.note(
                    fall.faces,
                    throw.log,
                    sides=fall.sides,
                    label=f"{label}: {throw.total}",
                    seat=self.writer,
                    audience=throw.audience,
                )
                for fall in throw.falls
            ]
            throw.number = rolls[-1].number
        return rolls

    @cached_property
    def scores(self) -> Mapping[str, Score]:
        """In an edit, they are as the post's rolls found them."""
        if self.before:
            throws = self.before.throws
            return {name: Score(n) for each in throws for name, n in each.scores.items()}
        seat = self.directory.seat_at(self.writer)
        voice = self.voice or self.directory.characters.get(self.writer, "")
        return self.directory.scores(seat.viewer, voice) if seat else {}

    def _keep_secret(self, throw: Throw, readers: Audience) -> None:
        present = (seat.viewer for seat in self.directory.among(readers))
        if not throw.limit.everyone and (
            readers.everyone or not all(map(throw.limit.admits, present))
        ):
            raise Refusal(
                f"The roll {throw.notation} would show a number from a sheet to people who may not "
                "see it. Make it a [gmroll], or put it in a [private] passage."
            )

    def _render(self, source: str, audience: Audience, uses: Counter[str]) -> str:
        return render_post(source, _Part(self, audience, uses)).strip() if source else ""

    def _audience(self, to: str) -> Audience:
        # A name can come to mean somebody else, and an edit must not hand them an old secret.
        for passage in self.before.passages if self.before else ():
            if passage.to == fold(to):
                return passage.audience
        own = only(self.writer) if self.writer else GMS
        return self.directory.readers(to, within=self.readers) | own

    def _settle_poll(self, poll: Poll | None, earlier: Poll | None) -> None:
        if poll and earlier:
            poll.carry_on_from(earlier)
        elif self.before and earlier and earlier.votes:
            raise Refusal("Votes have been cast, so the poll can go only with its whole post.")
        if poll and not (earlier and earlier.closes_at == poll.closes_at):
            check_closing_time(poll, self.now)

    def _check_counts(self) -> None:
        if len(self._rolls) > MOST_ROLLS:
            raise Refusal(f"A post can make {MOST_ROLLS} rolls at most.")
        check_count(sum(notation.dice for notation, _ in self._rolls.values()))

    def _keep_results(self, earlier: Body, body: Body) -> None:
        """Give `body` the rolls that were made already, each in the place that it now has."""
        keys, made = match_rolls(earlier, body), {each.key: each for each in earlier.throws}
        fresh = [each for each in body.throws if each.key not in keys]
        if self.before and fresh:
            raise Refusal(
                f"An edit rolls no dice, so {fresh[0].notation} cannot be added, changed or "
                "relabelled. Put it back as it was, or roll in a new post."
            )
        # Whoever can read the place where a roll now stands sees it, as do those who always could.
        places = {keys[each.key]: each.audience for each in body.throws if each.key in keys}
        old = [
            each.model_copy(update={"audience": each.audience | places.get(key, NOBODY)})
            for key, each in made.items()
            if self.before or key in places
        ]
        for key, readers in places.items():
            if readers != made[key].audience:
                self._keep_secret(made[key], readers)
        body.throws = [*old, *fresh]

        def rekeyed(html: str) -> str:
            return STORED_ROLL.sub(
                lambda roll: roll[0].replace(roll[1], keys.get(roll[1], roll[1])), html
            )

        body.html, body.frame = rekeyed(body.html), rekeyed(body.frame)
        for passage in body.passages:
            passage.html = rekeyed(passage.html)


@dataclass
class _Part:
    """The open text or one passage, while it is rendered."""

    whole: Composition
    audience: Audience
    uses: Counter[str]

    def knows(self, name: str) -> bool:
        return self.whole.directory.knows(name)

    def mention(self, name: str) -> None:
        called = self.whole.directory.answering_to(name)
        self.whole._mentioned.update(s.key for s in called if self.audience.admits(s.viewer))

    def poll(self, terms: str, options: list[str]) -> None:
        whole, seat = self.whole, self.whole.directory.seat_at(self.whole.writer)
        if whole._poll:
            raise Refusal("A post can hold one poll.")
        zone = ZoneInfo(seat.user.timezone) if seat and seat.user else whole.directory.game.zone
        whole._poll = read_poll(terms, options, now=whole.now, zone=zone)

    def roll(self, dice: str | None, *, label: str, for_gms: bool) -> list[str]:
        if dice is None:
            raise Refusal("A roll needs both of its tags, as in [roll]2d6+3[/roll].")
        values = {name: each.value for name, each in self.whole.scores.items()}
        rolls = self._as_first_read(dice, label) or read_notation(dice, label, values)
        return [self._note(notation, for_gms=for_gms) for notation in rolls]

    def _as_first_read(self, dice: str, label: str) -> list[Notation]:
        """In an edit, a roll keeps the reading that it had, even if its label now means dice."""
        typed = {_bare(dice + label), _bare(label + dice)}
        for throw in self.whole.before.throws if self.whole.before else ():
            if typed & {_bare(throw.notation + throw.label), _bare(throw.label + throw.notation)}:
                return [Notation(throw.notation, throw.label, 0, {})]
        return []

    def _note(self, notation: Notation, *, for_gms: bool) -> str:
        name = f"{for_gms} {notation.text} {fold(notation.label)}"
        self.uses[name] += 1
        earlier = self.whole.kept.throws if self.whole.kept else ()
        key = id_from((name, self.uses[name]), unlike=[each.key for each in earlier])
        throw = Throw(
            key=key,
            notation=notation.text,
            label=notation.label,
            audience=self._gms() if for_gms else self.audience,
            for_gms=for_gms,
            log="posts" if self.audience.everyone else "private",
            is_pool=notation.is_pool,
            shape=notation.shape,
            scores=dict(notation.values),
            limit=reduce(and_, (self.whole.scores[n].readers for n in notation.values), EVERYONE),
        )
        self.whole._keep_secret(throw, throw.audience)
        self.whole._rolls.setdefault(key, (notation, throw))
        return key

    def _gms(self) -> Audience:
        if self.audience.everyone or self.audience.gms:
            return GMS
        gms = [seat.key for seat in self.whole.directory.among(self.audience) if seat.is_gm]
        if not gms:
            raise Refusal("No GM can read the place where that [gmroll] stands.")
        return only(*gms)

    def picture(self, token: str) -> Shown:
        whole = self.whole
        if token not in whole.pictures:
            if len(whole.pictures) == MOST_PICTURES:
                raise Refusal(f"A post can show {MOST_PICTURES} pictures at most.")
            picture = whole.directory.game.pictures.defer("webp").filter(token=token).first()
            gms = [seat.key for seat in whole.directory.seats if seat.is_gm]
            # Else anyone who had seen a picture could pass it on to a wider audience.
            if picture is None or picture.seat not in (
                gms if whole.writer in ("", *gms) else [whole.writer]
            ):
                raise Refusal("A post can show only pictures that you uploaded to this game.")
            whole.pictures[token] = picture
        picture = whole.pictures[token]
        return picture.shown
