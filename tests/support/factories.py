import factory
from allauth.account.models import EmailAddress
from django.utils import timezone

from apps.accounts.models import User
from apps.games.models import Game
from apps.seating.joining import TakeSeat
from apps.turns.founding import host_game
from apps.turns.listing import Listing
from apps.turns.rulesets import ruleset_app
from apps.turns.write import write

PASSWORD = "correct horse 9"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User
        skip_postgeneration_save = True

    username = factory.Sequence("user{}".format)
    email = factory.LazyAttribute(lambda user: f"{user.username}@example.org")
    password = factory.django.Password(PASSWORD)

    @factory.post_generation
    def verified(self, create, verified):
        EmailAddress.objects.create(
            user=self, email=self.email, primary=True, verified=verified is not False
        )


class GameFactory(factory.django.DjangoModelFactory):
    """A live game, founded and joined through the write path. Players' seats are s1, s2..."""

    class Meta:
        model = Game

    title = factory.Sequence("Game {}".format)
    ruleset = "aglaia_crafting"
    host = factory.SubFactory(UserFactory)
    players = ()
    house_rules = factory.Dict({})
    zone = "UTC"
    now = factory.LazyFunction(timezone.now)

    @classmethod
    def _create(cls, model, *, ruleset, host, players, house_rules, zone, now, **listing):
        app = ruleset_app(ruleset)
        rules = app.rules.house_rules_type(**house_rules)
        game = host_game(
            app=app, host=host, listing=Listing(**listing), house_rules=rules, zone=zone, now=now
        )
        for player in players:
            join = TakeSeat(invitation=game.invitation.token)
            write(game_id=game.pk, now=now, user=player, moves=[join])
        game.refresh_from_db()
        return game
