"""Every kind of secret, planted as a word of its own. Ada (s1) and ben (s2) plot; cy is a rival."""

from django.utils import timezone

from apps.posts.models import Picture, Post
from apps.seating.joining import TakeSeat
from apps.threads.editing import DeletePost, EditPost
from apps.threads.moderation import HidePost, ReportPost
from apps.turns.write import write
from apps.wiki import editing
from apps.wiki.access import WikiAccess
from tests.crm_domains.conftest import ABLE, FIGHT, TRAITS
from tests.support.factories import UserFactory
from tests.support.games import do
from tests.support.pictures import picture_file, send

COMPANION = "needle"  # stands beside each secret, so that a search can ask for them all


class Plot:
    def __init__(self, game, cast, visit):
        self.game, self.cast, self.visit = game, cast, visit
        self.known_to = {}

    def word(self, kind, *knowers):
        """`knowers` are those, of ada and the host, who may know it."""
        self.known_to[f"zq{kind}qz"] = set(knowers)
        return f"{COMPANION} zq{kind}qz"

    def do(self, seat, move, /, **arguments):
        do(self.game, seat, move, **arguments)

    def write(self, seat, move, user=None):
        write(game_id=self.game.pk, now=timezone.now(), actor=seat, user=user, moves=[move])

    def say(self, text, seat="s1"):
        self.do(seat, "speak", text=text)
        return Post.objects.latest("pk").pk

    def plant(self):
        self.in_any_game()
        getattr(self, self.game.ruleset)()

    def in_any_game(self):
        game, word, ada = self.game, self.word, self.visit(self.cast.ada)
        picture = send(ada, game, "pictures/", picture=picture_file())["text"]
        self.known_to[Picture.objects.latest("pk").token] = {"ada"}
        first = f"{word('oldversion', 'ada')} [private=ben]{word('oldpassage', 'ada')}[/private]"
        inside = f"{word('passage', 'ada')} {picture} @cy [roll]d6 {word('roll', 'ada')}[/roll]"
        post = self.say(f"{first} [private=ben]{inside}[/private]")
        edited = (
            f"{COMPANION} [private=ben]{inside}[/private] [private=ben]zqoldversionqz[/private]"
        )
        self.write("s1", EditPost(post=post, text=edited))
        self.say(f"[private]{word('togm', 'ada', 'host')}[/private]")
        self.say(f"[gmroll]d6 {word('gmroll', 'host')}[/gmroll]", "s2")
        self.write("s1", DeletePost(post=self.say(word("deleted"))))
        self.write("gm", HidePost(post=self.say(word("hidden", "ada", "host")), reason="No."))
        reason, user = word("report", "host"), self.cast.ben
        self.write("s2", ReportPost(post=post, to_staff=True, reason=word("tostaff")), user)
        open_post = self.say("Hello", "s3")
        self.write("s2", ReportPost(post=open_post, to_staff=False, reason=reason), user)
        title, text = word("title", "ada"), word("thread", "ada")
        self.do("s1", "start_thread", title=title, text=f"{text} @cy", readers=["s2"])
        send(ada, game, "drafts/save/", place="x", text=word("draft", "ada"))
        wiki = WikiAccess(game, timezone.now(), is_member=True, is_gm=True, seat="gm")
        title, text = word("pagetitle", "host"), word("page", "host")
        editing.create(wiki, title=title, source=text, protection="secret")
        self.write(None, TakeSeat(message=word("application", "host")), UserFactory())
        self.known_to[game.invitation.token] = {"host"}

    def aglaia_crafting(self):
        for seat in ("s1", "s2", "s3"):
            self.do(seat, "create_creator", name=f"C{seat}", type="peasant")
        self.do("gm", "start")
        self.do("s1", "gather", text=f"Off [private=ben]{self.word('order', 'ada')}[/private]")
        self.do("gm", "roll_turn", dice=[100, 5, 5])
        self.do("gm", "set_difficulty", creator="s1", modifier=9, reason=self.word("why", "host"))
        self.do("gm", "name_find", creator="s1", name=self.word("find", "host"))
        self.do("gm", "set_critical", creator="s1", note=self.word("critical", "host"))
        self.do("gm", "draft_story", text=self.word("story", "host"))

    def elemental_oblivion(self):
        for seat, pawns in [("s1", "AAAAFFFF"), ("s2", "FFEEEWWW"), ("s3", "AAEEEWWW")]:
            self.do(seat, "join", pawns=pawns)
        self.do("gm", "start")
        self.do("s1", "call_meeting", invite=["s2"], hours=1, topic=self.word("topic", "ada"))
        self.do("s2", "accept_meeting", meeting=1)
        self.do("s1", "speak", thread="meeting-1", text=self.word("meeting", "ada"))
        self.do("s1", "motion", kind="add_rule", text=self.word("motion", "ada"))
        self.do("s2", "back", motion=1)
        self.do("s1", "prophesy", text=self.word("prophecy", "ada"), mana=1)

    def crm_domains(self):
        def word(kind):
            return self.word(kind, "ada", "host")

        sheet = {"backgrounds": 2, "traits": TRAITS, "leader": {"name": "Lord", **ABLE}}
        for seat, name in [("s1", "Arden"), ("s3", "Crag")]:
            self.do(seat, "apply", name=name, **sheet)
            self.do("gm", "approve", domain=name)
        self.do("s2", "apply", name=self.word("founding", "host"), **sheet)
        self.do("gm", "start")
        work = {"kind": "change", "what": word("work"), "talents": 2}
        action = FIGHT | {"explanation": word("leader")}
        self.do("s1", "order", domain="Arden", works=[work], leader=action, text=word("flavour"))
        self.do("gm", "rate_work", domain="Arden", what=work["what"], difficulty=1, need=9)
        self.do("gm", "return_order", domain="Arden", reason=word("returned"))
        self.do("s1", "create_hero", sheet={"name": "Wick", **ABLE})
        aim = {"domain": "Crag", "attribute": "wits", "ability": "melee", "effect": "damage"}
        self.do("s1", "intervene", hero="Wick", text=word("hero"), **aim)
        self.do("gm", "define_charm", name="Haste", essence=2, effect="attention")
        self.do("s1", "invoke", charm="Haste", domain="Arden", text=word("charm"))
        self.do("gm", "draft_story", text=self.word("story", "host"))

    def fairy_flows(self):
        def word(kind):
            return self.word(kind, "ada", "host")

        for seat in ("s1", "s2", "s3"):
            self.do(seat, "create_character", name=f"C{seat}", kind="watch_fey")
        self.do("gm", "start")
        secret = {"name": word("scene"), "flow": word("flow"), "text": word("narration")}
        self.do("gm", "open_scene", cast=["Cs1", "Cs2"], private=True, **secret)
        self.do("gm", "open_scene", name="Glade", flow="What now?", cast=["Cs3"])
        self.do("gm", "add_thing", scene=1, name=word("thing"))
        self.do(
            "s1", "sharpen", character="Cs1", flow=word("bid"), text=word("act"), dice=[6, 6, 6]
        )

    def open_table(self):
        word, per = self.word, {"per": "character", "holds": "text"}
        counters = {
            "Vow": per | {"seen_by": "owner", "set_by": "owner"},
            word("counter", "host"): per | {"seen_by": "gm"},
        }
        self.do("gm", "define_sheet", counters=counters)
        for seat in ("s1", "s2", "s3"):
            self.do(seat, "create_character", name=f"C{seat}")
        foe = {"name": word("foe", "host"), "about": word("about", "host")}
        self.do("gm", "create_character", hidden=True, **foe)
        vow = word("vow", "ada", "host")
        self.do("s1", "set_counter", counter="Vow", character="Cs1", value=vow)
        self.do(
            "gm", "set_counter", counter="Vow", character=foe["name"], value=word("own", "host")
        )
        self.do("gm", "open_round", hours=48)
