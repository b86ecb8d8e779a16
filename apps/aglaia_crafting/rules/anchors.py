"""The paragraphs of the rules page that refusals and workings link to."""

from enum import StrEnum


class Rule(StrEnum):
    CREATORS = "creators"
    CYCLE = "the-cycle"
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
