"""Progress reporting."""

from collections.abc import Callable

# Receives a stage name, the number of completed items and the total. Both numbers are 0 if the stage counts no items.
type Progress = Callable[[str, int, int], None]
