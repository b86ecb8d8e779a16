import pytest


@pytest.mark.parametrize(
    ("old", "new", "needed", "then"),
    [
        ("fast diode", "fast connection", 24, "cut"),
        ("fast diode", "slow connection", 20, "live"),
        ("fast diode", "fast diode", 24, "cut"),
        ("fast diode", "slow diode", 24, "cut"),
        ("slow diode", "fast connection", 24, "cut"),
        ("slow diode", "slow connection", 24, "cut"),
        ("slow diode", "fast diode", 24, "cut"),
        ("slow diode", "slow diode", 24, "cut"),
        ("slow connection", "fast connection", 20, "dormant"),
        ("slow connection", "slow connection", 20, "live"),
        ("slow connection", "fast diode", 20, "live"),
        ("slow connection", "slow diode", 24, "cut"),
    ],
)
def test_a_link_made_back_against_another(glade, old, new, needed, then):
    glade.place("fast connection", "Ivy", "Beast")
    link = glade.place(old, "Ivy", "Wren", 23)
    speed, kind = new.split()
    move = "diode" if kind == "diode" else "connect"
    assert glade.roll("Wren", move, to="Beast", speed=speed).needed == needed
    assert glade.statuses(link, link + 1) == [then, "live"]


@pytest.mark.parametrize(("old", "new"), [("fast", "slow"), ("slow", "fast")])
def test_a_diode_beside_one_of_the_other_speed_beats_it_and_cuts_nothing(glade, old, new):
    glade.place(f"{old} diode", "Wren", "Ivy", 23)
    assert glade.roll("Wren", "diode", to="Ivy", speed=new).needed == 24
    assert sorted(glade.statuses(1, 2)) == ["dormant", "live"]


def test_a_dormant_diode_beats_the_slow_connection_that_it_will_cut(glade):
    glade.place("fast diode", "Wren", "Ivy", 21)
    glade.place("slow connection", "Wren", "Ivy", 26)
    assert glade.roll("Wren", "diode", to="Ivy", speed="slow").needed == 27
    assert glade.statuses(2, 3) == ["live", "dormant"]
    glade.do("gm", "cut", link=1)
    assert glade.statuses(2, 3) == ["cut", "live"]


def test_a_diode_that_would_wake_against_the_new_link_must_be_beaten(glade):
    glade.place("fast diode", "Ivy", "Wren", 21)
    glade.place("slow diode", "Ivy", "Wren", 26)
    assert glade.roll("Wren", "diode", to="Ivy", speed="fast").needed == 27


@pytest.mark.parametrize(("second", "statuses"), [(23, ["cut", "live"]), (22, ["live", "cut"])])
def test_old_links_brought_into_conflict_lose_the_lower_or_the_newer(glade, second, statuses):
    glade.place("fast diode", "Ivy", "Beast", 22)
    glade.place("fast diode", "Beast", "Wren", second)
    assert glade.roll("Wren", "connect", to="Ivy", speed="fast").needed == 23
    assert glade.statuses(1, 2) == statuses


def test_specialties(glade):
    assert glade.roll("Ivy", "diode", 22, to="Beast", speed="fast").total == 19
    assert glade.roll("Rill", "connect", 13, to="Beast", speed="fast").total == 13
    assert glade.roll("Rill", "connect", 13, to="Beast", speed="slow").success
    assert glade.view().links[1].rating == 20
    glade.place("fast connection", "Rill", "Ivy", 5)
    assert not glade.roll("Rill", "slow", 19, group=["Rill"]).success
    assert glade.roll("Ivy", "slow", 23, group=["rill"]).total == 20


def test_slowing_takes_every_connection_across_the_split(glade):
    for pair, rating in [(("Rill", "Ivy"), 21), (("Rill", "Beast"), 24), (("Ivy", "Beast"), 30)]:
        glade.place("fast connection", *pair, rating)
    for group in ([], ["Wren"], ["Rill", "Ivy", "Beast"]):
        glade.refused("gm", "slow", "some, but not all", character="Rill", group=group)
    assert glade.roll("Rill", "slow", 26, group=["Rill"]).needed == 25
    links = [(link.speed, link.rating) for link in glade.view().links.values()]
    assert links == [("slow", 26), ("slow", 26), ("fast", 30)]


def test_a_diode_inside_a_component_splits_it(glade):
    glade.place("fast connection", "Wren", "Ivy", 23)
    glade.place("fast connection", "Ivy", "Beast", 30)
    glade.place("slow connection", "Wren", "Beast", 25)
    diode = {"to": "Beast", "speed": "slow"}
    glade.refused("gm", "diode", "must split it", character="Wren", **diode)
    glade.refused("gm", "diode", "must split it", character="Wren", group=["Ivy"], **diode)
    assert glade.roll("Wren", "diode", group=["Wren"], **diode).needed == 26
    assert glade.statuses(1, 2, 3, 4) == ["cut", "live", "cut", "live"]


def test_a_link_stands_with_its_first_end_and_takes_its_attachments_with_it(glade):
    glade.roll("Wren", "diode", to="Ivy", speed="fast")
    glade.roll("Beast", "connect", to=1, speed="fast")
    glade.place("slow connection", "Rill", "#2")
    assert glade.who("Beast").component == ["Beast", "Wren"]
    glade.refused("ada", "connect", "would go with", character="Ivy", to="link 1", speed="fast")
    glade.refused("ada", "release", "did not make", character="Ivy", link=1)
    glade.do("gm", "release", character="Wren", link=1, dice=[])
    assert glade.statuses(1, 2, 3) == ["cut"] * 3


def test_a_diode_can_point_at_its_maker(glade):
    glade.tokens("Ember", power=2)
    glade.roll("Wren", "diode", to="Ember", speed="fast", inward=True)
    assert glade.who("Wren").power == 2


def test_the_gm_places_nothing_that_conflicts(glade):
    glade.place("slow diode", "Wren", "Ivy")
    glade.place("fast connection", "Rill", "Beast")
    for kind, ends, why in [
        ("connection", ["Ivy", "Wren"], "conflicts with link 1"),
        ("diode", ["Rill", "Beast"], "one component"),
        ("diode", ["Rill", "rill"], "two different ends"),
        ("diode", ["Rill", "Nobody"], "No open scene holds"),
    ]:
        glade.refused("gm", "place", why, kind=kind, speed="slow", ends=ends)
    glade.refused("ada", "cut", "Only a GM", link=1)
