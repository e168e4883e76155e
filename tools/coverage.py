"""The report of tools/coverage, from gcov's counts in a build folder."""

import argparse
import json
import subprocess
import sys
from collections import defaultdict
from itertools import groupby
from pathlib import Path

LEAST_IN_ALL = 95
LEAST_IN_A_FILE = 90

Lines = dict[int, bool]


def read_counts(root: Path, build: Path) -> dict[Path, Lines]:
    """Whether each line of each file under src/ was run, by any program."""
    notes = [str(note) for note in (build / "src").rglob("*.gcno")]
    command = ["gcov", "--json-format", "--stdout", *notes]
    output = subprocess.run(command, cwd=build, capture_output=True, check=False).stdout
    files: dict[Path, Lines] = defaultdict(dict)
    for unit in output.splitlines():
        for source in json.loads(unit)["files"]:
            path = (build / source["file"]).resolve()
            if path.is_relative_to(root / "src") and path.exists():
                lines = files[path.relative_to(root)]
                for line in source["lines"]:
                    number = line["line_number"]
                    lines[number] = lines.get(number, False) or line["count"] > 0
    return {path: lines for path, lines in files.items() if lines}


def percent(reached: list[bool]) -> float:
    return 100 * sum(reached) / len(reached)


def missed(lines: Lines) -> str:
    runs = (list(run) for reached, run in groupby(sorted(lines), lines.get) if not reached)
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path)
    parser.add_argument("build", type=Path)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_intermixed_args()
    root = options.root.resolve()
    files = read_counts(root, options.build.resolve())
    if not files:
        sys.exit(f"gcov found no counts in {options.build}")

    shares = {path: percent(list(lines.values())) for path, lines in files.items()}
    low = [path for path in files if shares[path] < LEAST_IN_A_FILE]
    wanted = [name.resolve() for name in options.files]
    asked = [path for path in files if any((root / path).is_relative_to(name) for name in wanted)]
    for path in sorted(asked if wanted else low):
        print(f"{shares[path]:5.1f}%  {path}  {missed(files[path])}")
    every_line = [reached for lines in files.values() for reached in lines.values()]
    print(
        f"{percent(every_line):5.1f}% of {len(every_line)} lines (at least {LEAST_IN_ALL}% wanted); "
        f"{len(low)} of {len(files)} files are below {LEAST_IN_A_FILE}%"
    )
    return int(options.check and (bool(low) or percent(every_line) < LEAST_IN_ALL))


if __name__ == "__main__":
    sys.exit(main())
