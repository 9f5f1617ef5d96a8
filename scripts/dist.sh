#!/usr/bin/env bash
# Builds a static archive for each platform, and their checksums.
# Usage: scripts/dist.sh VERSION FOLDER [OS/ARCH...]
set -euo pipefail
shopt -s nullglob

version=${1:?the version} out=${2:?the folder for the archives}
shift 2
(($#)) || set -- {linux,darwin,windows}/{amd64,arm64}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

archives=()
for platform; do
	os=${platform%/*} arch=${platform#*/}
	name=reqfuse_${version}_${os}_$arch
	mkdir -p "$stage/$name/examples"
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -o "$stage/$name/" \
		-ldflags "-s -w -X example.com/reqfuse/internal/cli.version=$version" ./cmd/worker ./cmd/submit
	cp -R LICENSE ./*.md configs deploy docs "$stage/$name"
	tar -c --exclude node_modules --exclude __pycache__ examples | tar -x -C "$stage/$name"

	archive=$name.tar.gz
	[[ $os == windows ]] && archive=$name.zip
	rm -f "$out/$archive"
	if [[ $os == windows ]]; then
		(cd "$stage" && zip -qr "$out/$archive" "$name")
	else
		tar -czf "$out/$archive" -C "$stage" "$name"
	fi
	archives+=("$archive")
	echo "$out/$archive"
done

cd "$out"
shasum -a 256 "${archives[@]}" >SHA256SUMS
