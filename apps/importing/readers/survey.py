"""What an upload holds, and what has to be asked about its dates."""

from datetime import date

from pydantic import BaseModel

from apps.engine.events import Refusal
from apps.importing.readers.dates import ORDERS, Order, read_date
from apps.importing.readers.files import File
from apps.importing.readers.records import BadFile, OldPost, OldThread, Record

MOST_THREADS = 300
MOST_AUTHORS = 2000
MOST_TEXTS = 500_000


class FoundThread(BaseModel):
    old: OldThread
    pages: set[int] = set()
    last_page: int = 0
    orders: list[Order] = list(ORDERS)  # in which all its dates can be read
    ambiguous: str = ""  # one of its dates, that can be read in two ways
    spans: dict[Order, tuple[date, date]] = {}  # by the order in which its dates are read
    posts: int = 0  # that are new

    @property
    def missing(self) -> str:
        """The numbers of the pages that were not seen, in runs."""
        runs: list[list[int]] = []
        for page in sorted({*range(1, self.last_page + 1)} - self.pages):
            if runs and runs[-1][-1] == page - 1:
                runs[-1][1:] = [page]
            else:
                runs.append([page])
        return ", ".join("–".join(map(str, run)) for run in runs)

    @property
    def order(self) -> Order | None:
        """The one way in which all its dates can be read, if there is just one."""
        return self.orders[0] if len(self.orders) == 1 else None

    @property
    def span(self) -> tuple[date, date] | None:
        return self.spans.get(self.order or next(iter(self.orders), "dmy"))


class Survey(BaseModel):
    threads: list[FoundThread] = []
    authors: dict[str, int] = {}  # with how many posts each wrote
    texts: int = 0
    known: int = 0  # of those, how many the game has already
    unzoned: str = ""  # a date that has no time zone
    relative: str = ""  # a date such as "Yesterday"

    @property
    def ambiguous(self) -> FoundThread | None:
        return next((each for each in self.threads if each.ambiguous and not each.order), None)

    def thread(self, old: OldThread) -> FoundThread:
        found = next((each for each in reversed(self.threads) if each.old.key == old.key), None)
        if found is None:
            self.threads.append(found := FoundThread(old=old))
        return found

    def note(self, file: File, record: Record) -> None:
        self.texts += 1
        if isinstance(record, OldPost):
            self._note_post(file, record)
        elif record.when and not ((reading := read_date(record.when)) and reading.exact):
            raise BadFile(file.name, f"the date “{record.when}” is not understood.")
        for count, most, what in [
            (len(self.threads), MOST_THREADS, "threads"),
            (len(self.authors), MOST_AUTHORS, "authors"),
            (self.texts, MOST_TEXTS, "posts and versions of pages"),
        ]:
            if count > most:
                raise Refusal(f"One import takes {most:,} {what} at most. Bring these in parts.")

    def _note_post(self, file: File, post: OldPost) -> None:
        thread, reading = self.thread(post.thread), read_date(post.when, post.language)
        if reading is None:
            date_shown = (
                f"the date “{post.when}”, which is not understood" if post.when else "no date"
            )
            raise BadFile(file.name, f"a post by {post.author} has {date_shown}.")
        self.authors.setdefault(post.author, 0)
        thread.pages.add(post.thread.page)
        thread.last_page = max(thread.last_page, post.thread.pages)
        self.unzoned = self.unzoned or ("" if reading.exact else post.when)
        self.relative = self.relative or reading.relative
        days = dict.fromkeys(ORDERS, reading.exact.date()) if reading.exact else dict(reading.days)
        if days:
            thread.orders = [order for order in thread.orders if order in days]
            thread.ambiguous = thread.ambiguous or post.when * reading.is_ambiguous
        for order, day in days.items():
            first, last = thread.spans.get(order, (day, day))
            thread.spans[order] = min(first, day), max(last, day)
