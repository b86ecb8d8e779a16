"""Any colour becomes the nearest of a few inks, each of which is readable on both themes."""

import colorsys
import re

INKS = ("red", "orange", "gold", "green", "teal", "blue", "purple", "pink", "brown", "grey")
INVISIBLE = ("transparent", "white", "#fff", "#ffffff", "rgb(255,255,255)")
# The hue, in degrees, at which each ends
HUES = {15: "red", 42: "orange", 70: "gold", 160: "green", 195: "teal", 255: "blue"}
HUES |= {305: "purple", 345: "pink", 361: "red"}


def is_invisible(colour: str) -> bool:
    """White on a forum's white page is how spoilers were written before there was a tag."""
    return re.sub(r"\s", "", colour.lower()) in INVISIBLE


def ink_for(colour: str) -> str:
    """Black, white and what is no colour have none, and so take the page's own."""
    from PIL import ImageColor

    name = re.sub(r"\s", "", colour.lower()).replace("gray", "grey")
    if name in INKS:
        return name
    try:
        rgb = ImageColor.getrgb(f"#{name}" if re.fullmatch("[0-9a-f]{6}", name) else name)
    except ValueError:
        return ""
    shares = [min(each, 255) / 255 for each in rgb[:3]]
    hue, light, _ = colorsys.rgb_to_hls(*shares)
    if max(shares) - min(shares) < 0.15:
        return "grey" if 0.3 < light < 0.8 else ""
    ink = next(ink for end, ink in HUES.items() if hue * 360 < end)
    return "brown" if ink == "orange" and light < 0.42 else ink
