"""Plots the study in docs/measuring.md from a sweep: plot_study.py RUNS.csv SUMMARY.csv PICTURE"""

import csv
import sys
from pathlib import Path

from matplotlib.figure import Figure

KEY = "settings.layout"
FIGURES = {"injuries": "Injuries, all counts together", "injured": "Injured and alive", "dead": "Dead"}
BLUE, GREY = "#0072b2", "#999999"

Rows = list[dict[str, str]]


def read(path: Path) -> Rows:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def plot(runs: Rows, summary: Rows, path: Path) -> None:
    figure = Figure(figsize=(9, 3.4), tight_layout=True)
    for axes, (name, title) in zip(figure.subplots(1, len(FIGURES)), FIGURES.items()):
        means = [row for row in summary if row["figure"] == name]
        for place, row in enumerate(means):
            values = [float(run[name]) for run in runs if run[KEY] == row[KEY]]
            spread = [place - 0.3 + 0.3 * i / len(values) for i in range(len(values))]
            dots, = axes.plot(spread, values, ".", color=GREY)
            mean = float(row["mean"])
            bar = axes.errorbar(place + 0.15, mean, float(row["high"]) - mean, fmt="o", color=BLUE, capsize=4)
        axes.set_xticks(range(len(means)), [row[KEY] for row in means])
        axes.set_ylim(bottom=0)
        axes.set_title(title)
    figure.axes[0].legend([dots, bar], ["One seed", "Mean, 95% interval"], loc="lower center")
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    runs_file, summary_file, picture = map(Path, sys.argv[1:])
    plot(read(runs_file), read(summary_file), picture)
