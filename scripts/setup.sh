#!/bin/sh
# Usage: setup.sh NEED...
# Makes sure that each need is met: browser, node, display or compiler.
# On Debian it installs what is missing; elsewhere it says what to install.
set -eu

have() { command -v "$1" >/dev/null 2>&1; }

have_browser() {
	[ -z "${AWA_CHROME_PATH:-}" ] || return 0
	for name in google-chrome google-chrome-stable microsoft-edge microsoft-edge-stable chromium chromium-browser brave-browser brave; do
		if have "$name"; then return 0; fi
	done
	for app in 'Google Chrome' 'Microsoft Edge' Chromium 'Brave Browser'; do
		if [ -d "/Applications/$app.app" ] || [ -d "${HOME:-}/Applications/$app.app" ]; then return 0; fi
	done
	# Windows comes with Edge.
	[ "${OS:-}" = Windows_NT ]
}

packages='' advice=''
missing() {
	packages="$packages $1"
	advice="$advice
  $2"
}

for need; do
	case $need in
	browser) have_browser || missing 'chromium fonts-dejavu-core' 'Chrome, Edge, Chromium or Brave (or set AWA_CHROME_PATH)' ;;
	node)
		have node || missing nodejs 'Node.js 18 or later'
		have npm || missing npm npm
		;;
	display)
		[ "$(uname)" = Linux ] || continue
		have Xvfb || missing xvfb Xvfb
		have openbox || missing openbox Openbox
		have xdotool || missing xdotool xdotool
		;;
	compiler) have cc || missing 'gcc libc6-dev' 'a C compiler' ;;
	*) echo "setup.sh: unknown need: $need" >&2 && exit 2 ;;
	esac
done
[ -n "$packages" ] || exit 0

sudo=''
[ "$(id -u)" = 0 ] || sudo=sudo
# Ubuntu's chromium is a snap, which cannot use a profile in a hidden folder.
case "$(sed -n 's/^ID=//p' /etc/os-release 2>/dev/null)$packages" in
ubuntu*chromium*) apt=false ;;
*) apt=true ;;
esac
if ! $apt || ! have apt-get || ! have "${sudo:-apt-get}"; then
	echo "Install these, then run the command again:$advice" >&2
	exit 1
fi

echo "Installing with apt:$packages" >&2
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $packages >/dev/null
