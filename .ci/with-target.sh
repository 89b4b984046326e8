#!/usr/bin/env bash
# Runs a command with a Rust that can build for another system. Usage: .ci/with-target.sh TRIPLE COMMAND…
# Where the usual one lacks that target, conda-forge's is installed into target/toolchain, or CURTAIN_TOOLCHAIN.
set -euo pipefail
triple=$1
shift
version=1.96.0

if [ -d "$(rustc --print sysroot)/lib/rustlib/$triple" ]; then
    exec "$@"
fi

toolchain=${CURTAIN_TOOLCHAIN:-$(realpath -m "$(dirname "$0")/../target/toolchain")}
if [ "$triple" = x86_64-pc-windows-gnu ]; then
    # conda-forge has no standard library for this one, so cargo builds it from its source.
    package=rust-src
    installed=$toolchain/lib/rustlib/src
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std
else
    package=rust-std-$triple
    installed=$toolchain/lib/rustlib/$triple
fi
if [ ! -d "$installed" ]; then
    if [ -d "$toolchain/conda-meta" ]; then action=install; else action=create; fi
    micromamba "$action" --yes --quiet --prefix "$toolchain" --channel conda-forge "rust=$version" "$package=$version" >&2
fi
PATH=$toolchain/bin:$PATH exec "$@"
