import time

VERSION = "0.1.0"
IMPORTED = time.time()  # the package's files may change after this, while the code in memory does not
