#!/usr/bin/env bash
# Type-checks both programs for macOS on another system. It links nothing and runs nothing.
# It needs `rustup target add aarch64-apple-darwin`.
set -euo pipefail
cd "$(dirname "$0")/.."
target=aarch64-apple-darwin

# Naming zstd's library skips its build script, which wants Apple's C compiler.
cargo check --locked --package curtain --package curtain-player --target "$target" \
    --config "target.$target.zstd.rustc-link-lib=['zstd']"
