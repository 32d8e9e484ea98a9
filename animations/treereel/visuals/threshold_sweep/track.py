"""Where the candidates lie along the feature's axis, as shares of its length."""

import numpy as np

from treereel.cart import Scan
from treereel.graphics.paths import Floats
from treereel.graphics.scale import Scale


class Track:
    """The knife rests at `stops`, and asks a candidate's question anywhere from its start to its end."""

    def __init__(self, scan: Scan, scale: Scale, values: Floats) -> None:
        known, is_threshold = np.sort(values[~np.isnan(values)]), ~np.isnan(scan.thresholds)
        above = np.minimum(np.searchsorted(known, scan.thresholds, side="right"), len(known) - 1)
        self.stops, self.starts, self.ends = map(scale.at, (scan.thresholds, known[above - 1], known[above]))
        for index in np.flatnonzero(~is_threshold).tolist():
            question = scan.question(index)
            band = (0.0 if question.kind == "each" else scale.end, 1.0)
            if question.kind == "category":
                start = scale.end * question.category / scale.slots
                band = (start, start + scale.end / scale.slots)
            self.starts[index], self.ends[index], self.stops[index] = *band, sum(band) / 2

    def at(self, place: float) -> int:
        """The candidate under the knife."""
        return min(int(np.searchsorted(self.ends, place)), len(self.ends) - 1)
