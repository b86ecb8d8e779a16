"""The site's page and form, typed with this ruleset's state and view."""

from apps.elemental_oblivion.rules.state import State
from apps.elemental_oblivion.rules.view import View
from apps.kit import GamePage, MoveForm

OblivionPage = GamePage[State, View]
OblivionForm = MoveForm[State, View]
