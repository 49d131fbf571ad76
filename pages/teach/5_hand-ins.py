"""Check hand-ins"""

from playground.teaching.hand_ins.page import show

show()
