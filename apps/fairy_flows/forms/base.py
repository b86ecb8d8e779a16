from functools import cached_property

from apps.engine.audiences import Audience, only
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
        if self.scene.status == "left":
            return only(table.viewer.seat or "")
        return table.rules.listeners(table.state, table.viewer, self.scene.thread)
