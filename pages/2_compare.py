"""Compare"""

from playground.ui.stage.component import compare

compare()
