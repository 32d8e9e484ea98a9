from typing import NamedTuple

from treereel.story.depth_trial import DepthTrial
from treereel.story.error_curve import ErrorCurve


class Search(NamedTuple):
    trial: DepthTrial
    errors: ErrorCurve
    start: int  # the position of the tree that it opens with
