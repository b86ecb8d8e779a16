"""The site's page and form, typed with this ruleset's state and view."""

from apps.aglaia_crafting.rules.state import State
from apps.aglaia_crafting.rules.view import View
from apps.kit import GamePage, MoveForm

AglaiaPage = GamePage[State, View]
AglaiaForm = MoveForm[State, View]
