#!/bin/sh
# Install the Ukrainian voice if it is missing. Debian keeps it in non-free, which is added for this run only.
set -eu
if command -v RHVoice-test >/dev/null 2>&1 && [ -d /usr/share/RHVoice/voices/natalia ]; then
    exit 0
fi
if ! command -v apt-get >/dev/null 2>&1; then
    echo "Install RHVoice and its voice Natalia from your system's packages, then run make again." >&2
    exit 1
fi
sudo=""
[ "$(id -u)" -eq 0 ] || sudo=sudo
# A copy of the machine's own sources, with non-free beside main. Ubuntu's have multiverse already.
sources=$(mktemp -d)
trap 'rm -rf "$sources"' EXIT
chmod 755 "$sources"
for file in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
    [ -f "$file" ] || continue
    if grep -qs '^ID=debian' /etc/os-release && grep -q '/debian' "$file"; then
        sed -E '/^(deb .*\/debian|Components:)/ s/ main( |$)/ main non-free\1/' "$file"
    else
        cat "$file"
    fi >"$sources/$(basename "$file")"
done
apt="apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts=$sources"
echo "Installing missing system packages${sudo:+ with sudo}: rhvoice rhvoice-ukrainian"
# shellcheck disable=SC2086 # the command is meant to split
$sudo $apt update
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive $apt install -y --no-install-recommends rhvoice rhvoice-ukrainian
