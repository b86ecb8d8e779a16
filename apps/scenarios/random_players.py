"""Players who choose each next step of a simulated game at random, and lean towards legal ones."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import cache
from random import Random
from typing import Any

from apps.engine.audiences import HOST
from apps.engine.events import Refusal
from apps.engine.moves import parse
from apps.engine.protocol import copied
from apps.engine.ranks import Rank
from apps.games.models import Game, Seat
from apps.markup.inlays import POLL_MARK
from apps.posts.models import Post
from apps.scenarios.format import read_scenario
from apps.scenarios.live_game import STAFF, LiveGame
from apps.scenarios.random_values import Hints, RandomValues
from apps.scenarios.watching import Watcher
from apps.turns.rulesets import RulesetApp

PLAYERS, OUTSIDERS = ["ada", "ben", "cy", "dee"], ["eli", "fay"]
# Before an illegal move is sent: so many of the ruleset's moves are tried, each so many times.
# With one try each, those that are hard to get right would be crowded out by the easy ones.
MOVES_TRIED, TRIES_EACH = 10, 5
# How likely a move of the table's is, where 1 would not let games get far.
HOW_OFTEN = {
    "amend": 8,
    "send_desk": 2,
    "rewind": 1.5,
    **dict.fromkeys(["leave", "remove_seat", "leave_for_good", "finish"], 0.5),
    "jump_clock": 0,  # a step with `at` stands for it
}
# Likewise, until the clock of a game that is moving in has been started.
MOVING_IN = {
    "amend": 20,
    "change_house_rules": 2,
    **dict.fromkeys(["reserve_seat", "claim_seat", "free_seat", "resume"], 1.5),
}
Values = dict[str, Any]


@cache
def _moves_in_examples(app: RulesetApp) -> Counter[str]:
    """These are the moves that carry a game forward."""
    steps = (step for file in app.examples for step in read_scenario(file).steps)
    return Counter(step["move"] for step in steps if "move" in step)


class RandomPlayers:
    def __init__(self, live: LiveGame, pick: Random) -> None:
        self.live, self.pick, self.values = live, pick, RandomValues(pick)
        self.own = live.app.rules.moves
        # Each game favours some moves and all but shuns others, which reaches further than a mix.
        self.taste = {name: pick.choice([0.03, 1, 1, 4]) for name in sorted(live.moves)}
        self.usual = _moves_in_examples(live.app)
        self.haste, self.made = pick.choice([0.05, 0.1, 0.25]), Counter[str]()

    @property
    def seen(self) -> Watcher:
        return self.live.watcher

    def next_step(self, last: Values) -> Values:
        pick, game, roll = self.pick, self.seen.game, self.pick.random()
        self.values.seats = [seat.key for seat in self.seen.seats]
        if game.moving_in and roll < 0.85:
            return self._move_in()
        if last.get("move") == "reopen_turn" and game.reopened and pick.random() < 0.5:
            return {"by": last["by"], "move": "post_turn"}
        if last.get("move") == "lock_turn" and roll < 0.4:  # a locked turn seldom lasts a step
            return self._at_the_table("reopen_turn")
        # Chance seldom fits all of these into one turn, and they are hard on a reopened one.
        if last.get("fate") == "park" and last["move"] == "settle_seat" and roll < 0.5:
            return {"by": HOST, "move": "settle_seat", "seat": last["seat"], "fate": "play"}
        changed_hands = last.get("move") in ("claim_seat", "leave") or last.get("fate") == "play"
        if changed_hands and roll < 0.5:
            return self._at_the_table("reopen_turn")
        if not last and roll < 0.3:
            by_application = {"title": game.title, "is_public": True, "admission": "application"}
            return {"by": HOST, "move": "relist", **by_application}
        if "at" in last and roll > 0.97:  # which may have been long enough to abandon it
            return self._at_the_table("reassign")
        if game.finished_at and roll < 0.6:
            return self._at_the_table("revive")
        if game.clock.paused_at and roll < 0.3:
            return self._at_the_table("resume")
        haste = self.haste / 3 if "at" in last else self.haste
        if pick.random() < haste and self.seen.rules.stage(self.seen.state).started:
            return self._wait()
        if pick.random() < 0.25:
            names = [name for name in self.taste if name not in self.own]
            urge = HOW_OFTEN | self._waiting_at_the_table()
            weights = [urge.get(name, 1) * self.taste[name] for name in names]
            return self._at_the_table(pick.choices(names, weights)[0])
        return self._by_the_rules()

    def _move_in(self) -> Values:
        name = self.pick.choices(list(MOVING_IN), list(MOVING_IN.values()))[0]
        return self._at_the_table(name)

    def _waiting_at_the_table(self) -> dict[str, float]:
        """Moves that answer something are likely while it waits, and rare otherwise."""
        game, seats = self.seen.game, self.seen.seats
        waits = {
            "admit decline say_to_applicant withdraw_request": game.seat_requests.exists(),
            "take_seat": game.admission == Game.Admission.APPLICATION,
            "settle_seat settle_character lift_bar": not all(seat.present for seat in seats),
            "claim_seat": any(seat.claim_id for seat in seats),
            "call_off_pause": game.clock.pause_at,
            "dismiss_report": game.open_reports,
            "reopen_turn": self.made["post_turn"] or self.made["jump_clock"] > 3,
            "resume revive free_seat": False,
        }
        return {name: 4 if so else 0.3 for names, so in waits.items() for name in names.split()}

    def _wait(self) -> Values:
        soon = self.live.now + timedelta(
            minutes=self.pick.choice([5, 90, 600, 600, 2000, 2000, 40_000])
        )
        due = [each.at for each in self.seen.shown_deadlines if each.at > self.live.now]
        return {"at": due[0] if due and self.pick.random() < 0.7 else soon}

    def _name_of(self, seat: Seat) -> str:
        people = (name for name, user in self.live.people.items() if user.pk == seat.user_id)
        return next(people, seat.key)

    def _someone(self, needs: Rank) -> Seat:
        present = [
            each for each in self.seen.seats if each.present and (each.user_id or each.minded)
        ]
        fit = [
            seat
            for seat in present
            if needs in ("anyone", "user", "seat")
            or seat.is_host
            or (seat.is_gm and needs != "host")
        ]
        players = [seat for seat in fit if not seat.is_gm] * 2
        return self.pick.choice([*fit, *players] or self.seen.seats)

    def _by_the_rules(self) -> Values:
        rules, pick, names = self.seen.rules, self.pick, sorted(self.own)
        weights = [self.taste[n] / (1 + self.made[n]) + self.usual[n] ** 0.5 for n in names]
        # Most refusals come before any change, so one copy does for all the tries.
        scratch, context, hints = copied(self.seen.state), self.seen.context, dict[str, Hints]()
        chosen = pick.choices(names, weights, k=MOVES_TRIED)
        hints[HOST] = rules.hints(self.seen.state, HOST, pick)
        if (timely := hints[HOST].get("move")) and pick.random() < 0.5:
            chosen.insert(0, pick.choice(timely))
        tries = [name for name in chosen for _ in range(TRIES_EACH)]
        for name in tries if pick.random() < 0.9 else tries[:1]:
            kind = self.own[name]
            seat = self._someone(kind.needs if pick.random() < 0.98 else "seat")
            if seat.key not in hints:
                hints[seat.key] = rules.hints(self.seen.state, seat.key, pick)
            arguments = self.values.arguments(kind, hints[seat.key], of=name)
            try:
                list(parse(kind, arguments).play(scratch, replace(context, actor=seat.key)))
            except Refusal:
                continue
            except Exception:  # the write path will meet it too, unless the copy was to blame
                break
            break
        return {"by": self._name_of(seat), "move": name, **arguments}

    def _at_the_table(self, name: str) -> Values:
        kind, pick = self.live.moves[name], self.pick
        by = self._name_of(self._someone(kind.needs if pick.random() < 0.9 else "seat"))
        if kind.needs == "staff" or name in ("take_seat", "claim_seat", "withdraw_request"):
            by = STAFF if kind.needs == "staff" else pick.choice([*OUTSIDERS, *PLAYERS[:2]])
        if name == "amend":
            return {"by": by, "move": name, **self._amendment()}
        arguments = self.values.arguments(kind, self._table_hints(), of=name)
        if "post" in arguments:
            posts = Post.objects.filter(thread__game=self.seen.game).order_by("pk")
            wanted = POLL_MARK if name.endswith("_poll") else "<"
            writers = list(posts.values_list("seat", "html"))
            written = [
                (n, seat) for n, (seat, html) in enumerate(writers, start=1) if wanted in html
            ]
            arguments["post"], writer = pick.choice(written[-5:] or [(1, HOST)])
            own = (seat for seat in self.seen.seats if seat.key == writer and kind.needs == "seat")
            by = next(map(self._name_of, own), by)
        return {"by": by, "move": name, **arguments}

    def _amendment(self) -> Values:
        pick, sheets = self.pick, self.seen.rules.sheets(self.seen.state, self.seen.context)
        hinted = self.seen.rules.hints(self.seen.state, HOST, pick).get("amend")
        if hinted and pick.random() < 0.25:
            return dict(pick.choice(hinted))
        if not sheets:
            return {"sheet": "none", "reason": "A correction."}
        section = pick.choice(sorted({each.section for each in sheets}))
        sheet = pick.choice([each for each in sheets if each.section == section])
        if self.seen.game.moving_in and pick.random() < 0.4:
            sheet = pick.choice([each for each in sheets if each.new] or [sheet])
        given = {"sheet": sheet.key, "reason": "A correction."}
        if sheet.remove and pick.random() < 0.1:
            return given | {"remove": True}
        names = [blank for blank in sheet.blanks if blank.name == "name"]
        blanks = [
            pick.choice([*sheet.blanks, *names * 3]) for _ in range(pick.choice([0, 1, 1, 2]))
        ]
        blanks += [each for each in sheet.blanks if sheet.new and not (each.value or each.optional)]
        return given | {"values": {b.name: self.values.changed(b, b.value) for b in blanks}}

    def _table_hints(self) -> Hints:
        game, seats, pick = self.seen.game, self.seen.seats, self.pick
        today, gone = self.live.now.date(), [seat.key for seat in seats if not seat.present]
        threads = game.threads.order_by("pk").values_list("title", flat=True)
        house_rules = self.values.arguments(self.seen.rules.house_rules_type, {})
        return {
            "thread": list(threads),
            "invitation": [True],
            "link": [seat.key for seat in seats if seat.claim_id],
            "free_seat.seat": [seat.key for seat in seats if seat.claimed],
            "heir": PLAYERS,
            "application": [1],
            "report": [1],
            "choices": [[1], [2]],
            "topic": [each.key for each in self.seen.rules.topics(self.seen.state)],
            "to_staff": [False],
            **{f"{name}.seat": gone for name in ("settle_seat", "settle_character", "lift_bar")},
            "seat_limit": [6, 8],
            "admission": Game.Admission.values,
            "first_day": [str(today + timedelta(days=days)) for days in (1, 2)],
            "last_day": [str(today + timedelta(days=days)) for days in (2, 4)],
            "hours": [1, 30],
            "deadline": [each.name for each in self.seen.shown_deadlines],
            "before": [max(game.last_entry - pick.randint(0, 8), 1)],
            "house_rules": [house_rules],
            "address": [f"https://discord.com/api/webhooks/{'1' * 18}/{'x' * 68}"],
            "seen": [getattr(self.seen.state, "orders_mark", "")],
            "rulings": [[]],
            "was": [None],
            "voice": [""],
            "write_page.text": ["Lore."],
            "write_recap.text": ["So far."],
        }
