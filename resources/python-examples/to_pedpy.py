"""Hands a run to PedPy, which counts those who cross a line. Usage: python3 to_pedpy.py"""

import pandas
import pedpy

import throng

scene = throng.Scene()
scene.add("goals", name="East", polygon=[[20, 0], [21, 0], [21, 8], [20, 8]], exit=True)
scene.add("crowds", count=50, polygon=[[0, 0], [8, 0], [8, 8], [0, 8]], goals=["East"])

rows = pandas.DataFrame(throng.run(scene, fps=25).table())
paths = pedpy.TrajectoryData(data=rows[["id", "frame", "x", "y"]], frame_rate=25)
counts, _ = pedpy.compute_n_t(traj_data=paths, measurement_line=pedpy.MeasurementLine([(12, -4), (12, 12)]))
print(counts.tail(1))
