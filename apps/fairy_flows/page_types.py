"""The site's page and form, typed with this ruleset's state and view."""

from apps.fairy_flows.rules.state import State
from apps.fairy_flows.rules.view import View
from apps.kit import GamePage, MoveForm

FairyPage = GamePage[State, View]
FairyForm = MoveForm[State, View]
