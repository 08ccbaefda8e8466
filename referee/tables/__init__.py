"""The one way in: load a table, judge what it is told, append it, and tell the listeners."""
