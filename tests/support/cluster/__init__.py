"""A deployment with each node in its own network namespace, and the injection of faults into it."""
