"""Which options each --method uses. An idle build reads this, so it imports nothing heavy."""

USED_BY = {
    "trees": ("bagging", "forest", "boosting"),
    "max_features": ("forest",),
    "learning_rate": ("boosting",),
}


def idle_options(method: str) -> list[str]:
    """Those that a --method has no use for."""
    return [name for name, users in USED_BY.items() if method not in users]
