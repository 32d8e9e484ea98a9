"""Write the gallery's real table. scikit-learn's copy states no licence, so it is not committed."""

from pathlib import Path

from sklearn.datasets import load_wine


def write_table(folder: Path) -> None:
    features, cultivars = load_wine(return_X_y=True, as_frame=True)
    table = features.assign(cultivar=cultivars + 1)
    table.to_csv(folder / "wine.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    write_table(Path(__file__).parent.parent / "assets" / "gallery")
