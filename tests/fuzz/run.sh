#!/usr/bin/env bash
# tests/fuzz/run.sh READER [SECONDS]: libFuzzer on one reader, with stable Rust and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")"
export READER=${1:-}
corpus=../../target/fuzz/$READER frozen=../frozen/v1 tiled=../commands/tiled/files
mkdir -p "$corpus"

# A project and its other files, as `feed_map` takes them.
bundle() {
    for file in "$@"; do printf '%s\n%s\f' "${file##*/}" "$(cat "$file")"; done >"$corpus/${1##*/}"
}

case $READER in
room) cp $frozen/levels/start.ron "$corpus" ;;
inputs) cp $frozen/run.keys "$corpus" ;;
ldtk) bundle $frozen/levels/below.ldtk{,.ron} ;;
tiled) for first in all.world west.tmx east.tmj; do bundle $tiled/$first $(find $tiled -type f ! -name $first); done ;;
image) echo "Put a few small images and Aseprite files in target/fuzz/image to start from." ;;
sound) cp ../frozen/sounds/* "$corpus" ;;
*) echo "the readers are room, inputs, ldtk, tiled, image and sound" >&2 && exit 2 ;;
esac

host=$(rustc --print host-tuple)
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
cp ../../Cargo.lock .
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
    cargo build --example fuzzer --target "$host" --target-dir ../../target/fuzz
"../../target/fuzz/$host/debug/examples/fuzzer" "$corpus" -artifact_prefix="$corpus-" \
    -dict=words.dict -max_total_time="${2:-120}" -max_len=8000 -timeout=10 -rss_limit_mb=1024
