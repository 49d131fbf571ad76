"""Reading a table as people save it, and choosing its columns."""
