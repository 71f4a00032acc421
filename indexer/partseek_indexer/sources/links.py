"""The paths by which a file can be reached from the vaults' roots through symbolic links."""

import os
import posixpath
from collections import defaultdict
from collections.abc import Iterator

from partseek_core.utils.errors import VaultError
from partseek_core.utils.pattern_syntax import escape_undecodable

# The number of paths grows factorially among directories that all link to each other.
MAX_SEARCH_STEPS = 100_000


class LinkGraph:
    """The vaults' roots and the links found so far.

    A *location* is an absolute file system path or a URL. A *path* is a vault's prefix and a name in that vault.
    """

    def __init__(self) -> None:
        self._root_prefixes: defaultdict[str, list[str]] = defaultdict(list)
        self._links_by_target: defaultdict[str, list[str]] = defaultdict(list)
        self._real_locations: dict[str, str] = {}
        self._directory_paths: dict[str, list[str]] = {}
        self.has_aliases = False

    def add_root(self, location: str, prefix: str, *, is_alias: bool = False) -> None:
        """Record that the paths of files under `location` start with `prefix`."""
        self._root_prefixes[self.resolve_location(location)].append(prefix)
        self.has_aliases |= is_alias

    def add_link(self, location: str) -> None:
        """Record the symbolic link at `location`, and every link that its target passes through."""
        self.resolve_location(location)
        self.has_aliases = True

    def add_duplicate(self, location: str, original_location: str) -> None:
        """Record that two directories are the same, as they are through a bind mount."""
        duplicate = self.resolve_location(location)
        original = self.resolve_location(original_location)
        if duplicate != original:
            self._links_by_target[original].append(duplicate)
            self._links_by_target[duplicate].append(original)
            self._directory_paths.clear()
            self.has_aliases = True

    def resolve_location(self, location: str) -> str:
        """Return `location` with links resolved, like `os.path.realpath`, and record those links."""
        if location in self._real_locations:
            return self._real_locations[location]
        parent, name = posixpath.split(location)
        if parent == location or not location.startswith("/"):
            return location
        directory = self.resolve_location(parent)
        child = posixpath.normpath(posixpath.join(directory, name))
        if child not in self._real_locations:
            self._real_locations[child] = child  # ends the recursion in a cycle of links
            try:
                target = os.readlink(child)  # noqa: PTH115 - pathlib is slow for millions of files
            except OSError, ValueError:
                pass
            else:
                self._real_locations[child] = self.resolve_location(posixpath.join(directory, target))
                self._links_by_target[self._real_locations[child]].append(child)
                self._directory_paths.clear()
        self._real_locations[location] = self._real_locations[child]
        return self._real_locations[location]

    def list_directory_paths(self, location: str) -> list[str]:
        """Return every path of the directory at `location`. Each ends with a slash, or is empty."""
        if location not in self._directory_paths:
            self._directory_paths[location] = list(self._search_paths(self.resolve_location(location), "/"))
        return self._directory_paths[location]

    def list_file_paths(self, location: str) -> list[str]:
        """Return every path of the file at `location`. If it is a link, it must have been added."""
        directory, _, name = location.rpartition("/")
        real_location = f"{self.resolve_location(directory)}/{name}"
        real_location = self._real_locations.get(real_location, real_location)
        if real_location in self._links_by_target:
            return list(self._search_paths(real_location, ""))
        name = escape_undecodable(name)
        return [path + name for path in self.list_directory_paths(directory)]

    def _search_paths(self, real_location: str, ending: str) -> Iterator[str]:
        """Search backwards from `real_location` to the roots, and yield each path with `ending` appended.

        No path enters a directory twice, so a link to one of its own parents adds no path.
        """
        stack: list[tuple[str, str, tuple[str, ...]]] = [(real_location, "", ())]
        for _ in range(MAX_SEARCH_STEPS):
            if not stack:
                return
            location, suffix, visited = stack.pop()
            visited += (location,)
            for entry in (*self._links_by_target.get(location, ()), location):
                for prefix in self._root_prefixes.get(entry, ()):
                    yield prefix + escape_undecodable(suffix)
                parent, name = posixpath.split(entry)
                if parent not in visited:
                    stack.append((parent, f"{name}/{suffix}" if suffix else name + ending, visited))
        raise VaultError(
            f"too many chains of symbolic links lead to {real_location} to check them against exclusions and access "
            f"rules (over {MAX_SEARCH_STEPS:,} steps); remove links, or --exclude directories that contain them"
        )
