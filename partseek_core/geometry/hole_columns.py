"""The layout of a table of holes, which has one float64 row per hole. Lengths are in the file's unit."""

POSITION = slice(0, 3)  # the centre of the entry, which is the top of a counterbore or countersink
DIRECTION = slice(3, 6)  # a unit vector along the axis, from the entry into the material
DIAMETER = 6
DEPTH = 7  # from the entry to the exit, or to the end of a blind hole's full diameter
COUNTERBORE_DIAMETER = 8  # 0 if there is no counterbore
COUNTERBORE_DEPTH = 9
COUNTERSINK_DIAMETER = 10  # 0 if there is no countersink
IS_THROUGH = 11  # 1 or 0
HOLE_COLUMN_COUNT = 12
