MAX_LENGTH = 10_000  # characters of source
MAX_DEPTH = 100  # of operations, and of lists and maps; well inside Python's recursion limit
MAX_NUMBER = 2**53 - 1  # beyond it, JavaScript reads another number from the same JSON

# A value's size is its characters, plus `ITEM_SIZE` for each item of a list or map.
ITEM_SIZE = 10
MAX_SIZE = 50_000  # of anything that an expression builds or returns
MAX_WORK = 2_000_000  # the total size of what one evaluation compares, searches and copies
