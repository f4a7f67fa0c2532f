"""Runs the add-on's tests inside Blender. Names of tests may follow a --."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.dont_write_bytecode = True
sys.path += [str(HERE), str(HERE.parent.parent / "resources" / "blender")]

from add_on_characters import Characters, Cycles  # noqa: E402, F401
from add_on_round_trip import Installing, RoundTrip  # noqa: E402, F401
from add_on_takes import Takes  # noqa: E402, F401

if __name__ == "__main__":
    names = sys.argv[sys.argv.index("--") + 1:] if "--" in sys.argv else []
    sys.exit(not unittest.main(argv=["in_blender", *names], exit=False).result.wasSuccessful())
