"""What each frame of a film shows. In a recording, the hero and the level may both come late."""

from rectphys._rendering.footage import Footage
from rectphys.body import Body
from rectphys.drawing import View, level_view

_FOLLOW_VIEW = (640, 360)


class Camera:
    def __init__(self, footage: Footage, path: str | None, keeps_shape: bool) -> None:
        """It follows the body at `path`, if one is given."""
        self._footage, self._path, self._keeps_shape = footage, path, keeps_shape
        self._known = set(footage.world.bodies)
        self.target: Body | None = None
        is_whole = path is None and self._known
        self.view = level_view(footage.world) if is_whole else View.around((0, 0), _FOLLOW_VIEW)

    def follow(self) -> None:
        """Call it on every tick."""
        if self._path is not None and (self.target is None or not self.target.alive):
            found = self._footage.find(self._path)
            self.target = self.target if found is None else found
        if self.target is not None and self.target.alive:
            self.view = View.around(self.target.position, _FOLLOW_VIEW)

    def frame(self) -> View:
        """The view for a picture. It takes in the ground that has joined since the last."""
        bodies = set(self._footage.world.bodies) if self._path is None else set()
        fresh = bodies - self._known
        has_new_ground = any(body.kind == "static" and not body.sensor for body in fresh)
        if has_new_ground or (fresh and not self._known):
            view = level_view(self._footage.world)
            self.view = _shaped_as(self.view, view) if self._keeps_shape else view
        self._known = bodies
        return self.view


def _shaped_as(model: View, view: View) -> View:
    """The smallest view of the model's proportions that holds another."""
    ratio = (model.right - model.left) / (model.bottom - model.top)
    width = max(view.right - view.left, (view.bottom - view.top) * ratio)
    centre = (view.left + view.right) / 2, (view.top + view.bottom) / 2
    return View.around(centre, (width, width / ratio))
