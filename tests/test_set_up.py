"""`make run` says what is wrong with a Python, and doesn't trust a set-up that isn't whole."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make isn't installed")


def make(*arguments):
    for name in ("Makefile", "pyproject.toml"):
        if not Path(name).exists():
            shutil.copy(ROOT / name, name)
    done = subprocess.run(["make", "run", *arguments], capture_output=True, text=True)
    return done.returncode, done.stdout


def python(path, refusing):
    """A stand-in that fails when its arguments hold these words."""
    path.parent.mkdir(parents=True, exist_ok=True)
    script = f'case "$*" in *{refusing}*) exit 1;; -V) echo Python 3.9.1; exit;; esac'
    path.write_text(f'#!/bin/sh\n{script}\nexec "{sys.executable}" "$@"\n')
    path.chmod(0o755)
    return f"PYTHON={path.resolve()}"


@pytest.mark.parametrize(
    ("refusing", "words"), [("version_info", "is Python 3.9.1"), ("ensurepip", "python3-venv")]
)
def test_a_python_that_will_not_do_is_named_with_the_way_on(refusing, words):
    status, said = make(python(Path("old"), refusing))
    assert status and words in said and "uv" in said and not Path(".venv").exists()


@pytest.mark.parametrize(("mark", "is_whole"), [(None, False), ("/elsewhere", False), ("", True)])
def test_a_set_up_that_was_interrupted_or_moved_is_made_again(mark, is_whole):
    make("--dry-run")
    for name in ("python", "cheat-ref"):
        python(Path(".venv/bin", name), "never")
    if mark is not None:
        Path(".venv/.run").write_text(mark or str(Path.cwd().resolve()))
    assert ("venv --clear" not in make("--dry-run")[1]) == is_whole
