"""Teaching videos and figures about decision trees, from your own table."""

from treereel import version as version
from treereel.api import Picture, render
from treereel.errors import InputError

__all__ = ["InputError", "Picture", "render"]
