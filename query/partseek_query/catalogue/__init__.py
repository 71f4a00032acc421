"""The files of a snapshot as one caller may see them: access scopes, filters and lookups.

`partition` holds the rows of one server. Each other module pairs the operations that run there with the functions that
merge their results, and `catalogue.Catalogue` is the interface to those.
"""
