"""Runs clang-tidy on the project's sources, but not on those that have passed as they are now.

A pass is remembered under a hash of all that decides it: clang-tidy's version and settings, the
compile command, and the content of the source and of every file that it includes. The checkout's own
path is left out of the hash, so a clone in another folder finds the same passes.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "throng" / "tidy"
CLANG_TIDY = os.environ.get("CLANG_TIDY", "clang-tidy")
DAYS_KEPT = 30
GCC_ONLY = ("--param=", "-Wno-maybe-uninitialized")


@dataclass
class Source:
    path: Path
    folder: Path
    command: list[str]


@functools.cache
def digest_of(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@functools.cache
def tidy_version() -> str:
    said = subprocess.run([CLANG_TIDY, "--version"], capture_output=True, text=True, check=True).stdout
    return "".join(line for line in said.splitlines() if "version" in line)


def root_of(build: Path) -> Path:
    """The checkout, spelt as in the compile commands even if that is through a link."""
    return Path(re.findall(r"CMAKE_HOME_DIRECTORY:INTERNAL=(.*)", (build / "CMakeCache.txt").read_text())[0])


def files_in(unit: str) -> list[str]:
    """The sources of one of CMake's unity batches, or else the unit itself."""
    is_batch = Path(unit).parent.name == "Unity"
    return re.findall(r'^#include "(.*)"', Path(unit).read_text(), re.MULTILINE) if is_batch else [unit]


def sources_in(build: Path) -> list[Source]:
    """All but the generated ones, each alone, the longest first so that the last to finish are short."""
    sources = {}
    for unit in json.loads((build / "compile_commands.json").read_text()):
        for file in files_in(unit["file"]):
            if not Path(file).resolve().is_relative_to(build.resolve()):
                command = [file if word == unit["file"] else word for word in shlex.split(unit["command"])
                           if not word.startswith(GCC_ONLY)]
                sources[file] = Source(Path(file), Path(unit["directory"]), command)
    return sorted(sources.values(), key=lambda source: -source.path.stat().st_size)


def write_database(sources: list[Source], folder: Path) -> None:
    entries = [{"file": str(each.path), "directory": str(each.folder), "arguments": each.command}
               for each in sources]
    folder.mkdir(exist_ok=True)
    (folder / "compile_commands.json").write_text(json.dumps(entries))


def key_of(source: Source, root: Path) -> str:
    output = source.command.index("-o")
    command = source.command[:output] + source.command[output + 2:]
    rule = subprocess.run([*command, "-M", "-MG"], cwd=source.folder, capture_output=True, text=True).stdout
    included = [source.folder / name for name in shlex.split(rule.replace("\\\n", " "))[1:]]
    settings = [folder / ".clang-tidy" for folder in source.path.parents if folder.is_relative_to(root)]
    facts = [tidy_version(), *command]
    facts += [f"{path} {digest_of(path)}" for path in [source.path, *included, *settings] if path.is_file()]
    return hashlib.sha256("\n".join(facts).replace(str(root), "").encode()).hexdigest()


def check(source: Source, database: Path, root: Path) -> str:
    mark = CACHE / key_of(source, root)
    if mark.exists():
        mark.touch()
        return "unchanged"
    command = [CLANG_TIDY, "--quiet", "-p", str(database), str(source.path)]
    done = subprocess.run(command, capture_output=True, text=True)
    print(f"clang-tidy {source.path.relative_to(root)}", flush=True)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
        return "faulty"
    mark.touch()
    return "clean"


def forget_unused_passes() -> None:
    for mark in CACHE.iterdir():
        if mark.stat().st_mtime < time.time() - DAYS_KEPT * 24 * 60 * 60:
            mark.unlink(missing_ok=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("files", type=Path, nargs="*", help="sources or folders; all by default")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    root = root_of(options.build)
    wanted = [path.resolve() for path in options.files or [root]]
    sources = [source for source in sources_in(options.build)
               if any(source.path.resolve().is_relative_to(path) for path in wanted)]
    if not sources:
        parser.error("the build has no such source")

    database = options.build / "tidy"
    write_database(sources, database)
    CACHE.mkdir(parents=True, exist_ok=True)
    forget_unused_passes()
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda source: check(source, database, root), sources))
    counts = [f"{results.count(kind)} {kind}" for kind in ("clean", "unchanged", "faulty")]
    print("clang-tidy:", ", ".join(counts))
    return 1 if "faulty" in results else 0


if __name__ == "__main__":
    sys.exit(main())
