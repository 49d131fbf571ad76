"""The line between the pages in live/web/teaching and the server."""
