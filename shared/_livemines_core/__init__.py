"""The rules and the messages, with no I/O, no clock and no global random state. Private."""
