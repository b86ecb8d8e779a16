import pytest

from apps.elemental_oblivion.rules.ruleset import ElementalOblivion
from tests.support.paper import Paper

FOUNDERS = {"ada": "AAAAFFFF", "ben": "FFEEEWWW", "cy": "AAEEEWWW"}


class World(Paper):
    """The three founders, with dee and eve at the table but not yet Mages."""

    def __init__(self, founders=FOUNDERS, **options):
        super().__init__(ElementalOblivion(), {*founders, "dee", "eve"}, **options)
        for seat, pawns in founders.items():
            self.do(seat, "join", pawns=pawns)
        self.do("gm", "start")

    @property
    def seen(self):
        return self.view()

    @property
    def mages(self):
        return [mage.seat for mage in self.state.active]

    def meet(self, caller, *others):
        self.do(caller, "call_meeting", invite=list(others), hours=1)
        number = self.state.last["meeting"]
        for seat in others:
            self.do(seat, "accept_meeting", meeting=number)

    def close(self):
        """Everyone in the newest Meeting is done. Returns the verdicts in its minutes."""
        meeting = self.state.meetings[-1]
        for seat in [seat for seat in meeting.present if seat not in meeting.done]:
            events = self.do(seat, "done", meeting=meeting.number)
        return [card.verdict for card in next(e for e in events if e.headline).cards[1:]]

    def carry(self, *motions):
        """All the Mages meet, and all back each motion."""
        self.meet(*self.mages)
        for number, motion in enumerate(motions, start=1):
            self.do(self.mages[0], "motion", **motion)
            for seat in self.mages[1:]:
                self.do(seat, "back", motion=number)
        return self.close()

    def beat(self, times=1, **options):
        for _ in range(times):
            events = self.wait(self.state.due_at, **options)
        return events

    def enact(self, *motions):
        """Each motion carries in its own Meeting, and all are voted through. Returns them."""
        for motion in motions:
            self.carry(motion)
        self.beat()
        numbers = [p.number for p in self.state.proposals if p.status == "voting"]
        for number in numbers:
            for seat in self.mages:
                self.do(seat, "vote", proposal=number, side="for")
        self.beat()
        return [self.seen.proposals[number] for number in numbers]

    def set_strengths(self, air, fire, earth, water):
        strengths = {"air": air, "fire": fire, "earth": earth, "water": water}
        self.do("gm", "correct", strengths=strengths, reason="r")

    def prophesy(self, *texts, fulfilled=0):
        """Each Mage in turn makes one, and the Keeper marks the first few."""
        self.meet(*self.mages)
        for seat, text in zip(self.mages, texts, strict=False):
            self.do(seat, "prophesy", text=text, mana=1)
        self.close()
        for prophecy in self.state.prophecies[:fulfilled]:
            self.do("gm", "fulfil", prophecy=prophecy.number)

    def win(self):
        """Ada wins on mana, and the break begins."""
        self.set_strengths(15, 15, 5, 5)
        self.beat()

    def tamper(self, change):
        """Alter the Hierarchy as a break would, but without ending the Epoch."""
        self.state.hierarchy, _ = change.applied(self.state.hierarchy, free=True)


@pytest.fixture
def world():
    return World()
