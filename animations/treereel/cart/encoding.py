"""Features as a linear model needs them: no blanks, no categories, and a common scale."""

from dataclasses import dataclass

import numpy as np

from treereel.cart.arrays import Floats, Ints
from treereel.cart.samples import Samples

_MOST_INDICATORS = 512  # shared among the category features; the rarest categories get no column


@dataclass(frozen=True, eq=False)
class Encoding:
    """A column for each numeric feature and for each category, in the order of the features."""

    features: Ints  # the feature that each column comes from
    categories: Floats  # the category that it marks with 1; NaN for a numeric column
    mean: Floats
    scale: Floats

    @classmethod
    def learn(cls, samples: Samples) -> "Encoding":
        columns: list[tuple[float, ...]] = []
        most = max(2, _MOST_INDICATORS // max(1, sum(samples.categorical)))
        for feature, is_category in enumerate(samples.categorical):
            present = samples.x[~np.isnan(samples.x[:, feature]), feature]
            filled = np.sqrt(len(present) / len(samples))  # blanks sit at the mean and add no spread
            if is_category:
                codes, counts = np.unique(present, return_counts=True)
                for kept in np.sort(np.argsort(-counts, kind="stable")[:most]):
                    share = counts[kept] / len(present)
                    columns.append((feature, codes[kept], share, np.sqrt(share * (1 - share)) * filled))
            else:
                anchor = present[:1].sum()
                offsets = present - anchor if len(present) else np.zeros(1)
                columns.append((feature, np.nan, anchor + offsets.mean(), offsets.std() * filled))
        features, categories, mean, scale = np.array(columns).reshape(-1, 4).T
        return cls(features.astype(np.int64), categories, mean, np.where(scale > 0, scale, 1.0))

    def __len__(self) -> int:
        return len(self.features)

    def standardise(self, x: Floats) -> Floats:
        values = x[:, self.features]
        columns = np.where(np.isnan(self.categories), values, values == self.categories)
        return np.where(np.isnan(values), 0.0, (columns - self.mean) / self.scale)
