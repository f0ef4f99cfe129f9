#!/usr/bin/env bash
# Builds the frame fuzzer with the lint environment's Clang and runs it. Findings land in build/fuzz.
# usage: ./dev exec tests/fuzz/run.sh SECONDS     (after one `./dev lint`, which installs Clang)
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=$1

flags="--gcc-install-dir=$(dirname "$("$CXX" -print-libgcc-file-name)") --sysroot=$("$CXX" -print-sysroot)"
cmake -S . -B build/fuzz -G Ninja --log-level=WARNING -DWEFT_FUZZ=ON \
    -DCMAKE_CXX_COMPILER="$CMAKE_PREFIX_PATH/../lint/bin/clang++" -DCMAKE_CXX_FLAGS="$flags -O1 -g1"
cmake --build build/fuzz --target frame_fuzzer

cd build/fuzz
mkdir -p corpus
cp ../../tests/frames/version-1.json corpus/
exec bin/frame_fuzzer corpus -max_total_time="$seconds" -max_len=4096 -timeout=10
