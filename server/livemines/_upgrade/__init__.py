"""Taking over a store that an earlier release, or a node with no archive, has written."""
