"""Editing, deleting, reporting and hiding posts."""

from collections.abc import Iterable

from apps.engine.audiences import GMS, VISITOR, only
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Line, Reason
from apps.games.fulltext import plain
from apps.games.models import Seat
from apps.posts import writing
from apps.posts.models import Post, Report
from apps.posts.reading import posts_for
from apps.turns.book import Book
from apps.turns.moves.base import TableMove
from apps.turns.moves.speech import Speech
from apps.turns.newsroom import worded


def is_by(post: Post, seat: Seat | None) -> bool:
    """What the site posted for the GMs is theirs."""
    return seat is not None and (post.seat == seat.key or (seat.is_gm and not post.seat))


def why_not_change(post: Post) -> str:
    if post.event and post.event.final:
        return "This post stands as written, and can be neither edited nor deleted."
    return "This post is hidden, and cannot be changed while it is." if post.gone else ""


class OnPost(TableMove):
    outlasts_the_game = True
    post: int

    def found(self, book: Book, seat: Seat | None) -> Post:
        posts = posts_for(book.game, seat.viewer if seat else VISITOR).defer(None)
        post = posts.filter(pk=self.post).first()
        if post is None or post.gone == Post.Gone.DELETED:
            raise Refusal("That post is no longer there.")
        return post

    def own(self, book: Book, seat: Seat | None) -> Post:
        post = self.found(book, seat)
        if not is_by(post, seat) or not post.source:
            raise Refusal("You can change only what you wrote yourself.")
        if why := why_not_change(post):
            raise Refusal(why)
        return post


class EditPost(OnPost):
    needs = "seat"
    text: Speech

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        post = self.own(book, seat)
        before, after = post.body, writing.edit_post(post, self.text, book.company, now=book.now)
        book.newsroom.tell_of_post(post, after, before=before)
        return ()


class DeletePost(OnPost):
    needs = "seat"

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        writing.delete_post(self.own(book, seat))
        return ()


def _count_reports(book: Book) -> None:
    book.game.open_reports = book.game.reports.filter(to_staff=False, upheld=False).count()
    book.game.save(update_fields=["open_reports"])


class ReportPost(OnPost):
    needs = "nobody"
    user: int
    to_staff: bool
    reason: Reason

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        post = self.found(book, seat)
        if post.gone:
            raise Refusal("That post has been hidden already.")
        told = worded(writing.event_text(post.event), book.seats, book.game.timezone)
        parts = [*map(plain, post.body.parts_for(seat.viewer if seat else VISITOR)), told]
        _, is_new = book.game.reports.update_or_create(
            post=post,
            reporter_id=self.user,
            to_staff=self.to_staff,
            defaults={
                "reason": self.reason,
                "text": "\n\n".join(filter(None, parts)),
                "at": book.now,
            },
        )
        if is_new and not self.to_staff:
            book.newsroom.tell(Notify(GMS, "A post has been reported.", "reports"))
            _count_reports(book)
        return ()


class HidePost(OnPost):
    reason: Line = ""  # none shows it again

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        reports = book.game.reports.filter(post=self.post, to_staff=False)
        report = reports.first()  # which lets a GM hide a post that they could not otherwise read
        post = report.post if report else self.found(book, seat)
        if post.why_hidden == Report.BY_STAFF:
            raise Refusal("The site's staff hid this post, so a GM cannot change that.")
        final, viewer = post.event and post.event.final, seat.viewer if seat else VISITOR
        if self.reason and final and not book.rules.may_correct(book.state, viewer):
            raise Refusal("It stands as written, and you play. If it must go, report it to staff.")
        writing.hide_post(post, reason=self.reason)
        if self.reason:
            text = f"A GM hid one of your posts. Reason: {self.reason}"
            notice = Notify(only(post.seat), text, "post", (post.pk,))
            book.newsroom.tell(notice, but=seat.key if seat else None)
            reports.update(upheld=True)
        else:
            reports.delete()
        _count_reports(book)
        return ()


class DismissReport(TableMove):
    outlasts_the_game = True
    report: int

    def perform(self, book: Book, seat: Seat | None) -> Iterable[Event]:
        book.game.reports.filter(pk=self.report, to_staff=False).delete()
        _count_reports(book)
        return ()
