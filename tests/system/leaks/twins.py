"""One game played twice, differing only in what one viewer may not know.

The host (who also plays), ada (s1) and fox (s5) keep the secrets. Cy (s3) is a rival, dee (s4)
leaves, and ben (s2) leaves his seat to eli.
"""

from datetime import UTC, datetime, timedelta

from django.db import connection
from django.utils import timezone

from apps.crm_domains.queues import QUEUES
from apps.engine.dice import RandomSource, ScriptedSource
from apps.engine.moves import parse
from apps.games.models import Game
from apps.posts.models import Post
from apps.turns.registry import every_move
from apps.turns.rulesets import ruleset_app
from apps.turns.write import write
from tests.crm_domains.conftest import ABLE, FIGHT, TRAITS, improve
from tests.open_table.conftest import SHEET
from tests.system.leaks.secrets import COMPANION

START = datetime(2027, 1, 4, 9, tzinfo=UTC)
IDS_TO_A_STEP = 100
TABLES = [
    "posts_post",
    "posts_thread",
    "games_roll",
    "notices_notice",
    "wiki_page",
    "wiki_revision",
]
TABLES += [model._meta.db_table for model in QUEUES]


def start_ids_at(number):
    """Row ids may skip, so each step gets a range of its own, and the twins' then agree."""
    with connection.cursor() as cursor:
        for table in TABLES:
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, number])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, number]
                )


class Twin:
    def __init__(self, game, people, viewer, clock, *, second):
        self.game, self.people, self.viewer, self.clock = game, people, viewer, clock
        self.second, self.steps = second, 10

    def differs(self, *knowers):
        return self.second and self.viewer not in knowers

    def either(self, one, other, *knowers):
        return other if self.differs(*knowers) else one

    def words(self, *knowers):
        return self.either(f"{COMPANION} hush", f"{COMPANION} other and longer words", *knowers)

    def _next_step(self):
        self.steps += 1
        self.clock.move_to(START + timedelta(minutes=self.steps), tick=False)
        start_ids_at(self.steps * IDS_TO_A_STEP)
        # The journal's rows may skip too. This keeps clear of those that hold a snapshot.
        Game.objects.filter(pk=self.game.pk).update(last_entry=self.steps * 5)

    def do(self, seat, move, /, *, user=None, dice=None, **arguments):
        self._next_step()
        made = parse(every_move(ruleset_app(self.game.ruleset).rules)[move], arguments)
        source = RandomSource(self.steps) if dice is None else ScriptedSource(dice)
        now, user = timezone.now(), user and self.people[user]
        write(game_id=self.game.pk, now=now, actor=seat, user=user, moves=[made], source=source)
        self.game.refresh_from_db()
        return Post.objects.latest("pk").pk

    def maybe(self, knowers, seat, move, /, **arguments):
        """A move that one twin lacks, unless the viewer knows of it."""
        if self.differs(*knowers.split()):
            return self._next_step()
        return self.do(seat, move, **arguments)

    def play(self):
        getattr(self, f"set_up_{self.game.ruleset}")()
        self.talk()
        getattr(self, self.game.ruleset)()
        self.do("s3", "speak", text="In the open: [roll]d6[/roll]")

    def talk(self):
        words, roll = self.words, "[roll]d100 sly[/roll]"
        self.do(
            "s1",
            "speak",
            text=f"Hello. [private=fox]{words()} {roll}[/private]",
            dice=[self.either(1, 99)],
        )
        self.do(
            "s1", "speak", text="Well met." + self.either(f" [private=fox]{roll}[/private]", "")
        )
        self.maybe("", "s1", "speak", text=f"[private=fox]{roll} @cy[/private]")
        self.maybe("host", "s1", "speak", text=f"[private]{words('host')}[/private]")
        self.do("s5", "speak", text="[gmroll]d100[/gmroll]", dice=[self.either(2, 98, "host")])
        self.maybe("", "s1", "start_thread", title="Ours", text=roll, readers=["s5"])
        self.do(
            "s1", "start_thread", title="Three", text=f"{words('dee')} {roll}", readers=["s2", "s4"]
        )
        self.maybe("", "s2", "speak", text=f"[private=ada]{roll}[/private]")
        if gone := self.maybe("", "s1", "speak", text="[private=ben]Never mind.[/private]"):
            self.do("s1", "delete_post", post=gone)
        else:
            self._next_step()
        self.do("s1", "delete_post", post=self.do("s1", "speak", text=words()))
        edited = self.do("s1", "speak", text="So. [private=fox]One[/private]")
        self.maybe("", "s1", "edit_post", post=edited, text="So. [private=fox]Two[/private]")
        hidden = self.do("s1", "speak", text=words("host"))
        self.do("gm", "hide_post", post=hidden, reason="No.")
        poll = self.do("s1", "speak", text="[poll=Who?; secret]\nUs\nThem\n[/poll]")
        self.do("s5", "vote_in_poll", post=poll, choices=[self.either(1, 2)])
        self.maybe(
            "", "s1", "start_thread", title="Ask", text="[poll=Eh?]\nA\nB\n[/poll]", readers=["s5"]
        )
        self.do("s1", "write_page", title="Lore", text=f"Old. [private=fox]{words()}[/private]")
        self.maybe(
            "", "s1", "write_page", title="Lore", text=f"[private=fox]{COMPANION}[/private] Old."
        )
        self.do("s4", "leave")
        thread = self.game.threads.get(title="Three").slug
        self.maybe("", "s1", "speak", thread=thread, text=f"{roll} @dee")
        self.do("s2", "leave")
        self.do("gm", "settle_seat", seat="s2", fate="hand_over")
        self.do(None, "claim_seat", user="eli", link=self.game.seats.get(key="s2").claim.token)

    def set_up_aglaia_crafting(self):
        for seat in ("gm", "s1", "s2", "s3", "s4"):
            self.do(seat, "create_creator", name=f"C{seat}", type="peasant")
        self.do("gm", "start")

    def aglaia_crafting(self):
        story = self.do("s1", "gather", text=self.words())
        self.do("s1", "delete_post", post=story)
        self.do("s3", "gather")
        self.do("gm", "roll_turn", dice=self.either([20, 30], [95, 5, 5, 70, 9, 9], "host"))
        self.do("gm", "draft_story", text=self.words("host"))

    def set_up_crm_domains(self):
        sheet = {"backgrounds": 2, "traits": TRAITS, "leader": {"name": "Lord", **ABLE}}
        for seat in ("gm", "s1", "s2", "s3", "s4"):
            self.do(seat, "apply", name=f"D{seat}", **sheet)
            self.do("gm", "approve", domain=f"D{seat}", reason=self.words("host") * (seat == "s1"))
            self.do(seat, "create_hero", sheet={"name": f"H{seat}", **ABLE})
        self.do("gm", "define_charm", name="Haste", essence=2, effect="speed")
        leader, size = {"name": self.either("Ysk", "Another", "host")}, self.either(1, 7, "host")
        hidden = {"hidden": True, "leader": leader, "traits": {"magnitude": size, "power": size}}
        self.do("gm", "create_domain", name="Vale", **hidden)
        self.do("gm", "reveal", domain="Vale", parts=["military", "works"])
        self.do("gm", "start")

    def crm_domains(self):
        aim = {"domain": "Ds3", "attribute": "wits", "ability": "melee", "effect": "damage"}
        works = self.either(
            [improve("military", 1)],
            [{"kind": "change", "what": "A wall", "talents": 9}, improve("quality", 4)],
        )
        self.do(
            "s1",
            "order",
            domain="Ds1",
            works=works,
            leader=self.either(None, FIGHT),
            text=self.words(),
        )
        self.maybe("host", "gm", "grant_raid", domain="Vale", talents=9)
        self.maybe("host", "gm", "muster", domain="Vale", troops=1)
        self.maybe("", "s1", "intervene", hero="Hs1", **aim)
        self.maybe("", "s1", "invoke", charm="Haste", domain="Ds3", work="improve_power")
        for seat in ("gm", "s2", "s3"):
            self.do(seat, "intervene", hero=f"H{seat}", **aim)
        if self.viewer != "host":  # who plays, and would see the orders from the lock on
            self.do("gm", "appoint_gm", seat="s5")
            self.do("s5", "roll_turn")
            self.do("s3", "speak", text="While they are sealed: [roll]d6[/roll]")
            self.do("s5", "rewind", reason="Too soon.")

    def set_up_elemental_oblivion(self):
        for seat in ("gm", "s1", "s2", "s3", "s4", "s5"):
            self.do(seat, "join", pawns="AAFFEEWW")
        self.do("gm", "start")

    def elemental_oblivion(self):
        self.maybe("", "s1", "call_meeting", invite=["s5"], hours=8, topic="Plots")
        self.maybe("", "s5", "accept_meeting", meeting=1)
        self.maybe("", "s1", "speak", thread="meeting-1", text="[roll]d6[/roll]")
        self.maybe("", "s1", "motion", kind="renumber", rule=39, old=8, new=9)
        self.maybe("", "s1", "prophesy", text="Rain.", mana=9)

    def set_up_fairy_flows(self):
        for seat in ("gm", "s1", "s2", "s3", "s4", "s5"):
            self.do(seat, "create_character", name=f"C{seat}", kind="watch_fey")
        self.do("gm", "start")
        self.do("gm", "open_scene", name="Glade", flow="What now?", cast=["Cs1", "Cs3"])
        self.do("s1", "cast", character="Cs1", spell="Light", dice=[1, 1, 1])
        self.do("s1", "leave_scene", character="Cs1")
        self.do("gm", "open_scene", name="Den", flow="Who?", cast=["Cs1", "Cs4"], private=True)
        self.do("s4", "leave_scene", character="Cs4")

    def fairy_flows(self):
        self.maybe("host", "s1", "cast", character="Cs1", spell="Dark", dice=[6, 6, 6])
        self.maybe("host", "gm", "add_thing", scene=2, name="A lamp", power=9)
        self.maybe("host", "s5", "speak", text="[private]Let me in.[/private]")
        self.maybe("host", "gm", "enter", character="Cs5", scene=2)
        self.maybe("host", "s5", "sharpen", character="Cs5", flow="Why?", dice=[6, 6, 6])
        self.maybe("host", "gm", "next_round", scene=2)
        self.maybe("host", "gm", "open_scene", name="Attic", flow="When?", private=True)
        self.do("s3", "cast", character="Cs3", spell="Song", dice=[6, 6, 6])
        self.do("gm", "create_character", name="Newcomer", kind="mortal")

    def set_up_open_table(self):
        self.do("gm", "define_sheet", **SHEET)
        for seat in ("gm", "s1", "s2", "s3", "s4"):
            self.do("gm", "create_character", name=f"C{seat}", player=seat)
        self.do("gm", "open_round", hours=48)

    def open_table(self):
        doom = {"Doom": {"per": "world", "seen_by": "gm"}}
        self.maybe("host", "gm", "define_sheet", **SHEET | {"counters": SHEET["counters"] | doom})
        self.maybe("host", "gm", "create_character", name="Troll", hidden=True, about="Big.")
        self.maybe("host", "gm", "create_character", name="Ogre", hidden=True)
        strike = {"character": "Troll", "action": "Strike", "target": "Ogre"}
        self.maybe("host", "gm", "take_action", **strike)
        self.maybe("host", "s1", "set_counter", counter="Luck", character="Cs1", value=9)
        self.maybe("host", "s1", "speak", text="[private][roll]1d6+Luck[/roll][/private]")
        self.do("s3", "create_character", name="Troll")
        self.do("gm", "open_round", hours=48)
