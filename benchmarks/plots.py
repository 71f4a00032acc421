"""Plots of the time of each job, and of a search, against the number of parts."""

import json
from collections import defaultdict
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

type Curves = dict[str, dict[int, float]]  # by name, the time at each part count

_SEARCH_LABELS = {"HTTP": "over HTTP", "Python, exact scan": "exact scan"}  # by the `interface` of a result


def plot_results(results_path: Path, output_path: Path) -> None:
    """Read the JSON lines of `benchmarks.scale` and `benchmarks.serving`, and write an SVG file."""
    job_curves: Curves = defaultdict(dict)
    search_curves: Curves = defaultdict(dict)
    for result in map(json.loads, results_path.read_text().splitlines()):
        if "core_ms" in result:
            job_curves[result["job"]][result["parts"]] = result["seconds"]
        elif label := _SEARCH_LABELS.get(result.get("interface")):
            search_curves[label][result["parts"]] = result["p95_ms"]

    figure = Figure((10, 4), layout="constrained")
    job_axes, search_axes = figure.subplots(1, 2)
    _plot_curves(job_axes, job_curves, "Jobs", "seconds")
    _plot_curves(search_axes, search_curves, "One sketch, p95 (the million is simulated)", "milliseconds")
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(output_path, metadata={"Date": None, "Creator": None})


def _plot_curves(axes: Axes, curves: Curves, title: str, unit: str) -> None:
    for name, times in curves.items():
        part_counts = sorted(times)
        axes.loglog(part_counts, [times[count] for count in part_counts], "o-", label=name)
    axes.set(title=title, xlabel="parts", ylabel=unit)
    axes.grid(alpha=0.3)
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
