"""What the rules link to: paragraphs of the rules page, and forms."""

from enum import StrEnum

DESK_PAGE = "aglaia_crafting:desk"
ORDER_FORM = "aglaia_crafting:order"
CREATOR_FORM = "aglaia_crafting:create_creator"


class Rule(StrEnum):
    CREATORS = "creators"
    CYCLE = "the-cycle"
    STANDING_ORDERS = "standing-orders"
    ORDERS = "orders"
    LOCK = "the-lock"
    RULINGS = "rulings"
    ROLL = "the-roll"
    POST = "the-post"
    ATTEMPT = "the-attempt"
    CRITICALS = "criticals"
    SKILLS = "skills"
    EQUIPMENT = "equipment"
    GATHER = "gathering"
    CRAFT = "crafting"
    TRADE = "trading"
    INVENTORY = "inventory"
    STORAGE = "group-storage"
    BORED_SHIP = "the-bored-ship"
    DAMAGE = "damage"
    CREATION = "rules-of-creation"
    CORRECTIONS = "corrections"
