"""Sizes past which a worksheet or a class is refused. The docs list them."""

PARTS = 20
QUESTION_LENGTH, ANSWER_LENGTH, NAME_LENGTH = 600, 2_000, 60
WORKSHEET_BYTES = 4_000_000

CLASSES = 500
STUDENTS = 300  # in one class
REMOVED_STUDENTS = 700  # whom a class remembers, so that their pages do not come back
CLASS_BYTES, ALL_CLASSES_BYTES = 100_000_000, 2_000_000_000
DAYS = 30

# In a minute. A whole hall may share one address, and each student in it may mistype twice.
WRONG_CODES_OF_A_PAGE, WRONG_CODES_OF_AN_ADDRESS = 10, 600
