from functools import cached_property

from apps.engine.audiences import Audience, only
from apps.fairy_flows.all_scenes import scene_at
from apps.fairy_flows.page_types import FairyForm
from apps.fairy_flows.rules.view import SceneView


class SceneForm(FairyForm):
    """About one scene, which is given by its number or as a view."""

    @cached_property
    def scene(self) -> SceneView:
        given: int | SceneView = self.fixed["scene"]
        found = scene_at(self.table, given) if isinstance(given, int) else given
        assert found is not None  # its view has looked
        return found

    @cached_property
    def audience(self) -> Audience:
        table = self.table
        if self.scene.status == "left":
            return only(table.viewer.seat or "")
        return table.rules.listeners(table.state, table.viewer, self.scene.thread)
