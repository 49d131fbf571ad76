"""Playground"""

from playground.live.server.component import stage

stage()
