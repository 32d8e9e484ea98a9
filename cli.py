"""Run the command from a checkout: python cli.py threshold-sweep"""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent / "animations"))
    from treereel.cli import main

    main()
