#!/usr/bin/env bash
# Does a designer's whole job in a real window, with real mouse and key events, and checks the files that result.
# Usage: .ci/window.sh FOLDER_WITH_BOTH_PROGRAMS. Positions are for a 1280×720 window with the default layout.
set -euo pipefail
programs=$(realpath "$1")
work=$(mktemp -d)
export CURTAIN_DATA="$work/data" XDG_RUNTIME_DIR="$work"
trap 'kill $(jobs -p) 2>/dev/null; wait; rm -rf "$work"' EXIT
cd "$work"

fail() { echo "window.sh: $1" >&2; cat ./*.log >&2; exit 1; }
# Waits up to a minute for a command to succeed.
await() { local what=$1; shift; for _ in $(seq 300); do "$@" >/dev/null 2>&1 && return; sleep 0.2; done; fail "$what"; }
point() { xdotool mousemove "$1" "$2"; sleep 0.3; }
click() { point "$1" "$2"; xdotool click 1; sleep 0.6; }
drag() { point "$1" "$2"; xdotool mousedown 1; sleep 0.2; point $((($1 + $3) / 2)) $((($2 + $4) / 2)); point "$3" "$4"; xdotool mouseup 1; sleep 0.6; }
key() { xdotool key "$1"; sleep 0.5; }
enter() { xdotool type "$1"; key Return; }
run_command() { key ctrl+p; enter "$1"; }
title_is() { xdotool search --name "^$1\$"; }
# Starts the editor on the project, and gives it the keyboard.
start_editor() {
    "$programs/curtain" game >editor.log 2>&1 &
    editor=$!
    await "the editor did not open" title_is "game.*Curtain"
    window=$(title_is "game.*Curtain")
    xdotool windowmove "$window" 0 0 windowsize "$window" 1280 720
    await "the editor did not take the keyboard" xdotool windowfocus --sync "$window"
    sleep 3
}
# The colour of one pixel, from the screen's own memory, which ends with four bytes for each: blue, green, red.
colour_at() { od -An -tx1 -j $(($(stat -c %s Xvfb_screen0) - (1280 * (720 - $2) - $1) * 4)) -N3 Xvfb_screen0 | tr -d ' '; }
shows_a_wait() { for x in $(seq 100 10 1260); do [ "$(colour_at "$x" 558)" = 45ace5 ] && return; done; return 1; }

# Without -noreset it starts over whenever its last client leaves, and refuses a program that connects meanwhile.
Xvfb -noreset -displayfd 3 -screen 0 1280x720x24 -fbdir "$work" 3>display >xvfb.log 2>&1 &
await "Xvfb did not start" test -s display
DISPLAY=":$(cat display)"
export DISPLAY

"$programs/curtain" new game >/dev/null
cat >game/stages/stage1.ron <<'STAGE'
// Written by hand.
Stage(columns: 18, rows: 40, scroll_speed: 0.04, layers: [(name: "Ground")])
STAGE
start_editor

echo "Paint"
key b
click 16 412
drag 300 200 500 200

echo "Place a sync generator and override its hp"
key v
click 140 357
enter gunner
drag 37 390 440 380
shows_a_wait && fail "the timeline shows a wait before there is one"
click 1118 201
click 1180 439
enter 25
await "the waiting span did not appear" shows_a_wait

echo "Play, with invincibility switched on meanwhile"
key F5
xdotool keydown z keydown Left
sleep 2
key F6
xdotool keyup Left keyup z
key Escape
run_command "Save the replay"
enter "$work/run.ron"
await "the replay was not saved" grep -q "Invincible(true)" run.ron
grep -q "Shoot" run.ron || fail "the keys did not reach the game"

echo "Undo, save and export"
key ctrl+d
key ctrl+z
key ctrl+s
await "the stage was not saved" grep -q '"hp": 25' game/stages/stage1.ron
key ctrl+e
enter "$work/out.ron"
await "the pack was not written" test -s out.ron
grep -q "// Written by hand." game/stages/stage1.ron || fail "the comment was lost"
[ "$(grep -c 'class: "gunner"' game/stages/stage1.ron)" = 1 ] || fail "the undo did not leave one generator"
grep -q "sync: true" game/stages/stage1.ron || fail "the generator is not sync"
grep -Eq '[0-9]+\.[0-9]+\*[0-9]+' game/stages/stage1.ron || fail "no tiles were painted"

echo "Unsaved work survives a kill"
key ctrl+a
key ctrl+d
await "nothing was kept for recovery" compgen -G "data/recovery/*.ron"
kill -9 "$editor"
wait "$editor" 2>/dev/null || true
start_editor
key Return
key ctrl+s
two_generators() { [ "$(grep -c 'class: "gunner"' game/stages/stage1.ron)" = 2 ]; }
await "the unsaved generator did not come back" two_generators
key ctrl+q
wait "$editor" || fail "the editor did not end well"

echo "The player plays the pack away from its project, and agrees with simulate"
rm -r game
"$programs/curtain" simulate out.ron --replay run.ron >/dev/null || fail "the editor's replay does not match the pack"
"$programs/curtain" simulate out.ron --invincible --record won.ron --json >simulated.json
timeout 120 "$programs/curtain-player" out.ron --replay won.ron --results played.json >player.log 2>&1 || fail "the player failed"
jq -e --slurpfile simulated simulated.json '.won and . == $simulated[0]' played.json >/dev/null || fail "the results differ"

echo "A stage that is asked for starts by itself, and X bombs while Ctrl is held"
"$programs/curtain" new short >/dev/null
echo 'Stage(events: [(id: "a", at: (1, 40), kind: Generator(overrides: {"speed": 100}))])' >short/stages/stage1.ron
timeout 120 "$programs/curtain-player" short --stage stage1 --results short.json >player.log 2>&1 &
await "the player did not open" title_is short
await "the player did not take the keyboard" xdotool windowfocus --sync "$(title_is short)"
bombs_until_the_end() { xdotool key ctrl+x; test -s short.json; }
await "the stage did not end" bombs_until_the_end
jq -e '.bombs_used > 0' short.json >/dev/null || fail "Ctrl+X did not reach the game"
echo "window: 1 passed, 0 failed"
