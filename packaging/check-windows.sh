#!/usr/bin/env bash
# Type-checks the workspace for Windows on another system. It links nothing and runs nothing.
# Usage: packaging/check-windows.sh [SYSROOT]
# It needs the target's standard library: from `rustup target add x86_64-pc-windows-msvc`, or under SYSROOT/lib/rustlib.
set -euo pipefail
target=x86_64-pc-windows-msvc
sysroot=$(realpath "${1:-$(rustc --print sysroot)}")
cd "$(dirname "$0")/.."

if [ ! -d "$sysroot/lib/rustlib/$target" ]; then
    echo "error: $sysroot has no standard library for Windows. Run: rustup target add $target" >&2
    exit 1
fi

# Naming zstd's library skips its build script, which wants Microsoft's C compiler.
CARGO_ENCODED_RUSTFLAGS="--sysroot=$sysroot" cargo check --locked --workspace --target "$target" \
    --config "target.$target.zstd.rustc-link-lib=['zstd']"
