"""Building a whole course from a project file, and checking that it is up to date.

Deciding what is stale imports neither numpy nor the visuals, so that it takes a tenth of a second.
"""

from treereel.project.building import build
from treereel.project.report import Failure, Listener, Stale, Summary, Verdict
from treereel.project.survey import check

__all__ = ["Failure", "Listener", "Stale", "Summary", "Verdict", "build", "check"]
