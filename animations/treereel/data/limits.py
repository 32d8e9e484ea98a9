"""How large a table may be."""

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 25_000_000  # 200 MB as float64
MAX_FILE_BYTES = 500_000_000  # a workbook is measured unpacked
MAX_CLASSES = 20
MAX_CATEGORIES = 50
MAX_MAGNITUDE = 1e100  # sums of squares must stay finite
