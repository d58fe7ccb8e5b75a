#!/bin/sh
# Usage: peers.sh FOLDER
# Installs there the tools that awa is measured against, unless it has already.
set -eu

packages='@steipete/oracle@0.21.2 agent-browser@0.41.2'
node=26 # for oracle

mkdir -p "$1"
cd "$1"

if [ "$(cat installed 2>/dev/null)" != "$packages" ]; then
	echo "Installing $packages in $1" >&2
	echo '{"private": true}' >package.json
	# Without their scripts, which download and link programs elsewhere.
	# shellcheck disable=SC2086 # one word for each package
	npm install --ignore-scripts --no-audit --no-fund --loglevel error $packages
	chmod +x node_modules/agent-browser/bin/agent-browser-*
	echo "$packages" >installed
fi

if [ -x node/bin/node ]; then
	exit 0
elif [ "$(node -p 'parseInt(process.versions.node)')" -ge $node ]; then
	mkdir -p node/bin
	ln -sf "$(node -p process.execPath)" node/bin/node
elif command -v micromamba >/dev/null; then
	micromamba create -qy -p "$PWD/node" -c conda-forge nodejs=$node
else
	echo "oracle is left out: install Node.js $node, or micromamba to fetch it" >&2
fi
