#!/usr/bin/env bash
# Builds both programs for this Linux machine, writes dist/curtain-VERSION-TARGET.tar.gz and prints its path.
# The archive is laid out as a prefix such as ~/.local is: bin/ and share/.
set -euo pipefail
cd "$(dirname "$0")/.."
builds=${CARGO_TARGET_DIR:-target}

cargo build --locked --release --workspace --bin curtain --bin curtain-player --target-dir "$builds"
version=$("$builds/release/curtain" --version)
name=curtain-${version#curtain }-$(rustc --print host-tuple)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
prefix=$work/$name
install -D -t "$prefix/bin" "$builds/release/curtain" "$builds/release/curtain-player"
install -D -m 644 -t "$prefix/share/applications" packaging/curtain.desktop
install -D -m 644 -t "$prefix/share/icons/hicolor/256x256/apps" packaging/curtain.png
mkdir -p "$prefix/share/doc/curtain"
cp -r README.md docs "$prefix/share/doc/curtain"

tar -C "$work" --owner=0 --group=0 --mode=u+rw,go=rX --sort=name -czf "$work/$name.tar.gz" "$name"
mkdir -p dist
mv "$work/$name.tar.gz" dist
echo "dist/$name.tar.gz"
