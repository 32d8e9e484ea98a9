"""Generated tables with the traits of those that people teach with. The target is the last column."""

import numpy as np


def _blanked(values, blank):
    return [None if gone else value for value, gone in zip(np.asarray(values).tolist(), blank, strict=True)]


def _passengers(random, n=300):
    """0/1 classes, a binary best feature, a skewed fare, three-valued numbers, many blanks, an identifier."""
    deck, woman = random.choice([1, 2, 3], n, p=[0.25, 0.2, 0.55]), random.rand(n) < 0.38
    age = np.clip(random.normal(42 - 5 * deck, 13), 1, 80).round()
    chance = 0.12 + 0.55 * woman + 0.13 * (3 - deck) + 0.4 * (age < 12)
    return {
        "PassengerId": np.arange(1, n + 1),
        "Pclass": deck,
        "Sex": np.where(woman, "female", "male").tolist(),
        "Age": _blanked(age, random.rand(n) < 0.2),
        "SibSp": np.minimum(random.poisson(0.6, n), 4),
        "Fare": np.exp(random.normal(5 - deck, 0.65)).round(2),
        "Embarked": _blanked(random.choice(list("SCQ"), n, p=[0.7, 0.2, 0.1]), np.arange(n) % 140 == 61),
        "Survived": (random.rand(n) < chance).astype(int),
    }


def _birds(random, n=220):
    """Three named classes, long column names, and two rows without measurements."""
    kind, blank = random.choice(3, n, p=[0.44, 0.2, 0.36]), np.isin(np.arange(n), (3, 171))

    def measured(means, spread, decimals):
        return _blanked(random.normal(np.array(means)[kind], spread).round(decimals), blank)

    return {
        "island": np.array(["Torgersen", "Dream", "Biscoe"])[(kind + (random.rand(n) < 0.4)) % 3].tolist(),
        "bill_length_mm": measured((39, 49, 47), 3.2, 1),
        "bill_depth_mm": measured((18.3, 18.4, 15), 1.3, 1),
        "flipper_length_mm": measured((190, 196, 217), 7, 0),
        "species": np.array(["Adelie", "Chinstrap", "Gentoo"])[kind].tolist(),
    }


def _cars(random, n=240):
    """A numeric target, related features, unevenly spaced cylinders, and six blanks."""
    cylinders = random.choice([3, 4, 5, 6, 8], n, p=[0.02, 0.48, 0.02, 0.22, 0.26])
    weight, year = random.normal(600 + 430 * cylinders, 330).round(), random.randint(70, 83, n)
    power = (weight / 29 + random.normal(0, 13, n)).round()
    return {
        "cylinders": cylinders,
        "horsepower": _blanked(power, np.arange(n) % 40 == 7),
        "weight": weight,
        "model_year": year,
        "origin": random.choice(["usa", "japan", "europe"], n).tolist(),
        "mpg": (62_000 / weight + 0.7 * (year - 76) + random.normal(0, 2.4, n)).round(1),
    }


def _meals(random, n=160):
    """Little signal, and Yes/No features."""
    bill, smoker = random.gamma(5, 4, n).round(2), random.rand(n) < 0.4
    return {
        "total_bill": bill,
        "smoker": np.where(smoker, "Yes", "No").tolist(),
        "day": random.choice(["Thur", "Fri", "Sat", "Sun"], n).tolist(),
        "size": np.clip((bill / 9 + random.normal(0.4, 0.7, n)).round(), 1, 6),
        "tip": np.maximum(1.2 + 0.08 * bill + 0.7 * smoker + random.normal(0, 1, n), 1).round(2),
    }


def _gems(random, n=1500):
    """More rows than dots, near-duplicate features, ordered categories, outliers, huge squared errors."""
    carat, grade = np.exp(random.normal(-0.4, 0.55, n)).round(2), random.randint(5, size=n)
    width = (6.45 * carat ** (1 / 3) + random.normal(0, 0.05, n)).round(2)
    width[[11, 700]] = 58.9, 31.8
    return {
        "carat": carat,
        "cut": np.array(["Fair", "Good", "Very Good", "Premium", "Ideal"])[grade].tolist(),
        "depth": random.normal(61.7, 1.4, n).round(1),
        "y": width,
        "price": (4200 * carat**1.6 * (0.8 + 0.1 * grade) * np.exp(random.normal(0, 0.2, n))).round(),
    }


def _fungi(random, n=260):
    """Categories only, with letters shared between the columns."""
    odour, cap, gill = (random.choice(list(letters), n) for letters in ("afnpy", "benpw", "bn"))
    harmful = np.isin(odour, ["f", "p"]) | ((cap == "e") & (gill == "n"))
    return {
        "odor": odour.tolist(),
        "cap_color": cap.tolist(),
        "gill_size": gill.tolist(),
        "type": np.where(harmful ^ (random.rand(n) < 0.06), "p", "e").tolist(),
    }


CLASSES = {"passengers": _passengers, "birds": _birds, "fungi": _fungi}
NUMBERS = {"cars": _cars, "meals": _meals, "gems": _gems}
TABLES = {name: make(np.random.RandomState(11)) for name, make in (CLASSES | NUMBERS).items()}
