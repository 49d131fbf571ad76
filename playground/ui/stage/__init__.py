"""The live playground: its component, its websocket route and its ES modules."""

from pathlib import Path

from playground.live.hub import Hub
from playground.ui.computing import scheduler
from playground.ui.network import address_for_others

WEB = Path(__file__).with_name("web")
HUB = Hub(scheduler, address_for_others)
