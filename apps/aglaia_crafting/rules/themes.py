"""The worlds that the site proposes, and what turns up on each when the GM names nothing."""

import random
from dataclasses import dataclass

from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import BANDS, DIE
from apps.aglaia_crafting.rules.state import World


@dataclass(frozen=True)
class Theme:
    world: str
    description: str
    # One entry for each quality band, poorest first. Finds have two names to a band.
    finds: tuple[str, str, str, str]
    wares: tuple[str, str, str, str]


THEMES = {
    "forest": Theme(
        "Verrow",
        "One forest, pole to pole. The villages hang in its crown and have never seen the ground.",
        ("bark/dry moss", "ironwood/pine resin", "amber/moth silk", "heartwood/sunfruit"),
        ("bark cup", "rope ladder", "owl-call flute", "seed of the first tree"),
    ),
    "ocean": Theme(
        "Saltmere",
        "A warm, shallow sea with no shore. Raft towns follow the fish around the world.",
        ("kelp/driftwood", "whelk shell/sailfin hide", "red coral/ambergris", "pearl/tideglass"),
        ("cork float", "mended net", "brass spyglass", "chart of the deep currents"),
    ),
    "desert": Theme(
        "Oss",
        "Dunes that sing at dusk. Caravans steer by the notes, and water is the only coin.",
        ("sand/thorn twig", "rock salt/lizard hide", "fulgurite/myrrh", "fire opal/singing quartz"),
        ("clay jar", "dust veil", "star compass", "flask of the last river"),
    ),
    "ice": Theme(
        "Hallowfrost",
        "A glacier under a green sky. Its people live in the cracks and keep very old fires.",
        ("gravel/lichen", "seal fur/whalebone", "mammoth ivory/blue ice", "aurora shard/sky iron"),
        ("tallow candle", "snow goggles", "scrimshaw knife", "thousand-year ember"),
    ),
    "volcanic": Theme(
        "Cinderfall",
        "Ash falls like snow between the fire mountains. Every family has a forge and a feud.",
        ("ash/pumice", "sulphur/basalt", "obsidian/native copper", "ruby/salamander scale"),
        ("iron nail", "smith's tongs", "damascened buckle", "anvil that rings true"),
    ),
    "marsh": Theme(
        "Mirrowen",
        "Reeds, fog and slow lights on the water. The stilt houses move when nobody watches.",
        ("reed/peat", "eel skin/bog iron", "black oak/fever root", "wisp light/moon lily"),
        ("reed basket", "punt pole", "fog lantern", "bottled echo"),
    ),
    "ruins": Theme(
        "Old Carrow",
        "A city as wide as a continent, long empty. Scavenger clans farm its rooftops.",
        (
            "brick/rusty wire",
            "window glass/lead pipe",
            "clock spring/marble",
            "gold leaf/data pearl",
        ),
        ("bent key", "street map", "music box", "mayor's chain"),
    ),
    "sky": Theme(
        "Aerie",
        "Islands adrift in a bottomless sky, tied together with kite string and good manners.",
        (
            "down/wind grass",
            "roc feather/float pod",
            "cloud wool/storm sap",
            "loftstone/sun thread",
        ),
        ("paper kite", "wind chime", "glider harness", "tame breeze"),
    ),
    "caverns": Theme(
        "Underhollow",
        "The surface is bare rock. Below it run lit caverns, where the miners speak in knocks.",
        ("chalk/cave clay", "tin ore/glowcap", "silver/geode", "diamond/echo crystal"),
        ("candle stub", "pick head", "knocker's drum", "lamp that needs no oil"),
    ),
    "steppe": Theme(
        "Tessaly Wide",
        "Grass to every horizon, and herds that take three days to pass. Nobody owns a door.",
        ("straw/flint", "wool/horn", "wild saffron/thunder hide", "golden fleece/comet dust"),
        ("felt hat", "braided bridle", "horn bow", "banner of the nine herds"),
    ),
    "fungal": Theme(
        "Mycel",
        "Toadstools tall as towers, all one creature. It is polite, and its tenants are wary.",
        ("spore dust/leaf mould", "cap leather/inkcap", "truffle/foxfire", "dream spore/rootgold"),
        ("spore mask", "jar of pickles", "inkcap diary", "borrowed memory"),
    ),
    "clockwork": Theme(
        "Escapement",
        "A brass moon that somebody built and nobody winds. It is running slightly slow.",
        (
            "swarf/old grease",
            "brass cog/chain link",
            "jewel bearing/quicksilver",
            "mainspring/spare hour",
        ),
        ("oil can", "feeler gauge", "pocket orrery", "the winding key"),
    ),
}


def propose_worlds(rules: HouseRules, *, route_seed: int, cycle: int) -> list[World]:
    """A longer cycle begins with the same worlds as a shorter one."""
    route = random.Random(f"{route_seed}/{cycle}").sample(sorted(THEMES), len(THEMES))
    names = [(key, f"{age}{THEMES[key].world}") for age in ("", "Far ") for key in route]
    return [
        World(
            theme=key,
            name=name,
            description=THEMES[key].description,
            difficulty=rules.world_difficulty,
        )
        for key, name in names[: rules.worlds_per_cycle]
    ]


def is_written(world: World) -> bool:
    """Whether a GM has made it their own."""
    theme = THEMES[world.theme]
    proposed = (world.name.removeprefix("Far "), world.description) == (
        theme.world,
        theme.description,
    )
    return any((*world.finds, *world.wares)) or not proposed


def _band(face: int) -> int:
    return (face - 1) * BANDS // DIE


def find_name(world: World, *, quality: int) -> str:
    names = world.finds[_band(quality)] or THEMES[world.theme].finds[_band(quality)].split("/")
    return names[quality % len(names)]


def ware_name(world: World, *, economy: int) -> str:
    names = world.wares[_band(economy)] or [THEMES[world.theme].wares[_band(economy)]]
    return names[economy % len(names)]
