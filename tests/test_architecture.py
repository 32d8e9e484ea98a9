"""Imports run one way, and each heavy library stays in its own corner."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "animations" / "treereel"
# A package may import those before it.
ORDER = [
    "version",
    "errors",
    "digests",
    "cache",
    "cart",
    "data",
    "models",
    "graphics",
    "text",
    "voice",
    "story",
    "components",
    "visuals",
    "registry",
    "lesson",
    "build_a_tree",
    "worksheet",
    "backends",
    "output",
    "project",
    "api",
    "cli",
]
HOMES = {
    "manim": {"backends", "api"},
    "cairo": {"backends"},
    "matplotlib": {"backends", "api"},
    "av": {"output", "voice"},
    "piper": {"voice"},
    "pyopenjtalk": {"voice"},
    "filelock": {"project", "voice"},
    "click": {"cli"},
    "sklearn": {"data"},
    "pandas": {"models"},
    "polars": {"models"},
    "pickle": {"output"},  # for its own helper processes, and never for a user's file
    "joblib": set(),
}


def imports_of(package):
    for path in [*PACKAGE.glob(f"{package}.py"), *PACKAGE.glob(f"{package}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from ((path, [*node.module.split("."), alias.name]) for alias in node.names)


def test_every_package_has_its_place():
    found = {
        path.stem for path in PACKAGE.iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()
    }
    assert found == {*ORDER, "__init__"}


@pytest.mark.parametrize("package", ORDER)
def test_imports_run_one_way(package):
    allowed = ORDER[: ORDER.index(package) + 1]
    for path, (library, *inside) in imports_of(package):
        assert library != "treereel" or inside[0] in allowed, f"{path} imports {inside[0]}"
        assert package in HOMES.get(library, {package}), f"{path} imports {library}"


def test_a_component_has_two_users_and_a_visual_keeps_its_pieces():
    users = {path.stem: set() for path in PACKAGE.glob("components/[a-z]*.py")}
    for package in ORDER:
        for path, (library, *inside) in imports_of(package):
            user = path.relative_to(PACKAGE).parts[:2]
            if library == "treereel" and inside[0] == "components":
                users[inside[1]].add(user)
            if library == "treereel" and inside[0] == "visuals" and inside[2:]:
                assert user == ("visuals", inside[1]), f"{path} reaches into {inside[1]}"
    assert [name for name, found in users.items() if len(found) < 2] == []
