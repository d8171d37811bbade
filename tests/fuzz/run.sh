#!/usr/bin/env bash
# tests/fuzz/run.sh room|ldtk|inputs [SECONDS]: libFuzzer on one reader, with stable Rust and a C++ compiler.
set -euo pipefail
cd "$(dirname "$0")"
export READER=$1
host=$(rustc --print host-tuple)
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
    cargo build --example readers --target "$host" --target-dir ../../target/fuzz

corpus=../../target/fuzz/$READER frozen=../frozen/v1
mkdir -p "$corpus"
case $READER in
room) cp $frozen/levels/start.ron "$corpus" ;;
inputs) cp $frozen/run.keys "$corpus" ;;
ldtk) { cat $frozen/levels/below.ldtk; printf '\f'; cat $frozen/levels/below.ldtk.ron; } >"$corpus/below" ;;
*) echo "the readers are room, ldtk and inputs" >&2 && exit 2 ;;
esac
"../../target/fuzz/$host/debug/examples/readers" "$corpus" -artifact_prefix="$corpus-" \
    -dict=words.dict -max_total_time="${2:-120}" -max_len=6000 -timeout=10 -rss_limit_mb=1024
