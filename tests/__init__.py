import os

# Before numpy loads: as in the command line, so that sums are rounded identically here and in a server.
os.environ["OMP_NUM_THREADS"] = "1"
