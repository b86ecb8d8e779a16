"""What the rules link to: paragraphs of the rules page, and pages."""

from enum import StrEnum

DESK_PAGE = "crm_domains:desk"
DOMAINS = "crm_domains:domains"
FOUNDING_FORM = "crm_domains:apply"
SCHEMES = "crm_domains:schemes"
ARMY_FORM = "crm_domains:keep_dragons"
PLANNER = "crm_domains:planner"


class Rule(StrEnum):
    DICE = "dice"
    FOUNDING = "founding"
    TRAITS = "traits"
    SEASON = "the-season"
    ORDERS = "orders"
    BUDGET = "the-budget"
    LEADERS = "leaders"
    HEROES = "heroes"
    WORKS = "works"
    ROUTES = "routes"
    CORRUPTION = "the-corruption-check"
    CLAIMANTS = "claimants"
    CHARMS = "charms"
    ARMIES = "armies"
    HIDDEN = "hidden-domains"
    STORYTELLER = "the-storyteller"
