"""The scenes that a page may show: those of the view, and those filed in the journal."""

from apps.fairy_flows.page_types import FairyPage
from apps.fairy_flows.rules.filing import FILED, FILING_MOVES, unfiled
from apps.fairy_flows.rules.view import SceneView, scene_view


def _filed(table: FairyPage, numbers: set[int]) -> dict[int, SceneView]:
    state, viewer, wanted = table.state, table.viewer, numbers & table.state.filed.keys()
    filings = table.facts_of(FILED, made_by=FILING_MOVES) if wanted else ()
    scenes = (unfiled(state, each) for each in filings if each["scene"]["number"] in wanted)
    return {s.number: scene_view(state, s, viewer) for s in scenes if s.ever_seen_by.admits(viewer)}


def every_scene(table: FairyPage) -> list[SceneView]:
    """The open ones, and then the newest first."""
    scenes = _filed(table, {*table.state.filed}) | table.view.scenes
    return sorted(scenes.values(), key=lambda scene: (scene.status != "open", -scene.number))


def scene_at(table: FairyPage, number: int) -> SceneView | None:
    return table.view.scenes.get(number) or _filed(table, {number}).get(number)
