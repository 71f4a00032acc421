"""Model fitting, and the application of models to shards."""
