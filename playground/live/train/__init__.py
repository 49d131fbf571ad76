"""The server's side of the playground page."""
