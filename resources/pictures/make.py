"""Draws the pictures of the examples that the welcome page shows: make.py THRONG"""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path

PICTURES = Path(__file__).parent
MOMENT = "14"


def draw(throng: str, example: Path, work: Path) -> None:
    def run(scene: Path, *flags: str) -> None:
        subprocess.run([throng, "run", str(scene), "--to", MOMENT, *flags], check=True, capture_output=True)

    run(example, "-o", str(work / "people.csv"), "--fps", "1")
    with open(work / "people.csv") as table:
        rows = list(csv.DictReader(table))
    last = [row for row in rows if row["frame"] == rows[-1]["frame"]]
    xs, ys, zs = (sorted(float(row[key]) for row in last) for key in "xyz")
    x, y, z = (values[len(values) // 2] for values in (xs, ys, zs))
    back = min(max(0.4 * (xs[-1] - xs[0]), 7), 22)
    scene = json.loads(example.read_text())
    scene["cameras"] = [{"name": "Picture", "position": [x - 0.3 * back, y - 0.7 * back, z + 1.2 * back],
                         "look_at": [x, y, z + 0.5]}]
    (work / "scene.throng").write_text(json.dumps(scene))
    run(work / "scene.throng", "-o", str(work / "still.png"), "--camera", "Picture",
        "--from", rows[-1]["time"], "--size", "768x432")
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", str(work / "still.png"), "-vf", "scale=256:144",
                    "-q:v", "4", str(PICTURES / f"{example.stem}.jpg")], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for path in sorted(PICTURES.parent.glob("examples/*.throng")):
            draw(sys.argv[1], path, Path(folder))
