"""The live playground: its component, its websocket route and its ES modules."""

from playground.live.hub import Hub

HUB = Hub()
