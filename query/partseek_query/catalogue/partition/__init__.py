"""The catalogue rows of the shards that one process serves, and what one access scope may see of them."""
