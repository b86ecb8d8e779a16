"""Bringing in posts, a batch at a time. Each is drawn first, and then stored whole."""

from datetime import datetime

from django.db import transaction

from apps.engine.audiences import EVERYONE
from apps.engine.events import Refusal
from apps.engine.text import LONGEST_NAME, fold, tidy_line
from apps.games.access import audience_of
from apps.games.models import Seat
from apps.importing import leases
from apps.importing.arriving import Arrival
from apps.importing.models import Brought, Item
from apps.importing.plan import LEAVE_OUT
from apps.importing.readers.records import TIES, OldPost
from apps.posts.composing import Composition
from apps.posts.models import Post
from apps.posts.seat_directory import SeatDirectory
from apps.posts.writing import Written, hold_back, store, written_as

BATCH = 200
BEFORE_ALL = -(2**62)


class OldPosts:
    def __init__(self, arrival: Arrival) -> None:
        self.arrival, self.job, game = arrival, arrival.job, arrival.job.game
        self.directory = SeatDirectory(game, list(game.seats.select_related("user")), {})
        self.threads = {thread.slug: thread for thread in game.threads.all()}
        self._last: dict[str, datetime] = {}  # the time of each thread's last post

    def _post(self, old: OldPost, seat: Seat | None) -> Post:
        plan, key = self.arrival.plan, old.thread.key
        answers = plan.answers_for(self.arrival.survey.thread(old.thread))
        at = self._last[key] = answers.instant(old.when, old.language, after=self._last.get(key))
        thread = self.threads[plan.places[key].thread]
        same_name = seat and seat.user and fold(seat.name) == fold(old.author)
        return Post(
            thread=thread,
            seat=seat.key if seat else "",
            voice=tidy_line(old.voice)[:LONGEST_NAME] or ("" if same_name else old.author),
            in_character=thread.in_character,
            at=at,
            place=BEFORE_ALL + int(at.timestamp()) * TIES + old.tie,
        )

    def _written(self, old: OldPost) -> Written:
        seat = self.directory.seat_at(self.arrival.plan.seats.get(old.author, ""))
        post = self._post(old, seat)
        post.source, pictures = self.arrival.text_of(old, seat or self.job.seat)
        readers = audience_of(post.thread.audience)
        composition = Composition(self.directory, post.seat, post.at, readers, pictures=pictures)
        try:
            return written_as(post, composition.read(post.source), pictures.values())
        except Refusal:  # too much to draw, so the GMs are left to split it up
            return hold_back(post, within=EVERYONE)

    def bring_some(self) -> bool:
        job, places = self.job, self.arrival.plan.places
        items = list(job.items.filter(kind="post").order_by("pk")[:BATCH])
        origins = [item.origin for item in items]
        # Another import may have brought the same since this one was read.
        here = set(
            Brought.objects.filter(game=job.game, origin__in=origins).values_list(
                "origin", flat=True
            )
        )
        coming: dict[Item, Written] = {}
        for item in items:
            old = OldPost.model_validate_json(item.record)
            if item.origin not in here and places[old.thread.key].thread != LEAVE_OUT:
                coming[item] = self._written(old)
        with transaction.atomic():
            leases.renew_with_the_game(job, done=job.done + len(items), tries=0)
            store(list(coming.values()))
            Brought.objects.bulk_create(
                Brought(
                    game=job.game,
                    job=job,
                    origin=i.origin,
                    alias=i.alias,
                    group=i.group,
                    post=w.post,
                )
                for i, w in coming.items()
            )
            Item.objects.filter(pk__in=[item.pk for item in items]).delete()
        return bool(items)
