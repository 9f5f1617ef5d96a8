#!/usr/bin/env bash
# Installs the pinned tools that are missing, inside the checkout.
# Usage: scripts/tools.sh lint|clients
set -euo pipefail
cd "$(dirname "$0")/.."

golangci=2.15.0
natscli=0.5.0

export GOBIN=$PWD/.tools/bin
export PATH=$GOBIN:$PATH

# A copy of the list that was installed tells when the list has changed.
python_client() {
	local list=examples/clients/python/requirements.txt env=.tools/python
	cmp -s "$list" "$env/installed" && return
	python3 -m venv "$env"
	"$env/bin/pip" install --quiet --disable-pip-version-check --requirement "$list"
	cp "$list" "$env/installed"
}

node_client() {
	local dir=examples/clients/node
	cmp -s "$dir/package-lock.json" "$dir/node_modules/.installed" && return
	npm ci --prefix "$dir" --no-audit --no-fund
	cp "$dir/package-lock.json" "$dir/node_modules/.installed"
}

case ${1:-} in
lint)
	[[ $(golangci-lint version --short 2>/dev/null) == "$golangci" ]] ||
		go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$golangci"
	;;
clients)
	[[ $(nats --version 2>&1) == *"$natscli" ]] || go install "github.com/nats-io/natscli/nats@v$natscli"
	python_client
	node_client
	;;
*)
	echo "usage: $0 lint|clients" >&2
	exit 2
	;;
esac
