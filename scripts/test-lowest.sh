#!/bin/sh
# Install the lowest declared version of every dependency in a scratch environment, and render with them.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch"
python=$scratch/bin/python

"$python" scripts/requirements.py --lowest | tee "$scratch/lowest.txt"
"$python" -m pip install --quiet --requirement "$scratch/lowest.txt" . pandas polars pytest pyyaml xlsxwriter
"$python" - "$scratch" <<'PYTHON'
import sys

import treereel
from treereel.visuals import NAMES

for name in NAMES:
    for lang in ("en", "ja", "uk"):
        treereel.render(name, lang=lang).save(f"{sys.argv[1]}/{name}.png", f"{sys.argv[1]}/{name}.svg")
print(f"Drew {len(NAMES)} visuals in each language.")
PYTHON
[ $# -gt 0 ] || set -- tests/data tests/models tests/text tests/voice tests/project \
    tests/test_api.py tests/test_command.py tests/test_guest.py \
    tests/output/test_gif.py tests/output/test_stills.py tests/output/test_video.py
"$python" -m pytest --quiet -p no:cacheprovider "$@"
