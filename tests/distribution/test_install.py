"""Installs of the last commit, outside the checkout, on a machine without Node."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.needs import needs
from uv import find_uv_bin

CHECKOUT = Path(__file__).parents[2]

# Much is imported only when it is first used, so a dependency that was not declared would go unnoticed.
USE_IT_ALL = """
import importlib, pkgutil, sys, jupyter_hosted_chat as package
for module in pkgutil.walk_packages(package.__path__, "jupyter_hosted_chat."):
    if not module.name.endswith("migrations.env"):  # a script that Alembic runs
        importlib.import_module(module.name)
print(package.Client(*sys.argv[1:]).ask("Hello"))
"""

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def uv(tmp_path):
    needs("the network")
    programs = tmp_path / "programs"
    programs.mkdir()
    for program in Path("/usr/bin").iterdir():
        if program.name not in ("node", "nodejs", "npm", "npx", "yarn", "corepack"):
            (programs / program.name).symlink_to(program)
    env = {**os.environ, "PATH": str(programs), "VIRTUAL_ENV": str(tmp_path / "env")}
    env |= {"npm_config_prefer_offline": "true", "npm_config_audit": "false"}  # the checkout's build filled npm's cache

    def run(*arguments):
        done = subprocess.run([find_uv_bin(), *arguments], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    run("venv", "--python", os.path.realpath(sys.executable), "env")
    return run


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_turns_both_extensions_on(uv, tmp_path, launch, model, source):
    if source == "wheel":
        subprocess.run(["git", "clone", "--quiet", CHECKOUT, tmp_path / "clone"], check=True)
        uv("build", "--out-dir", "dist", "clone")
        uv("pip", "install", *tmp_path.glob("dist/*.whl"))
    else:
        uv("pip", "install", f"git+{CHECKOUT.as_uri()}")
    jupyter = launch(python=str(tmp_path / "env/bin/python"), named=False, base_url="/any/where/")
    user = jupyter.user()
    user.profile(model)
    command = [jupyter.python, "-c", USE_IT_ALL, jupyter.url, user.token]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "ok\n"
    page = user.http.get(f"{jupyter.url}lab").text
    assert '"hostedChatEnabled": true' in page
    assert '"name": "jupyter-hosted-chat"' in page
