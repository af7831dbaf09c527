"""What the package imports is declared, and does not merely come with something else."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
COLLABORATION = ("jupyter_server_ydoc", "pycrdt")  # imported only where a site has installed jupyter-collaboration


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_imported_library_is_a_declared_dependency():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    lists = [project["dependencies"], *project["optional-dependencies"].values()]
    declared = {name_of(requirement) for requirements in lists for requirement in requirements}
    provided = {module for module, names in packages_distributions().items() if declared & set(map(name_of, names))}
    files = CHECKOUT.glob("jupyter_hosted_chat/**/*.py")
    imported = {module.partition(".")[0] for file in files for module in imported_by(file)}
    assert "tornado" in imported
    assert imported - provided - sys.stdlib_module_names - {"jupyter_hosted_chat", *COLLABORATION} == set()
