"""The store format: manifests, bundles, the catalogue and the local cache."""
