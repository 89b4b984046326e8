#!/usr/bin/env bash
# Builds both programs for Windows, and does a designer's and a player's job with them under Wine.
# Usage: .ci/wine.sh [FOLDER_WITH_BOTH_EXES]. With a folder, it builds only the native editor that they are compared with.
# It installs what it needs, so it expects Debian and root. With SHOTS naming a folder, it leaves screenshots there.
set -euo pipefail
programs=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
checkout=$PWD
triple=x86_64-pc-windows-gnu

packages=(gcc-mingw-w64-x86-64 wine wine64 jq xvfb xdotool mesa-vulkan-drivers libvulkan1 ${SHOTS:+imagemagick})
if ! dpkg --status "${packages[@]}" >/dev/null 2>&1; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
fi
if [ -z "$programs" ]; then
    .ci/with-target.sh "$triple" cargo build --locked --release --workspace --bin curtain --bin curtain-player --target "$triple"
    programs=$checkout/target/$triple/release
fi
native=${CURTAIN:-$checkout/target/debug/curtain}
[ -n "${CURTAIN:-}" ] || cargo build --locked --workspace

work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=" XDG_RUNTIME_DIR=$work
unset CURTAIN_DATA WGPU_BACKEND
trap 'wineserver -k || true; kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT

shot() { [ -z "${SHOTS:-}" ] || import -window root "$SHOTS/$1.png"; }
fail() { shot failure; echo "wine.sh: $1" >&2; grep -hv ALSA "$work"/*.log >&2; exit 1; }
# Waits up to two minutes for a command to succeed.
await() { local what=$1; shift; for _ in $(seq 600); do "$@" >/dev/null 2>&1 && return; sleep 0.2; done; fail "$what"; }
key() { for name in "$@"; do xdotool key "$name"; sleep 1.5; done; }
enter() { xdotool type --delay 40 "$1"; sleep 1; key Return; }
titled() { xdotool search --onlyvisible --name "^$1\$"; }
# Usage: take_window TITLE WIDTH
take_window() {
    await "no window called $1 opened" titled "$1"
    sleep 3
    window=$(titled "$1")
    xdotool windowmove "$window" 0 0 windowsize "$window" "$2" 720
    await "$1 did not take the keyboard" xdotool windowfocus --sync "$window"
    sleep 5
}

Xvfb -noreset -displayfd 3 -screen 0 1280x720x24 3>"$work/display" >"$work/xvfb.log" 2>&1 &
await "Xvfb did not start" test -s "$work/display"
DISPLAY=":$(cat "$work/display")"
export DISPLAY
wineboot --init >"$work/boot.log" 2>&1
cd "$WINEPREFIX/drive_c"
mkdir curtain
cp "$programs/curtain.exe" "$programs/curtain-player.exe" curtain

# Wine 8 lacks a library that Rust's standard library needs.
[ -e windows/system32/bcryptprimitives.dll ] || x86_64-w64-mingw32-gcc -shared -o windows/system32/bcryptprimitives.dll -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
C
# Keeps a file open as most programs do, so that it can be written but not replaced.
x86_64-w64-mingw32-gcc -o hold.exe -x c - <<'C'
#include <stdio.h>
#include <windows.h>
int main(int count, char **words) { if (fopen(words[1], "rb")) { puts("held"); fflush(stdout); Sleep(INFINITE); } }
C

echo "Neither program opens a console, or needs a library that Windows lacks"
for program in curtain/*.exe; do
    headers=$(x86_64-w64-mingw32-objdump -p "$program")
    grep -q "^Subsystem.*Windows GUI" <<<"$headers" || fail "$program is a console program"
    ! grep -Eiq "DLL Name: (lib|vcruntime|msvcp)" <<<"$headers" || fail "$program needs a compiler's library"
done

echo "The subcommands print, into a pipe and in a terminal, and give the native hash"
wine curtain/curtain.exe new "my game" | grep -q "Made a project" || fail "new said nothing"
script --quiet --return --command "wine cmd /c 'curtain\\curtain.exe --version'" /dev/null </dev/null >"$work/terminal.log"
grep -aq "curtain.[0-9]" "$work/terminal.log" || fail "nothing was printed in a terminal"
cp -r "$checkout/projects/showcase" showcase
"$native" simulate showcase --stage coast --invincible --record coast.ron --json >native.json
wine curtain/curtain.exe simulate showcase --replay coast.ron --json >windows.json
jq -e --slurpfile native native.json '.won and . == $native[0]' windows.json >/dev/null || fail "simulate differs"

echo "The editor opens on whichever backend works, and saves a file that another program has open"
stage="my game/stages/stage1.ron"
echo 'Stage(events: [(id: "a", at: (1, 99), kind: Generator(class: "prize"))], outcomes: [(then: [UnlockStage("two")])])' >"$stage"
echo 'Stage(unlocked: false, events: [(id: "a", at: (1, 99), kind: Generator(class: "prize", overrides: {"life": 1e6}))])' >"my game/stages/two.ron"
sed -i /modes:/d "my game/project.ron"
echo '(values: {"harmless": true}, params: {"life": (default: 30)}, states: {"a": (on: [(when: After("life"), actions: [Die])])})' >"my game/classes/prize.ron"
wine curtain/curtain.exe "my game" >"$work/editor.log" 2>&1 &
editor=$!
take_window "my game.*Curtain" 1280
wine hold.exe "$stage" >"$work/hold.log" &
await "the file was not held" grep -q held "$work/hold.log"
has_generators() { [ "$(grep -o 'class: "prize"' "$stage" | wc -l)" = "$1" ]; }
key ctrl+a ctrl+d ctrl+s
await "the stage was not saved" has_generators 2

echo "It takes in a change on disk, and exports that"
sed -i 's/title: "my game"/title: "Dawn"/' "my game/project.ron"
await "the change was not taken in" titled "Dawn.*Curtain"
key ctrl+shift+e
shot editor
key ctrl+a
enter out
await "the game was not exported" test -s out/Dawn.exe
grep -q "UBUNTU FONT LICENCE" out/licences.txt || fail "the notices are missing"
key ctrl+q
wait "$editor" || fail "the editor did not end well"
data=$(echo users/*/AppData/Roaming/curtain)
grep -qF '"C:\\my game"' "$data"/*.ron || fail "the project is not remembered by its plain path"

echo "Keys lead from the exported game's title into a stage, and its save is found again"
wine out/Dawn.exe >"$work/player.log" 2>&1 &
player=$!
take_window Dawn 576
key Return z Return
await "the stage was not won" grep -rq "won: true" "$data/games"
wine taskkill /im Dawn.exe >/dev/null
wait "$player" || fail "the player did not end well"
wine out/Dawn.exe --results two.json >"$work/player.log" 2>&1 &
player=$!
take_window Dawn 576
# The list now begins on the stage that the first has opened. Quitting is the last row of the pause menu.
key Return Return Return x x x x x
shot player
key Escape Up Return
await "the stage did not end" test -s two.json
wait "$player" || fail "the player did not end well"
jq -e '.stage == "two" and .gave_up and .bombs_used > 0' two.json >/dev/null || fail "the second stage was not played"

echo "The player plays a replay to the native hash"
wine curtain/curtain.exe export showcase --target windows -o sample >/dev/null
timeout 300 wine sample/Embertide.exe --replay coast.ron --results played.json >"$work/player.log" 2>&1 || fail "the player failed"
jq -e --slurpfile native native.json '. == $native[0]' played.json >/dev/null || fail "the player's results differ"

echo "Without a console, an error at the start shows in a box"
echo "Pack(" >out/game.pack.ron
wine start 'C:\out\Dawn.exe'
await "no box opened" titled "The program has stopped"
sleep 1
shot error
echo "wine: 1 passed, 0 failed"
