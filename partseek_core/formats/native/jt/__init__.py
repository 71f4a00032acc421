"""JT documents, as files and as embedded in NX parts."""
