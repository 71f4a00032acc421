"""Engineering drawings: the sheet that readers return, and the views and dimensions that are read from it."""
