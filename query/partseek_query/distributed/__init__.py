"""The client and wire format for partition servers."""
