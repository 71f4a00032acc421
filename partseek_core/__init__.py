"""Code that the indexer and the query service share. It imports neither Ray nor FastAPI."""

from partseek_core.utils.environment import configure_libraries

configure_libraries()
