"""How `make run` gets its environment. Installing needs the network, so `true` and `false` stand in for pip."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, find_program

PRETEND_TO_BE_OLD = "import sys; sys.version_info = (3, 9, 0)"


@pytest.fixture
def checkout(tmp_path):
    (folder := tmp_path / "my site").mkdir()
    for name in "Makefile", "pyproject.toml":
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def old_python(tmp_path):
    (folder := tmp_path / "old").mkdir()
    (folder / "sitecustomize.py").write_text(PRETEND_TO_BE_OLD)
    (folder / "python3").write_text(f'#!/bin/sh\nPYTHONPATH="{folder}" exec "{sys.executable}" "$@"')
    (folder / "python3").chmod(0o755)
    return folder / "python3"


def make(folder, *arguments, path=os.environ["PATH"]):
    command = [find_program("make"), ".venv/installed", "PIP=true", *arguments]
    return subprocess.run(command, cwd=folder, env={"PATH": path}, capture_output=True, text=True)


def would_start_afresh(folder):
    return "-m venv --clear" in make(folder, "--dry-run", f"PYTHON={sys.executable}").stdout


def test_an_old_or_missing_python_is_named_and_leaves_nothing_behind(checkout, old_python):
    for python, found in (old_python, "Python 3."), (checkout.parent / "absent", "missing"):
        refused = make(checkout, f"PYTHON={python}")
        assert refused.returncode
        assert refused.stderr.startswith(f"Samedeal needs Python 3.11 or later, and {python} is {found}")
        assert not (checkout / ".venv").exists()


def test_a_new_python_is_found_beside_an_old_one(checkout, old_python):
    old_python.with_name("python3.15").symlink_to(sys.executable)
    assert "python3.15 -m venv" in make(checkout, "--dry-run", path=f"{old_python.parent}:{os.defpath}").stdout


def test_an_environment_that_cannot_work_is_made_again(checkout):
    assert make(checkout, f"PYTHON={sys.executable}", "PIP=false").returncode
    assert would_start_afresh(checkout)  # the install may have failed for that Python alone
    assert make(checkout, f"PYTHON={sys.executable}").returncode == 0
    assert make(checkout, "--question").returncode == 0

    [packages] = checkout.glob(".venv/lib/*/site-packages")
    (packages / "old.pth").write_text(PRETEND_TO_BE_OLD)
    assert would_start_afresh(checkout)
    (packages / "old.pth").unlink()

    for part in checkout / ".venv/bin/python", packages / "pip":
        hidden = part.rename(part.with_name("hidden"))
        assert would_start_afresh(checkout)
        hidden.rename(part)

    assert not would_start_afresh(checkout)
    assert would_start_afresh(checkout.rename(checkout.with_name("moved")))
