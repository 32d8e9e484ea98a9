#!/bin/sh
# Install the Debian or Ubuntu packages that are missing: "build" for what Manim compiles against,
# "test" for the browsers and the PDF reader that tests drive, "lint" for Node.js, "windows" for Wine.
set -eu
python=${PYTHON:-python3}
missing=""
need() { missing="$missing $1"; }
have() { command -v "$1" >/dev/null 2>&1; }

case "$1" in
build)
    have cc || need build-essential
    have pkg-config || need pkg-config
    pkg-config --exists cairo 2>/dev/null || need libcairo2-dev
    pkg-config --exists pangocairo 2>/dev/null || need libpango1.0-dev
    minor=$("$python" -c 'import sys; print("python%d.%d" % sys.version_info[:2])')
    "$python" -c 'import ensurepip' 2>/dev/null || need "$minor-venv"
    [ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] || need "$minor-dev"
    elsewhere="brew install cairo pango pkg-config                            # macOS
  sudo dnf install gcc python3-devel cairo-devel pango-devel     # Fedora
  sudo pacman -S base-devel cairo pango                          # Arch"
    ;;
test)
    # Ubuntu's Chromium is a snap, which cannot read the tests' files.
    if grep -qs ubuntu /etc/os-release; then
        have google-chrome || .venv/bin/playwright install chrome
    else
        have chromium || have google-chrome || need chromium
    fi
    have firefox-esr || have firefox || need firefox-esr
    have WebKitWebDriver || need webkit2gtk-driver
    have Xvfb || need xvfb
    have pdftoppm || need poppler-utils
    # Both decode H.264 with the system's libraries, which these bring.
    for codecs in gstreamer1.0-libav gstreamer1.0-plugins-good; do
        ! have dpkg || dpkg -s $codecs >/dev/null 2>&1 || need $codecs
    done
    elsewhere="sudo dnf install chromium firefox poppler-utils webkitgtk6.0 xorg-x11-server-Xvfb gstreamer1-plugin-libav    # Fedora
  sudo pacman -S chromium firefox poppler webkitgtk-6.0 xorg-server-xvfb gst-libav gst-plugins-good     # Arch"
    ;;
lint)
    have npm || need "nodejs npm"
    elsewhere="brew install node               # macOS
  sudo dnf install nodejs npm     # Fedora
  sudo pacman -S nodejs npm       # Arch"
    ;;
windows)
    if ! have micromamba; then
        echo "Windows' Python is fetched with micromamba. Install that, then run make again." >&2
        exit 1
    fi
    have wine || need "wine wine64"
    have ld || need binutils
    elsewhere="sudo dnf install wine     # Fedora
  sudo pacman -S wine       # Arch"
    ;;
esac
[ -n "$missing" ] || exit 0

if ! have apt-get; then
    printf 'Missing:%s. Run the line for your system, then run make again:\n  %s\n' "$missing" "$elsewhere" >&2
    exit 1
fi
sudo=""
[ "$(id -u)" -eq 0 ] || sudo=sudo
echo "Installing missing system packages${sudo:+ with sudo}:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # the list is meant to split
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
