"""`python -m tools.mutate [AREA...] --sample N --seed S`: which small bugs would the tests miss?

Each sampled mutant is tried in a temporary copy of the tree, and the survivors are printed.
"""

import argparse
import ast
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
# Area: (globs in cheat_ref/, where ! leaves out; paths in tests/, the likeliest to fail first).
AREAS = {
    "engine": ("game/*.py", "game release language wording rule_files cli"),
    "scoring": (
        "league/standings.py league/titles.py league/ratings.py league/profile.py "
        "ledger/summaries.py",
        "league/test_scoreboard.py league/test_corrections.py test_docs.py ledger cli exchange",
    ),
    "ledger": (
        "ledger/*.py !ledger/summaries.py",
        "ledger release league test_docs.py cli referee exchange phones/test_server.py",
    ),
    "importer": (
        "exchange/importer.py exchange/game_*.py exchange/row_ids.py exchange/reconciling.py "
        "exchange/*_format.py exchange/play*.py exchange/sheets/*.py",
        "exchange release test_fuzzed_cases.py",
    ),
}
_SLOW = "real_processes or on_a_phone or consoles or unbounded_work"
_SECONDS, _BYTES = 180, 2 << 30
_PAIRS = (
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot)),
    *((ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub)),
)
_SWAPS: dict[type, type] = {old: new for pair in _PAIRS for old, new in (pair, pair[::-1])}


class Mutant(NamedTuple):
    path: Path
    old: ast.expr | ast.stmt
    new: ast.AST

    def __str__(self) -> str:
        old, new = (ast.unparse(node)[:150] for node in (self.old, self.new))
        return f"{self.path}:{self.old.lineno}:{self.old.col_offset + 1}: {old}  ->  {new}"

    def source(self) -> bytes:
        lines, old = (ROOT / self.path).read_bytes().splitlines(keepends=True), self.old
        before = b"".join(lines[: old.lineno - 1]) + lines[old.lineno - 1][: old.col_offset]
        after = b"".join(lines[(old.end_lineno or 0) - 1 :])[old.end_col_offset :]
        new = ast.unparse(self.new)
        return before + (f"({new})" if isinstance(old, ast.expr) else new).encode() + after


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, ops, rights):
            for at, op in enumerate(ops):
                yield ast.Compare(left, [*ops[:at], _SWAPS[type(op)](), *ops[at + 1 :]], rights)
        case ast.BoolOp(op, values):
            yield ast.BoolOp(_SWAPS[type(op)](), values)
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            yield ast.BinOp(left, _SWAPS[type(op)](), right)
        case ast.UnaryOp(ast.Not(), operand):
            yield operand
        case ast.Constant(int(value)):
            yield ast.Constant(not value if isinstance(value, bool) else value + 1)
        case ast.Expr(ast.Call()) | ast.AugAssign() | ast.Raise() | ast.Continue() | ast.Break():
            yield ast.Pass()
        case ast.Assign([ast.Attribute() | ast.Subscript()]):
            yield ast.Pass()


def sample(area: str, size: int, seed: int) -> list[Mutant]:
    """A larger sample with the same seed starts with the smaller one."""
    paths: set[Path] = set()
    for glob in AREAS[area][0].split():
        found = set((ROOT / "cheat_ref").glob(glob.removeprefix("!")))
        if not found:
            sys.exit(f"{area}: nothing matches {glob}")
        paths = paths - found if glob.startswith("!") else paths | found
    mutants = [
        Mutant(path.relative_to(ROOT), node, new)
        for path in sorted(paths)
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.expr | ast.stmt)
        for new in _changes(node)
    ]
    random.Random(seed).shuffle(mutants)
    return mutants[:size]


def passes(copy: Path, tests: str, mutant: Mutant | None = None) -> bool:
    command = [sys.executable, "-m", "pytest", "-x", "-q", "--tb=no", "-k", f"not ({_SLOW})"]
    command += [f"tests/{path}" for path in tests.split()]
    # A mutant's bytecode is never cached: the next one may have the same size and time.
    env = os.environ | {"PYTHONPATH": str(copy), "PYTHONDONTWRITEBYTECODE": "1" if mutant else ""}
    env["PATH"] = str(Path(sys.executable).parent)  # no browser starts under the cap on memory
    try:
        if mutant:
            (copy / mutant.path).write_bytes(mutant.source())
        done = subprocess.run(command, cwd=copy, env=env, timeout=_SECONDS, capture_output=True)
        return done.returncode == 0
    except subprocess.TimeoutExpired:
        return False
    finally:
        if mutant:
            shutil.copy2(ROOT / mutant.path, copy / mutant.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--sample", type=int, default=40, help="mutants in each area")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if unknown := set(asked.areas) - set(AREAS):
        parser.error(f"no such area: {', '.join(sorted(unknown))}")
    resource.setrlimit(resource.RLIMIT_AS, (_BYTES, _BYTES))  # Each pytest inherits it.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(ROOT, f"{folder}/tree", ignore=shutil.ignore_patterns(".*")))
        for area in asked.areas or AREAS:
            mutants, tests, survivors = sample(area, asked.sample, asked.seed), AREAS[area][1], 0
            if not passes(copy, tests):
                sys.exit(f"{area}: the tests fail without any mutant")
            for mutant in mutants:
                if passes(copy, tests, mutant):
                    survivors += 1
                    print(mutant, flush=True)
            killed = len(mutants) - survivors
            print(f"{area}: {len(mutants)} run, {killed} killed, {survivors} survived", flush=True)


if __name__ == "__main__":
    main()
