#!/usr/bin/env bash
# On Linux, builds the archives for this machine and for Windows, each with all three players, and prints their paths.
# It needs zip, and what `cargo player` needs for the web and for Windows.
set -euo pipefail
cd "$(dirname "$0")/.."
builds=${CARGO_TARGET_DIR:-target}
windows=x86_64-pc-windows-gnu

cargo player web windows linux >&2
build() { cargo build --locked --release --workspace --target-dir "$builds" "$@"; }
build --bin curtain
build --bin curtain --example console --target "$windows"
version=$("$builds/release/curtain" --version)
version=${version#curtain }

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p dist

# Usage: add_docs FOLDER EDITOR. Each program holds its notices as text.
add_docs() {
    mkdir -p "$1"
    cp -r README.md CHANGELOG.md docs "$1"
    LC_ALL=C grep -azoP '(?s)={8} Licences of the libraries[^\n]*\n\nEach.*?={8} End of the licences ={8}\n' "$2" | tr -d '\0' >"$1/licences.txt"
}

# Laid out as a prefix such as ~/.local is. The player for its own system is beside the editor.
name=curtain-$version-$(rustc --print host-tuple)
prefix=$work/$name
install -D -t "$prefix/bin" "$builds/release/curtain" "$builds/players/linux/curtain-player"
install -D -m 644 -t "$prefix/share/applications" packaging/curtain.desktop
install -D -m 644 -t "$prefix/share/icons/hicolor/256x256/apps" packaging/curtain.png
mkdir -p "$prefix/share/curtain/players"
cp -r "$builds/players/web" "$builds/players/windows" "$prefix/share/curtain/players"
add_docs "$prefix/share/doc/curtain" "$prefix/bin/curtain"
tar -C "$work" --owner=0 --group=0 --mode=u+rw,go=rX --sort=name -czf "$work/$name.tar.gz" "$name"
mv "$work/$name.tar.gz" dist
echo "dist/$name.tar.gz"

name=curtain-$version-$windows
folder=$work/$name
install -D -t "$folder" "$builds/$windows/release/curtain.exe" "$builds/players/windows/curtain-player.exe"
install "$builds/$windows/release/examples/console.exe" "$folder/curtain.com"
mkdir "$folder/players"
cp -r "$builds/players/web" "$builds/players/linux" "$folder/players"
add_docs "$folder" "$folder/curtain.exe"
(cd "$work" && zip -qrX "$name.zip" "$name")
mv "$work/$name.zip" dist
echo "dist/$name.zip"
