from apps.aglaia_crafting.forms.house_rules import HouseRulesForm

__all__ = ["HouseRulesForm"]
