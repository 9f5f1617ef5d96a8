#!/usr/bin/env bash
# Runs the real-model test, after installing llama.cpp and a model in .tools/ if need be.
# REQFUSE_GGUF names a model file of your own; a llama-server on PATH is used as it is.
set -euo pipefail
cd "$(dirname "$0")/.."

model=HuggingFaceTB/SmolLM2-360M-Instruct
tools=$PWD/.tools
export PATH=$PATH:$tools/llama/bin

if ! command -v llama-server >/dev/null; then
	command -v micromamba >/dev/null || {
		echo "put llama.cpp's llama-server on PATH, or micromamba to install it with" >&2
		exit 1
	}
	micromamba create --yes --quiet --prefix "$tools/llama" --channel conda-forge 'llama.cpp=9222=cpu*'
fi

if [[ -z ${REQFUSE_GGUF:-} ]]; then
	export REQFUSE_GGUF=$tools/${model#*/}-q8_0.gguf
	if [[ ! -f $REQFUSE_GGUF ]]; then
		python3 -m venv "$tools/convert"
		"$tools/convert/bin/pip" install --quiet --disable-pip-version-check gguf==0.19.0 safetensors==0.8.0 huggingface_hub==2.4.0
		"$tools/convert/bin/python" scripts/to_gguf.py "$model" "$REQFUSE_GGUF.part"
		mv "$REQFUSE_GGUF.part" "$REQFUSE_GGUF"
	fi
fi

nice go test -tags e2e -count=1 -timeout 60m -v -run '^TestRealModel' ./integration
