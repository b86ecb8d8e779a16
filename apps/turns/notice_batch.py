"""What one write has to tell people. Each gets one notice, which opens the form that they need."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import partial

from django.urls import reverse

from apps.accounts.models import User
from apps.accounts.zones import local_time
from apps.engine import wording
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.events import Notify
from apps.engine.protocol import Duty
from apps.games.access import audience_of
from apps.games.models import Game, Seat
from apps.notices import discord
from apps.notices.sending import NewNotice, mark_stale
from apps.posts.body import Body
from apps.posts.bookmarks import was_up_to_date
from apps.posts.followers import followers_to_tell
from apps.posts.models import STORY, Post


def worded(text: str, seats: Iterable[Seat], zone: str | None = None) -> str:
    names = {seat.key: seat.name for seat in seats}
    return wording.fill(
        text, name=lambda key: names.get(key, "somebody"), time=partial(local_time, zone=zone)
    )


class NoticeBatch:
    def __init__(self, game: Game, seats: list[Seat]) -> None:
        self.game, self.seats = game, seats
        self._notices: defaultdict[Seat, list[Notify]] = defaultdict(list)
        self._pinged: dict[User, bool] = {}  # and whether time is short

    def _readers(self, but: SeatId | None) -> list[Seat]:
        return [seat for seat in self.seats if seat.user and seat.present and seat.key != but]

    def tell(self, notice: Notify, *, but: SeatId | None = None) -> None:
        for seat in self._readers(but):
            if notice.audience.admits(seat.viewer):
                self._notices[seat].append(notice)

    def tell_of_duty(
        self, duty: Duty, *, preface: str = "Your move.", urgent: bool = False
    ) -> None:
        if any(seat.minded and seat.key == duty.seat for seat in self.seats):
            self.tell(Notify(GMS, f"For {wording.named(duty.seat)}: {duty.text}", urgent=urgent))
        for seat in (each for each in self._readers(None) if each.key == duty.seat):
            said = any((n.page, n.parts) == (duty.page, duty.parts) for n in self._notices[seat])
            text = f"{preface} {duty.text}" if urgent or not said else ""
            notice = Notify(only(seat.key), text, duty.page, duty.parts, urgent, owed=True)
            self._notices[seat].append(notice)
            if seat.user and seat.wants_ping and not (duty.private or duty.optional):
                self._pinged[seat.user] = urgent

    def withdraw(self, duty: Duty) -> None:
        """The duty is no longer owed, so any notice of it is old news."""
        for seat in (each for each in self._readers(None) if each.key == duty.seat):
            mark_stale(self.game, self._link(duty.page, duty.parts), user=seat.user)

    def tell_of_post(self, post: Post, body: Body, *, before: Body | None = None) -> None:
        """Tell those whom a post concerns.

        No notice quotes it, since notices have no audience check.
        """
        thread, writer = post.thread, wording.named(post.seat) if post.seat else "The GM"
        gms = {each.key for each in self.seats if each.is_gm}
        narrates = thread.slug == STORY and post.seat in gms and not post.entry_id
        for seat in self._readers(post.seat):
            if not all(audience_of(each.audience).admits(seat.viewer) for each in (post, thread)):
                continue
            if _new(_whispers_to, seat, body, before):
                deed = "wrote to you privately"
            elif body.poll and not (before and before.poll):
                deed = "asks for your vote"
            elif _new(_mentions, seat, body, before):
                deed = "mentioned you"
            elif (
                not before
                and (narrates or seat.key in thread.watchers)
                and was_up_to_date(seat, post)
            ):
                deed = "posted privately" if thread.audience else "posted"
            else:
                continue
            text = f"{writer} {deed} in {thread.title}."
            self._notices[seat].append(Notify(only(seat.key), text, "post", (post.pk,)))

    def take(self) -> list[NewNotice]:
        """Empty the batch. Its ping is queued, and its notices are for the caller to send."""
        game, notices = (
            self.game,
            [self._as_one(*each) for each in self._notices.items() if each[1]],
        )
        for user in followers_to_tell(game) if game.is_followed else ():
            link = reverse("follow_on", args=[game.pk])
            notices.append(NewNotice(user, "The story has gone on since you last read it.", link))
        if self._pinged and game.discord:
            news = "Time is short in" if all(self._pinged.values()) else "It is your move in"
            discord.ping(game, self._pinged, news)
        self._notices.clear()
        self._pinged.clear()
        return notices

    def _link(self, page: str, parts: tuple[str | int, ...]) -> str:
        link = reverse(page, args=[self.game.pk, *parts])
        return f"{link}#latest" if page in ("story", "thread") else link

    def _as_one(self, seat: Seat, notices: list[Notify]) -> NewNotice:
        assert seat.user is not None
        lead = max(notices, key=lambda each: (each.owed, each.urgent, each.page != "story"))
        *leading, last = dict.fromkeys(each.text for each in notices if each.text) or [""]
        # One may end in a reason that was typed with no full stop.
        text = " ".join([*(each + "." * each[-1].isalnum() for each in leading), last])
        return NewNotice(
            seat.user,
            worded(text, self.seats, seat.user.timezone),
            self._link(lead.page, lead.parts),
            any(notice.urgent for notice in notices),
            seat,
        )


def _whispers_to(seat: Seat, body: Body) -> bool:
    return body.whispered_to.admits(seat.viewer)


def _mentions(seat: Seat, body: Body) -> bool:
    return seat.key in body.mentioned


def _new(does: Callable[[Seat, Body], bool], seat: Seat, body: Body, before: Body | None) -> bool:
    return does(seat, body) and not (before and does(seat, before))
