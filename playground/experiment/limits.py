"""Sizes past which a request is refused, so that one student cannot slow the class."""

HIDDEN_LAYERS = 8
UNITS = 128
FILTERS = 32
CLASSES = 10
INPUTS = 256  # after coding, in which a column of text may become several
IMAGE_SIDE = 16
PARAMETERS = 200_000
GENERATED_POINTS = 2_000
TABLE_ROWS = 50_000
ROWS_TIMES_UNITS = 8_000_000
NAME_LENGTH = 200
MAGNITUDE = 1e30  # of a number in a table; its square must still be a number
STEPS = 1_000_000_000
CHANGES = 2_000
DRAWN_POINTS = 2_000
HAND_INS = 300
HAND_IN_BYTES = 200_000_000  # of all together: as uploaded, and again as unpacked
REPLAY_WORK, BATCH_REPLAY_WORK = 200_000, 9_000_000  # in the units of hand_ins/work.py
LINK_LENGTH = 7_000  # characters; web servers commonly refuse a request line past 8,000
TABLE_BYTES = 10_000_000
TABLE_CELLS = 2_500_000  # rows × columns
FILE_BYTES = 16_000_000  # a model file holds its table, and the optimizer's state too

# For each second-order optimizer: parameters, and parameters × points in a batch × outputs.
SECOND_ORDER = {"newton": (300, 150_000), "levenberg-marquardt": (1_500, 1_000_000)}
