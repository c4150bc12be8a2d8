#!/usr/bin/env python3
"""Installs the wheel in a folder into a fresh environment, tries it, and packs its binary beside it."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
IS_WINDOWS = os.name == "nt"


def install(wheel: Path, environment: Path) -> Path:
    venv.create(environment, with_pip=True)
    programs = environment / ("Scripts" if IS_WINDOWS else "bin")
    pip = [str(programs / "python"), "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "--no-index", str(wheel)], check=True)
    return programs / ("gridjudge.exe" if IS_WINDOWS else "gridjudge")


def solve_the_sample(binary: Path) -> None:
    sample = PROJECT / "data" / "puzzle" / "sample.in"
    answers = subprocess.check_output([str(binary), "solve", "puzzle", str(sample)], text=True)
    if answers.split() != ["YES", "NO"]:
        sys.exit(f"the wheel's command gave {answers!r} for {sample}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds one wheel, and gets the archive")
    parser.add_argument("target", help="for the archive's name, such as x86_64-unknown-linux-gnu")
    arguments = parser.parse_args()
    folder: Path = arguments.folder.resolve()
    wheels = list(folder.glob("*.whl"))
    if len(wheels) != 1:
        sys.exit(f"expected one wheel in {folder}, found {len(wheels)}")

    with tempfile.TemporaryDirectory() as scratch:
        binary = install(wheels[0], Path(scratch, "environment"))
        solve_the_sample(binary)
        version = wheels[0].name.split("-")[1]
        name = f"gridjudge-{version}-{arguments.target}"
        contents = Path(scratch, name)
        contents.mkdir()
        for file in [binary, *PROJECT.glob("LICENSE-*")]:
            shutil.copy(file, contents)
        kind = "zip" if IS_WINDOWS else "gztar"
        print(shutil.make_archive(str(folder / name), kind, scratch, name))


if __name__ == "__main__":
    main()
