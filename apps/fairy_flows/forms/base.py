from functools import cached_property

from apps.engine.audiences import Audience
from apps.fairy_flows.rules.view import SceneView
from apps.turns.move_form import MoveForm


class SceneForm(MoveForm):
    """About one scene, which is given by its number or as a view."""

    @property
    def scene(self) -> SceneView:
        given = self.fixed["scene"]
        scene: SceneView = self.table.view.scenes[given] if isinstance(given, int) else given
        return scene

    @cached_property
    def audience(self) -> Audience:
        table = self.table
        return table.rules.listeners(table.state, table.viewer.seat or "", self.scene.thread)
