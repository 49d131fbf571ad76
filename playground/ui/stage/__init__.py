"""The live playground: its component, its websocket route and its ES modules."""

from playground.live.hub import Hub
from playground.ui.computing import scheduler

HUB = Hub(scheduler)
