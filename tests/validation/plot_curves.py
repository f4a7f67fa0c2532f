"""Plots the curves that `trials` measured against published values: plot_curves.py CURVES.csv FOLDER"""

import csv
import math
import sys
from pathlib import Path

from matplotlib.figure import Figure

SEYFRIED = {0.8: 1.29, 0.9: 1.67, 1.0: 1.90, 1.1: 2.12, 1.2: 2.36}
KRETZ = {0.5: 1.02, 0.8: 1.42, 1.0: 1.85, 1.2: 2.14}
HERMES = {3.6: 8.4}
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#666666"


def weidmann(density: float) -> float:
    return max(0.0, 1.34 * (1 - math.exp(-1.913 * (1 / density - 1 / 5.4))))


def read(path: Path, curve: str) -> list[tuple[float, float]]:
    with path.open(newline="") as file:
        return [(float(row["x"]), float(row["y"])) for row in csv.DictReader(file) if row["curve"] == curve]


def plot_corridor(points: list[tuple[float, float]], path: Path) -> None:
    figure = Figure(figsize=(9, 3.4), tight_layout=True)
    published = [(step / 20, weidmann(step / 20)) for step in range(1, 121)]
    for axes, power, label in zip(figure.subplots(1, 2), (0, 1), ("Speed, m/s", "Flow, persons/(m s)")):
        axes.plot(*zip(*[(x, y * x**power) for x, y in published]), color=GREY, label="Weidmann (1993)")
        axes.plot(*zip(*[(x, y * x**power) for x, y in points]), "o", color=BLUE, label="Throng")
        axes.set(xlabel="Density, persons/m²", ylabel=label)
        axes.legend(frameon=False)
    figure.savefig(path, dpi=100)


def plot_doors(points: list[tuple[float, float]], path: Path) -> None:
    figure = Figure(figsize=(9, 3.4), tight_layout=True)
    for axes, widest in zip(figure.subplots(1, 2), (1.25, 4.1)):
        axes.plot([0.45, widest], [1.9 * 0.45, 1.9 * widest], color=GREY, label="1.9 persons/(m s)")
        axes.plot(*zip(*[(x, y) for x, y in points if x < widest]), ".", color=BLUE, label="Throng, 3 seeds")
        axes.plot(*zip(*SEYFRIED.items()), "s", color=ORANGE, mfc="none", label="Seyfried et al. (2009)")
        axes.plot(*zip(*KRETZ.items()), "^", color="black", mfc="none", label="Kretz et al. (2006)")
        if widest > max(HERMES):
            axes.plot(*zip(*HERMES.items()), "D", color="black", mfc="none", label="Hermes project")
        axes.set(xlabel="Width of the door, m", ylabel="Flow, persons/s")
        axes.legend(frameon=False)
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    curves, folder = map(Path, sys.argv[1:])
    plot_corridor(read(curves, "corridor"), folder / "speed-density.png")
    plot_doors(read(curves, "door"), folder / "door-flow.png")
