"""The site's page and form, typed with this ruleset's state and view."""

from apps.crm_domains.rules.state import State
from apps.crm_domains.rules.view import View
from apps.kit import GamePage, MoveForm

MandatePage = GamePage[State, View]
MandateForm = MoveForm[State, View]
