"""Plots how long a room takes to empty, by the width of its door. Usage: python3 sweep.py PICTURE"""

import sys

import matplotlib.pyplot as plot

import throng


def room(door: float) -> throng.Scene:
    scene = throng.Scene()
    scene.data["area"] = {"polygon": [[0, 0], [14, 0], [14, 10], [0, 10]]}
    scene.add("obstacles", wall=[[10, 0], [10, 5 - door / 2]])
    scene.add("obstacles", wall=[[10, 5 + door / 2], [10, 10]])
    scene.add("goals", name="Street", polygon=[[13, 0], [14, 0], [14, 10], [13, 10]], exit=True)
    scene.add("crowds", count=100, polygon=[[1, 1], [9, 1], [9, 9], [1, 9]], goals=["Street"])
    return scene


doors = [0.8, 1.0, 1.2, 1.6, 2.0]
for seed in range(1, 6):
    reports = [throng.run(room(door), seed=seed, fps=1).report() for door in doors]
    plot.plot(doors, [report["simulated_seconds"] for report in reports], "o-", label=f"seed {seed}")
plot.xlabel("Width of the door, m")
plot.ylabel("Seconds until all are out")
plot.legend()
plot.savefig(sys.argv[1])
