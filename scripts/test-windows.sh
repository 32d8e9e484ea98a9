#!/bin/sh
# Run tests on Windows' own Python and wheels, under Wine. Arguments go to pytest.
set -eu
cd "$(dirname "$0")/.."
home=$PWD/.venv/windows
version=3.11

export WINEPREFIX="$home/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
# numpy needs Microsoft's C runtime, which comes with Python. The rest keeps Wine from fetching add-ons.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe="
export WINEPATH="Z:$home/python/Library/bin"
unset DISPLAY WAYLAND_DISPLAY PYTHONUTF8 PYTHONIOENCODING

if [ ! -f "$home/python/python.exe" ]; then
    micromamba create --quiet --yes --prefix "$home/python" --platform win-64 \
        --override-channels --channel conda-forge "python=$version"
    rm -rf "$home/python/lib" # laid out for Linux, and Windows would take it for Lib
fi

# pip reads markers for the system that it runs on, so Windows' own dependencies are named here.
wanted=$(.venv/bin/python scripts/requirements.py sklearn && printf '%s\n' colorama tzdata pandas polars pytest xlsxwriter)
packages=$home/python/Lib/site-packages
stamp=$(echo "$wanted" | cat - constraints.txt | cksum)
if [ "$stamp" != "$(cat "$packages/ready" 2>/dev/null)" ]; then
    rm -rf "$packages"
    echo "$wanted" >"$home/requirements.txt"
    pip=".venv/bin/python -m pip --quiet"
    $pip wheel --constraint constraints.txt --no-deps --wheel-dir "$home/wheels" srt # published only as source
    $pip install --constraint constraints.txt --requirement "$home/requirements.txt" --target "$packages" \
        --platform win_amd64 --python-version "$version.99" --only-binary :all: --find-links "$home/wheels"
    echo "Z:$PWD/animations" >"$packages/treereel.pth"
    echo "$stamp" >"$packages/ready"
fi

[ -d "$WINEPREFIX" ] || wine winecfg -v win10
# Rust's wheels (calamine, polars) take random bytes from a library that Wine 8 lacks: point it at the older call.
random=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
if [ ! -f "$random" ]; then
    printf 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
    ld -m i386pep --shared --entry 0 --output "$random" "$home/random.def"
fi

[ $# -gt 0 ] || set -- tests/test_command.py tests/project tests/test_api.py tests/data \
    tests/output/test_replacing.py tests/output/test_video.py
# Wine cannot always hand a Unix file or terminal to Python, but it can a pipe.
rm -f "$home/passed"
{ true | wine "$home/python/python.exe" -m pytest -p no:cacheprovider "$@" 2>&1 && touch "$home/passed"; } | cat
[ -f "$home/passed" ]
