"""`turnhall import --list`, which needs no site."""

import glob
import json
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from pydantic import TypeAdapter

from apps.engine.events import Refusal
from apps.importing.plan import Plan, mark
from apps.importing.readers.files import Files
from apps.importing.readers.records import OldPage, Record
from apps.importing.readers.survey import Survey
from apps.importing.readers.upload import records_in


def named_files(paths: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    """A folder stands for all that is in it, and a saved page brings its folder of pictures."""
    for path in paths:
        beside = path.parent.glob(f"{glob.escape(path.stem)}*_[Ff]iles") if path.is_file() else ()
        yield from [] if path.is_dir() else [(path.as_posix(), path)]
        for folder in [path] if path.is_dir() else beside:
            yield from (
                (each.as_posix(), each) for each in sorted(folder.rglob("*")) if each.is_file()
            )


def check_answers(survey: Survey, plan: Plan, *, needs_zone: bool) -> None:
    if (unsure := survey.ambiguous) and not plan.order:
        raise Refusal(
            f"“{unsure.ambiguous}” can be read in two ways. Say which: --dates dmy, mdy or ymd."
        )
    if survey.relative and not plan.saved:
        raise Refusal(
            f"A post is dated “{survey.relative}”. Give the day of saving, as --saved 2027-03-28."
        )
    if survey.unzoned and needs_zone and not plan.zone:
        raise Refusal(
            f"“{survey.unzoned}” has no time zone. Give the forum's, as --zone Europe/Paris."
        )


def _line(record: Record, survey: Survey, plan: Plan) -> dict[str, str]:
    if isinstance(record, OldPage):
        return {"title": record.title, "text": record.text} | (
            {"redirect": record.redirect} if record.redirect else {}
        )
    at = plan.answers_for(survey.thread(record.thread)).instant(record.when, record.language)
    return {
        "author": record.author,
        "at": at.isoformat(),
        "text": record.text,
        "thread": record.thread.title,
    }


def list_files(paths: list[Path], plan: Plan, out: TextIO) -> None:
    """Each post once, and the latest version of each page. If one is bad, none is printed."""
    survey, seen = Survey(), set[str]()
    latest: dict[str, tuple[str, int]] = {}
    with (
        ExitStack() as stack,
        tempfile.TemporaryFile("w+", encoding="utf-8", newline="\n") as spool,
    ):
        for file, record in records_in(Files(named_files(paths), stack)):
            survey.note(file, record)
            if (origin := mark(record.origin)) not in seen:
                if isinstance(record, OldPage):
                    latest[record.title] = max(
                        latest.get(record.title, ("", 0)), (record.when, len(seen))
                    )
                seen.add(origin)
                print(record.model_dump_json(exclude={"origin"}), file=spool)
        check_answers(survey, plan, needs_zone=False)
        spool.seek(0)
        for place, record in enumerate(map(TypeAdapter[Record](Record).validate_json, spool)):
            if not isinstance(record, OldPage) or latest[record.title][1] == place:
                print(json.dumps(_line(record, survey, plan)), file=out)
