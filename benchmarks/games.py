"""The games that the benchmarks measure."""

from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from apps.accounts.models import User
from apps.engine.moves import parse
from apps.engine.playing import moves_of
from apps.games.models import Game
from apps.seating.joining import TakeSeat
from apps.turns.founding import host_game
from apps.turns.listing import Listing
from apps.turns.rulesets import ruleset_app
from apps.turns.write import write


def people(count: int) -> list[User]:
    first = User.objects.count()
    users = User.objects.bulk_create(User(username=f"user{first + n}") for n in range(count))
    EmailAddress.objects.bulk_create(
        EmailAddress(user=user, email=f"{user.username}@example.org", verified=True, primary=True)
        for user in users
    )
    return users


def session_of(user: User) -> str:
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def do(game: Game, seat: str, move: str, /, **arguments: object) -> None:
    parsed = parse(moves_of(ruleset_app(game.ruleset).rules)[move], arguments)
    write(game_id=game.pk, now=timezone.now(), actor=seat, moves=[parsed])


def table_of(ruleset: str, users: list[User]) -> Game:
    app, now = ruleset_app(ruleset), timezone.now()
    listing, rules = Listing(title="Measured"), app.rules.house_rules_type()
    game = host_game(
        app=app, host=users[0], listing=listing, house_rules=rules, zone="UTC", now=now
    )
    assert game.invitation
    for user in users[1:]:
        write(
            game_id=game.pk,
            now=now,
            user=user,
            moves=[TakeSeat(invitation=game.invitation.token)],
        )
    return game


def voyage(users: list[User]) -> Game:
    game = table_of("aglaia_crafting", users)
    for number in range(1, len(users)):
        do(game, f"s{number}", "create_creator", name=f"Creator {number}", type="peasant")
    do(game, "gm", "start")
    return game


def world_with_open_votes(users: list[User]) -> Game:
    """Six Mages have voted on a new rule, a change of number and a move. All three will pass."""
    game, seats = table_of("elemental_oblivion", users), [f"s{n}" for n in range(1, 7)]
    for seat in seats:
        do(game, seat, "join", pawns="AAFFEEWW")
    do(game, "gm", "start")
    acts = [
        {"kind": "add_rule", "text": "A Mage who opens a Meeting with a rhyme is given a hat."},
        {"kind": "renumber", "rule": 62, "old": 6, "new": 5},
        {"kind": "shift", "rule": 55, "to": 53},
    ]
    for act in acts:
        vote = {"status": "voting", "masters": seats[:2], "for": seats[:4], "against": seats[4:]}
        do(game, "gm", "amend", sheet="proposal-new", values=act | vote, reason="To be measured.")
    game.refresh_from_db()
    return game
