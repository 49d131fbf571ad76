"""Compare"""

from playground.live.server.component import compare

compare()
