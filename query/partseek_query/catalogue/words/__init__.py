"""Word search: the inverted index, the clauses of a query, and their evaluation for one access scope."""
