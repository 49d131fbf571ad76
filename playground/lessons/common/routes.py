"""The routes that lessons add to the app."""

from starlette.routing import BaseRoute

LESSON_ROUTES: list[BaseRoute] = []
