"""The upload, and the GM's choices about what it holds."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from apps.accounts.fields import DayField, ZoneField
from apps.importing.models import Import
from apps.importing.plan import IN_CHARACTER, LEAVE_OUT, OUT_OF_CHARACTER, Place, Plan
from apps.importing.readers.dates import read_date
from apps.importing.readers.survey import FoundThread, Survey
from apps.importing.starting import suggested
from apps.pages.page import GamePage

KEEP_A_SEAT = "+"
ORDER_NAMES = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}


class PlanForm(forms.Form):
    zone = ZoneField()
    order = forms.ChoiceField(widget=forms.RadioSelect)
    saved = DayField(label="The day on which the pages were saved")

    def __init__(self, data: QueryDict | None, job: Import, table: GamePage) -> None:
        super().__init__(data)
        self.survey = Survey.model_validate(job.survey)
        self.usual = suggested(job, self.survey)
        self.authors = sorted(
            self.survey.authors, key=lambda name: (-self.survey.authors[name], name)
        )
        self._ask_about_dates()
        seats = {seat.key: table.directory.called(seat) for seat in table.directory.present}
        for number, name in enumerate(self.authors):
            choices = {"": "A name with no seat", KEEP_A_SEAT: "Keep a seat for them", **seats}
            self.fields[f"author{number}"] = forms.ChoiceField(
                label=name, choices=choices, required=False, initial=self.usual.seats.get(name)
            )
        places = {
            IN_CHARACTER: "A thread of its own, in character",
            OUT_OF_CHARACTER: "A thread of its own, out of character",
            **{t.slug: f"At the start of {t.title}" for t in table.reading.threads if not t.tab},
            LEAVE_OUT: "Leave it out",
        }
        for number, thread in self._threads():
            place = self.usual.places[thread.old.key]
            self.fields[f"place{number}"] = forms.ChoiceField(
                label="Where it goes", choices=places, initial=place.thread
            )
            self.fields[f"readers{number}"] = forms.MultipleChoiceField(
                label="To keep a thread of its own private, choose its readers",
                help_text="You will be one of them.",
                choices=seats,
                initial=place.readers * place.thread.startswith("+"),
                required=False,
                widget=forms.CheckboxSelectMultiple({"class": "inline"}),
            )

    def _ask_about_dates(self) -> None:
        survey, (zone, order, saved) = self.survey, self.fields.values()
        zone.label, zone.initial = "The time zone that the forum showed", self.usual.zone
        zone.help_text = (
            f"It gives times such as “{survey.unzoned}”. Its foot often names the zone."
        )
        zone.choices = [("", "Choose one"), *zone.choices]  # type: ignore[attr-defined]
        saved.required, saved.help_text = True, f"Some posts are dated only “{survey.relative}”."
        if unsure := survey.ambiguous:
            reading = read_date(unsure.ambiguous)
            order.label = f"What does “{unsure.ambiguous}” mean?"
            order.choices = [  # type: ignore[attr-defined]
                (name, f"{day.day} {day:%B %Y} ({ORDER_NAMES[name].lower()})")
                for name, day in (reading.days if reading else ())
            ]
        for name, needed in {
            "zone": survey.unzoned,
            "order": unsure,
            "saved": survey.relative,
        }.items():
            if not needed:
                del self.fields[name]

    def _threads(self) -> Iterator[tuple[int, FoundThread]]:
        return ((number, each) for number, each in enumerate(self.survey.threads) if each.posts)

    def clean(self) -> dict[str, Any]:
        for number, _ in self._threads():
            place, readers = (
                self.cleaned_data.get(f"{name}{number}") for name in ("place", "readers")
            )
            if readers and place and place not in (IN_CHARACTER, OUT_OF_CHARACTER, LEAVE_OUT):
                why = (
                    "A thread that is here keeps its own readers. Untick these, or give it its own."
                )
                self.add_error(f"readers{number}", why)
        return self.cleaned_data

    @property
    def about_dates(self) -> list[forms.BoundField]:
        return [self[name] for name in ("zone", "order", "saved") if name in self.fields]

    @property
    def author_rows(self) -> list[tuple[forms.BoundField, int]]:
        return [
            (self[f"author{n}"], self.survey.authors[name]) for n, name in enumerate(self.authors)
        ]

    @property
    def thread_rows(self) -> list[tuple[FoundThread, forms.BoundField, forms.BoundField]]:
        return [(thread, self[f"place{n}"], self[f"readers{n}"]) for n, thread in self._threads()]

    def plan(self) -> tuple[Plan, list[str]]:
        """With the authors for whom a seat is to be kept."""
        values = self.cleaned_data
        seats = {name: values[f"author{number}"] for number, name in enumerate(self.authors)}
        places = {each.old.key: Place(thread=LEAVE_OUT) for each in self.survey.threads} | {
            thread.old.key: Place(thread=values[f"place{n}"], readers=values[f"readers{n}"])
            for n, thread in self._threads()
        }
        plan = Plan(
            seats={name: seat for name, seat in seats.items() if seat not in ("", KEEP_A_SEAT)},
            places=places,
            **{name: values[name] for name in ("zone", "order", "saved") if name in values},
        )
        return plan, [name for name, seat in seats.items() if seat == KEEP_A_SEAT]
