"""All that a ruleset may use of the site, besides `apps.engine`."""

from apps.accounts.fields import (
    ClockTimeField,
    LineField,
    MarkupField,
    Pick,
    PickNumber,
    ProseField,
    WeekdaysField,
    WholeNumberField,
    YesNoField,
)
from apps.accounts.requests import ViewFunction, posted, query_number, user_of
from apps.accounts.zones import local_time
from apps.games import journal
from apps.games.access import addressed_to, audience_column
from apps.games.models import Game
from apps.markup.diff import word_diff
from apps.pages.access import game_view
from apps.pages.charts import Chart, line_chart
from apps.pages.composer import PostField
from apps.pages.counter_forms import ActionForm, Cell, CountersForm, latest_changes
from apps.pages.fields import line_field, reason_field
from apps.pages.form_pages import button_form, button_view, form_page, makes, move_view
from apps.pages.house_rules import HouseRulesForm
from apps.pages.mechanic_fields import MechanicFields
from apps.pages.move_form import MoveForm
from apps.pages.other_games import other_games_run
from apps.pages.page import GamePage
from apps.pages.pictures import store_upload
from apps.pages.storyteller import QueueAdmin, storyteller_site
from apps.pages.submitting import submit
from apps.posts.models import Picture, Thread
from apps.posts.reading import posts_for, threads_for
from apps.running.desk_form import DeskForm, describe_posting, desk_view, hours_to_post_field
from apps.threads.posting import thread_draft_key
from apps.turns.notice_batch import worded
from apps.turns.rulesets import RulesetApp

__all__ = [
    "ActionForm",
    "Cell",
    "Chart",
    "ClockTimeField",
    "CountersForm",
    "DeskForm",
    "Game",
    "GamePage",
    "HouseRulesForm",
    "LineField",
    "MarkupField",
    "MechanicFields",
    "MoveForm",
    "Pick",
    "PickNumber",
    "Picture",
    "PostField",
    "ProseField",
    "QueueAdmin",
    "RulesetApp",
    "Thread",
    "ViewFunction",
    "WeekdaysField",
    "WholeNumberField",
    "YesNoField",
    "addressed_to",
    "audience_column",
    "button_form",
    "button_view",
    "describe_posting",
    "desk_view",
    "form_page",
    "game_view",
    "hours_to_post_field",
    "journal",
    "latest_changes",
    "line_chart",
    "line_field",
    "local_time",
    "makes",
    "move_view",
    "other_games_run",
    "posted",
    "posts_for",
    "query_number",
    "reason_field",
    "store_upload",
    "storyteller_site",
    "submit",
    "thread_draft_key",
    "threads_for",
    "user_of",
    "word_diff",
    "worded",
]
