"""The one hub that every student of this server process shares."""

from playground.live.server.hub import Hub
from playground.shell.computing import scheduler
from playground.shell.network import address_for_others

HUB = Hub(scheduler, address_for_others)
