"""Playground"""

from playground.ui.stage.component import stage

stage()
