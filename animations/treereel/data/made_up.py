"""The made-up sets. Each seed was picked so that a fitted tree shows what the set is there to teach.

`RandomState` is used because numpy promises never to change its streams.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from treereel.data.cells import Numbers

Columns = dict[str, NDArray[Any]]  # the target comes last


def ice_cream() -> Columns:
    return {
        "temperature": np.array([22, 24, 26, 28, 30, 32]),
        "sales": np.array([38, 42, 60, 66, 82, 88]),
    }


def four_flats() -> Columns:
    return {"area": np.array([40, 60, 80, 100]), "price": np.array([60, 70, 110, 130])}


def ten_flats() -> Columns:
    return {
        "area": np.array([40, 45, 60, 70, 90, 55, 80, 85, 100, 110]),
        "rooms": np.array([1, 2, 3, 3, 2, 3, 3, 4, 3, 4]),
        "class": _price_class(np.arange(10) >= 5),
    }


def flat_areas() -> Columns:
    random = np.random.RandomState(323)
    distinct = np.round(np.linspace(31, 119, 30) + random.uniform(-0.9, 0.9, 30))
    area = np.sort(np.concatenate([distinct, random.choice(distinct[2:-2], 10, replace=False)]))
    return {"area": area, "class": _price_class(area + random.normal(0, 11, 40) > 72)}


def flats() -> Columns:
    random = np.random.RandomState(577)
    points: list[tuple[int, float]] = []
    while len(points) < 52:
        area, distance = random.randint(25, 136), random.randint(10, 191) / 10
        clear_of_cuts = abs(area - 75) >= 4 and abs(distance - _expensive_within(area)) > 0.65
        if clear_of_cuts and _has_room(points, area, distance, gap=0.085):
            points.append((area, distance))
    return _flats_table(points, np.array([distance < _expensive_within(area) for area, distance in points]))


def noisy_flats() -> Columns:
    random = np.random.RandomState(41)
    points: list[tuple[int, float]] = []
    while len(points) < 300:
        spot = random.randint(22, 139), random.randint(4, 197) / 10
        if _has_room(points, *spot, gap=0.03):
            points.append(spot)
    area, distance = np.array(points).T
    # Three stairs: the larger the flat, the farther out it stays expensive.
    expensive = distance < np.select([area > 112, area > 80, area > 45], [20, 13, 7], 0)
    expensive[random.choice(300, 27, replace=False)] ^= True
    return _flats_table(points, expensive)


def wave_truth(x: Numbers) -> Numbers:
    return np.asarray(3 + 2 * np.sin(0.7 * x[:, 0]) + 0.25 * x[:, 0])


def wave() -> Columns:
    random = np.random.RandomState(17189)
    x = np.round((np.arange(120) + random.uniform(0.1, 0.9, 120)) / 12, 2)  # one in each slot: no gaps
    return {"x": x, "y": np.round(wave_truth(x[:, None]) + random.normal(0, 0.5, 120), 2)}


def hills_truth(x: Numbers) -> Numbers:
    east, north = x.T
    high = 420 * np.exp(-((east - 7) ** 2 + (north - 6.8) ** 2) / 9)
    low = 260 * np.exp(-((east - 2.6) ** 2 + (north - 3) ** 2) / 7)
    return np.asarray(100 + high + low)


def hills() -> Columns:
    random = np.random.RandomState(0)
    squares = np.array(np.divmod(np.arange(400), 20)).T
    spots = np.round((squares + random.uniform(0.1, 0.9, (400, 2))) / 2, 1)
    height = np.round(hills_truth(spots) + random.normal(0, 15, 400))
    return {"east": spots[:, 0], "north": spots[:, 1], "height": height}


def house_prices() -> Columns:
    random = np.random.RandomState(873)
    area = np.round(random.triangular(30, 70, 150, 400))
    district = random.choice(["centre", "suburb", "village"], 400, p=[0.35, 0.4, 0.25])
    age = random.randint(0, 51, 400)
    # Each square metre costs more in the centre and in a new house: a straight line can say neither.
    rate = np.select([district == "centre", district == "suburb"], [1.0, 0.6], 0.48)
    rate = rate * np.where(age <= 10, 1.4, 1.0)
    price = np.round(8 + area * rate + random.normal(0, 8, 400))
    return {"area": area, "district": district, "age": age, "price": price}


def melons() -> Columns:
    """Each of six clues hints at ripeness and none settles it, which is where a forest gains most."""
    random = np.random.RandomState(5)
    ripe = random.rand(400) < 0.5
    clues = random.normal(0, 1, (6, 400)) + np.outer([1.0, 1.05, 1.1, 1.0, 1.05, 1.0], ripe - 0.5)
    return {
        "weight": np.round(4.5 + 0.7 * clues[0], 1),
        "knock": np.round(150 - 14 * clues[1]),
        "spot": np.round(9 + 2 * clues[2], 1),
        "days": np.round(85 + 6 * clues[3]),
        "stem": np.round(50 + 12 * clues[4]),
        "shine": np.round(50 - 12 * clues[5]),
        "ripeness": np.where(ripe, "ripe", "unripe"),
    }


def _expensive_within(area: int) -> int:
    return 15 if area > 75 else 5


def _has_room(points: list[tuple[int, float]], area: int, distance: float, *, gap: float) -> bool:
    """Whether a marker here stays clear of the others. `gap` is a share of the axes."""
    return all(((area - a) / 120) ** 2 + ((distance - d) / 20) ** 2 > gap**2 for a, d in points)


def _flats_table(points: list[tuple[int, float]], expensive: NDArray[np.bool_]) -> Columns:
    area, distance = np.array(points).T
    return {"area": area, "distance": distance, "class": _price_class(expensive)}


def _price_class(expensive: NDArray[np.bool_]) -> NDArray[np.str_]:
    return np.where(expensive, "expensive", "cheap")
