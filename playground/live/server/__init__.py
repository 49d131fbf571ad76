"""The hub that holds every student's session, and the routes to it."""
