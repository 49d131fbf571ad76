"""Check hand-ins"""

from playground.ui.hand_ins.page import show

show()
