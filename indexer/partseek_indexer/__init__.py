"""The indexer, which reads vaults and publishes snapshots."""
