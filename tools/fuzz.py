"""`make fuzz ARGS="[SECONDS] [READER]"`: coverage-guided fuzzing of each reader, with atheris.

An input that breaks one is written to tests/cases/fuzzed/, where the tests replay it.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

ROOT = Path(__file__).parent.parent
_CASES, _FROZEN = ROOT / "tests/cases", ROOT / "tests/frozen/2"
_WORDS = (
    "calls lie honest shows flips pass stands discards believes peeks touches objection hoarded "
    "with allow count pile sync turn gives to penalty fouls rule note leaves fix drop insert and "
    "extends notes aliases ranks sequence players+ [scoring] places Winner Loser Date 1st 2nd "
    "Player Score Game Total Cheat guest"
)


def _questions(kind: str, key: str) -> list[bytes]:
    cases = (ROOT / f"benchmarks/blind_{kind}.jsonl").read_text().splitlines()
    return [json.loads(case)[key].encode() for case in cases[::3]]


def _seeds(reader: str) -> list[bytes]:
    from cheat_ref.language.likely_kinds import examples  # only once it is instrumented

    games = (_CASES / "games.cheat").read_bytes().split(b"---\n")
    exported = (_FROZEN / "export.cheat").read_bytes()
    head, *stored, _ = (_FROZEN / "export.json").read_bytes().splitlines()
    return {
        "line": [line.partition(b"#")[0] for line in exported.splitlines()] + games,
        "table-talk": [
            *(line.encode() for _, line in list(examples())[::20]),
            *_questions("record", "q"),
            *_questions("verdicts", "question"),
        ],
        "transcript": games + exported.split(b"---\n"),
        "rule-file": [path.read_bytes() for path in (ROOT / "house_rules").glob("*.toml")],
        "sheet": [path.read_bytes() for path in _CASES.glob("*/*.csv")],
        "xml": [(_CASES / "sheets/bgg-plays.xml").read_bytes()],
        "bg-stats": [(_CASES / "sheets/bgstats-export.json").read_bytes()],
        "workbook": [path.read_bytes() for path in _CASES.glob("sheets/*.xlsx")],
        "json": [head + game.rstrip(b",") + b"]}" for game in stored],
    }[reader]


def _fuzz(seconds: str, reader: str) -> None:
    with atheris.instrument_imports(include=["cheat_ref"]):
        from tools.readers import READERS
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(_seeds(reader)):
            Path(corpus, str(number)).write_bytes(seed)
        words = Path(corpus, "words")
        words.write_text("".join(f'" {word} "\n"{word}"\n' for word in _WORDS.split()))
        limits = (f"-max_total_time={seconds}", "-timeout=10", "-rss_limit_mb=1000", "-verbosity=0")
        found = f"-artifact_prefix={_CASES}/fuzzed/{reader}."
        flags = (*limits, f"-dict={words}", "-print_final_stats=1", found, corpus)
        atheris.Setup([sys.argv[0], *flags], READERS[reader])
        atheris.Fuzz()


if __name__ == "__main__":
    length, *chosen = sys.argv[1:] or ["180"]
    if chosen:
        _fuzz(length, chosen[0])
    else:
        from tools.readers import READERS

        for name in READERS:
            subprocess.run([sys.executable, "-m", "tools.fuzz", length, name], check=True)
