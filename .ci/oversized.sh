#!/usr/bin/env bash
# Gives the command line each oversized input, with 2 GB of memory and 10 seconds.
# Each must be refused, or played under a cap that is reported.
# Usage: .ci/oversized.sh FOLDER, where FOLDER holds an optimised `curtain`.
set -eu
curtain=$(realpath "$1")/curtain
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
failures=0

# expect NAME STATUS TEXT ARGUMENTS…: the command exits with STATUS and prints TEXT.
expect() {
    local name=$1 expected=$2 text=$3 status=0 began=${EPOCHREALTIME/[.,]/} verdict=ok
    shift 3
    # Otherwise the allocator reserves address space for each core.
    (ulimit -v 2097152 && MALLOC_ARENA_MAX=2 exec timeout 10 "$curtain" "$@") >output 2>&1 || status=$?
    if [[ $status != "$expected" ]] || ! grep -qF -- "$text" output; then
        verdict="FAILED with status $status: $(head -c 300 output)"
        failures=$((failures + 1))
    fi
    printf '%-44s %5d ms  %s\n' "$name" $(((${EPOCHREALTIME/[.,]/} - began) / 1000)) "$verdict"
}

# repeat COUNT TEXT: prints TEXT that many times, with @ as the count so far and ^ as the one before.
repeat() {
    TEXT=$2 awk -v count="$1" 'BEGIN {
        pieces = split(ENVIRON["TEXT"], piece, /[@^]/); marks = ENVIRON["TEXT"]; gsub(/[^@^]/, "", marks)
        for (i = 1; i <= count; i++) {
            printf "%s", piece[1]
            for (p = 2; p <= pieces; p++) printf "%d%s", i - (substr(marks, p - 1, 1) == "^"), piece[p]
        }
    }'
}

# refused NAME TEXT FIELDS: checking a pack of a project with these fields fails, and prints TEXT.
refused() {
    printf 'Pack(project: (%s))' "$3" >pack
    expect "$1" 1 "$2" check pack
}

# capped NAME TEXT CLASSES [EVENTS] [SHIP]: two seconds of a pack that spawns the class "a" play, and print TEXT.
capped() {
    local events=${4:-'(id: "a", at: (9, 100), kind: Generator(class: "a"))'}
    printf 'Pack(project: (settings: (rules: (rise_speed: 10, spawn_y: 200)), classes: {%s},
        ships: {"a": (behaviour: (%s))}, stages: {"a": (events: [%s])}))' "$3" "${5:-}" "$events" >pack
    expect "$1" 0 "$2" simulate pack --pilot idle --invincible --ticks 120
}

# project: starts an empty project.
project() {
    rm -rf game
    mkdir -p game/stages
    echo '()' >game/project.ron
}

echo '== Files'
truncate -s 5G pack
expect 'a pack of 5 GB' 1 'larger than the limit' check pack
project && truncate -s 5G game/stages/a.ron game/a.png
expect 'a stage and an image of 5 GB' 1 'larger than the limit' check game
project && truncate -s 60M game/{1..40}.wav
expect '40 sounds of 60 MB' 1 'hold at most' check game
project && (cd game && touch {1..21000}.txt)
expect '21,000 files' 1 'at most 20000 files' check game
project && mkfifo game/stages/a.ron
expect 'a pipe that never ends' 1 'not an ordinary file' check game
project && mkdir game/{0..30} && for n in {1..30}; do ln -s "../$n" "game/$((n - 1))/a" && ln -s "../$n" "game/$((n - 1))/b"; done
expect 'a maze of links' 1 'at most 20000 files' check game
echo 'Replay(inputs: [(ticks: 4000000000)])' >replay && project
expect 'a replay of 4 billion ticks' 1 'lasts at most' simulate game --replay replay

echo '== Images and maps'
# The header of a PNG image of 60,000², and of one of 8,192².
huge=iVBORw0KGgoAAAANSUhEUgAA6mAAAOpgCAYAAACA0nVCAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=
large=iVBORw0KGgoAAAANSUhEUgAAIAAAACAACAYAAAByqspZAAAAC0lEQVR4nGNgAAIAAAUAAXpeqz8AAAAASUVORK5CYII=
project && base64 -d <<<"$huge" >game/a.png
expect 'an unused image of 60,000 squared' 0 'Nothing uses this' check game
echo '{"a": (image: "a.png")}' >game/sprites.ron
expect 'an image of 60,000 squared' 1 'on a side' check game
refused 'the same in a pack' 'on a side' "assets: {\"a.png\": \"$huge\"}"
refused '100 images of 8,192 squared' 'pixels in all' "assets: {$(repeat 100 "\"@.png\": \"$large\",")},
    sprites: {$(repeat 100 '"@": (image: "@.png"),')}"
refused 'a stage of 4 billion rows' 'at most 200000' 'stages: {"a": (rows: 4000000000)}'
refused 'a run of 4 billion tiles' 'at most 200000' 'stages: {"a": (layers: [(tiles: {0: "-*4000000000"})])}'
refused 'row number 4 billion' 'at most 200000' 'stages: {"a": (layers: [(tiles: {4000000000: "-"})])}'
refused '1,000 layers of 60 million cells' 'cells' \
    "stages: {\"a\": (layers: [$(repeat 1000 '(tiles: {0: "-*1000", 59999: "-"}),')])}"
echo 'Pack(project: (stages: {"a": (columns: 1024, rows: 200000)}))' >pack
expect 'a picture of the largest map' 1 'the limit is' render pack --stage a --map -o map.png


echo '== Nesting and counts'
refused 'conditions 100,000 deep' 'nested too deeply' "classes: {\"a\": (any_state: [(when: $(repeat 100000 'Not(')"
refused 'brackets 100,000 deep' 'error' "classes: {\"a\": (values: {\"hp\": $(repeat 100000 '[(')"
refused 'comments 100,000 deep' 'error' "$(repeat 100000 '/*')"
refused 'a formula 900 deep' 'nests at most' "classes: {\"a\": (values: {\"hp\": \"$(repeat 900 '(')\"})}"
refused 'ancestors 1,000 deep' 'ancestors' "classes: {\"0\": (), $(repeat 1000 '"@": (extends: "^"),')}"
refused 'a wave of 4 billion' 'at most 10000' 'stages: {"a": (events: [(id: "a", kind: Generator(count: 4000000000))])}'
refused 'a volley of 4 billion' 'at most 10000' 'classes: {"a": (emitters: [(shape: Arc(count: 4000000000))])}'
refused 'a name of 1 MB' 'A name has at most' "classes: {\"$(repeat 100000 'aaaaaaaaaa')\": ()}"

refused 'a text of a million escapes' 'error' "settings: (title: \"$(repeat 1000000 '\n')\", version: 0)"
refused 'a path of a million backslashes' 'error' "settings: (sounds: (hit: \"$(repeat 1000000 '\a').wav\"))"
refused 'a number of a million digits' 'error' "classes: {\"a\": (values: {\"hp\": $(repeat 1000000 9)})}"
refused '300,000 decimals' 'error' "classes: {\"a\": (values: {\"path\": [$(repeat 150000 '(0.5, 1.5),')]})}"
refused '300,000 comments' 'error' "$(repeat 300000 '/* a */') settings: (version: 0)"
refused '200,000 sprites of one image' 'error' "sprites: {$(repeat 200000 '"@": (image: "a.png"),')},
    settings: (version: 0), assets: {\"a.png\": \"$({ base64 -d <<<"$large" && head -c 1M /dev/zero; } | base64 -w 0)\"}"

echo '== Small packs that multiply'
emitters=$(repeat 300 '(),')
formulas="\"p0\": (default: 1), $(repeat 200 "\"p@\": (default: \"p^$(repeat 400 '+1')\"),")"
path="[$(repeat 256 '(@, 9),')]"
refused '3 million emitters' 'too many values' "classes: {\"a\": (emitters: [$(repeat 3000000 '(),')])}"
refused '5 million names' 'too many values' "settings: (stage_order: [$(repeat 5000000 '"",')])"
refused '20,000 heirs of a large class' 'too large' \
    "classes: {\"a\": (emitters: [$emitters]), $(repeat 20000 '"@": (extends: "a"),')}"
refused '20,000 heirs of a long message' 'too large' "classes: {$(repeat 20000 '"@": (extends: "a"),')
    \"a\": (on_death: [Say(pages: [(text: \"$(repeat 50000 'aaaaaaaaaa')\")])])}"
refused '300 emitters that read 200 long formulas' 'too large' \
    "classes: {\"a\": (params: {$formulas}, values: {\"period\": \"p200\"}, emitters: [$emitters])}"
refused '20,000 waves of a class of long formulas' 'too large' "classes: {\"a\": (params: {$formulas})},
    stages: {\"a\": (events: [$(repeat 20000 '(id: "@", kind: Generator(class: "a", overrides: {"hp": "p200"})),')])}"
refused '2,000 summons of any of 2,000 classes' 'too large' "classes: {$(repeat 2000 '"@": (),')
    \"a\": (params: {\"c\": (kind: Class, default: \"a\")},
    on_death: [$(repeat 2000 'Summon(class: "$c", overrides: {"hp": 1}),')])}"
refused '20,000 stages of 50,000 solid tiles' 'too large' "tilesets: {\"t\": (solid: [$(repeat 50000 '(@, 0),')])},
    stages: {$(repeat 20000 '"@": (tilesets: ["t"]),')}"
refused '20,000 misspelt long names' 'Checking stopped' \
    "classes: {$(repeat 20000 "\"$(repeat 90 a)@\": (extends: \"$(repeat 90 b)@\"),")}"
refused '50,000 difficulties' 'difficulties' "settings: (difficulties: [$(repeat 50000 '"@",')]),
    stages: {\"a\": (events: [(id: \"a\", difficulties: [$(repeat 50000 '"50000",')])])}"
refused '200 long paths in a class' 'can be paths' \
    "classes: {\"a\": (params: {$(repeat 200 "\"p@\": (kind: Path, default: $path),")})}"
refused 'a body of 5,000 hitboxes' 'hitboxes' \
    "classes: {\"a\": (states: {\"a\": (frames: [(body: [$(repeat 5000 'Box(),')])])})}"
capped 'the heaviest classes that pass' 'after' \
    "\"a\": (), \"b\": (emitters: [$emitters]), $(repeat 500 '"@": (extends: "b"),')"

expect 'and their warnings' 0 'warning' check pack
capped '200 waves through 300 long paths' 'after' \
    "\"a\": (values: {\"path\": [$(repeat 256 '(@, -900),')]}, states: {$(repeat 300 '"@": (move: Path(), on: [(when: Arrived, go: "^")]),') \"0\": (enter: [Vanish])})" \
    "$(repeat 200 '(id: "@", at: (9, 50), kind: Generator(class: "a", count: 2), silence: [MayNeverEnd]),')"
expect 'and their warnings' 0 'warning' check pack

echo '== Ticks'
ring='shape: Arc(count: 1000, width: 360)'
capped 'bullets that split 15 times' 'reached the limit' \
    "\"a\": (emitters: [(period: 1, bullet: $(repeat 15 "(speed: 0.1, then: (after: 1, $ring, bullet: ")()$(repeat 15 '))'))])"
capped 'a volley of 4 billion by formula' 'reached the limit' \
    '"a": (emitters: [(period: 1, shape: Arc(count: "4000000000 + i"), bullet: (speed: 0))])'
capped 'a class that summons itself' 'reached the limit' \
    '"a": (states: {"a": (enter: [Summon(class: "a", count: 1000)])})'
capped 'one that does so as it dies' 'reached the limit' \
    '"a": (on_death: [Summon(class: "a", count: 2)], states: {"a": (enter: [Die])})'
capped 'states that loop in no time' 'after 120 ticks' \
    '"a": (states: {"a": (on: [(when: Always, go: "b")]), "b": (on: [(when: Always, go: "a")])})'
capped '50,000 waves of 10,000 in one row' 'reached the limit' '"a": ()' \
    "$(repeat 50000 '(id: "@", at: (9, 100), kind: Generator(class: "a", count: 10000, period: 0)),')"
capped 'split bullets that keep large enemies' 'reached the limit' \
    "\"a\": (any_state: [(when: Always, actions: [Summon(class: \"b\", count: 1000)])]),
    \"b\": (params: {$(repeat 23 "\"p@\": (kind: Path, default: $path),")},
    states: {\"a\": (enter: [Fire(bullet: (speed: 0, then: (after: 9000))), Vanish])})"
capped '250,000 shots among 4,000 large bodies' 'reached the limit' \
    "\"a\": (values: {\"hp\": 100000}, states: {\"a\": (frames: [(body: [$(repeat 32 'Circle(at: (900, 900)),')])])})" \
    '(id: "a", at: (9, 100), kind: Generator(class: "a", count: 4000, period: 0))' \
    "emitters: [(period: 1, $ring, bullet: (speed: 0.1))]"

echo '== Patterns, rules, items, the HUD and the arcade run'
refused 'steps 100,000 deep' 'nested too deeply' "patterns: {\"a\": (steps: [$(repeat 100000 'Repeat(steps: [')"
refused 'a pattern of 100,000 steps' 'values' "patterns: {\"a\": (steps: [$(repeat 100000 'Wait(1),')])}"
refused '50,000 elements of the HUD' 'at most 256' "hud: (elements: [$(repeat 50000 '(),')])"
refused '50,000 variables' 'at most 64' "settings: (variables: {$(repeat 50000 '"v@": (),')})"
refused '4 billion credits' 'at most 99' 'settings: (arcade: (credits: 4000000000))'
refused '100,000 misspelt stages in a run' 'Checking stopped' "settings: (arcade: (stages: [$(repeat 100000 '"@",')]))"
# ruled NAME TEXT FIELDS: a second of a pack with these fields, and an enemy that runs the pattern "a", play and print TEXT.
ruled() {
    printf 'Pack(project: (settings: (rules: (rise_speed: 10, spawn_y: 200)), %s, ships: {"a": ()},
        classes: {"a": (states: {"a": (patterns: [(pattern: "a")])})},
        stages: {"a": (events: [(id: "a", at: (9, 100), kind: Generator(class: "a"))])}))' "$3" >pack
    expect "$1" 0 "$2" simulate pack --pilot idle --invincible --ticks 60
}
ruled 'a pattern that loops in no time' 'reached the limit' \
    'patterns: {"a": (steps: [Repeat(times: 1000000, steps: [Repeat(times: 1000000, steps: [Fire()])])])}'
ruled 'a rule of 50,000 reactions to each tick' 'after 60 ticks' \
    "patterns: {\"a\": ()}, rules: {\"a\": (reactions: [$(repeat 50000 '(on: Every(1), actions: [Score(@)]),')])}"
ruled 'one that starts itself twice' 'reached the limit' \
    'patterns: {"a": (steps: [Wait(1), Together([Call(pattern: "a"), Call(pattern: "a")])])}'
ruled 'curved lasers by the thousand' 'reached the limit' \
    "patterns: {\"a\": (steps: [Repeat(steps: [Fire($ring, bullet: (speed: 0.1, trail: 600)), Wait(1)])])}"
ruled 'an item that drops two more' 'after 60 ticks' 'patterns: {"a": ()}, items: {"a": (flies_after: 1, fly_speed: 100)},
    rules: {"a": (reactions: [(on: Every(1), actions: [Drop("a")]), (on: Collect(item: "a"), actions: [Drop("a"), Drop("a")])])}'
ruled 'rules that cancel all, 2,000 times a tick' 'reached the limit' \
    "patterns: {\"a\": (steps: [Repeat(steps: [Fire(shape: Ring(count: 10000)), Wait(1)])])}, items: {\"a\": ()},
    rules: {$(repeat 2000 '"@": (reactions: [(on: Every(1), actions: [Cancel(into: "a")])]),')}"

echo "== Testers' runs, sweeps and clips"
rm -rf game && "$curtain" new game >/dev/null
# runs: starts an empty folder of runs.
runs() { rm -rf runs && mkdir runs; }
runs && truncate -s 5G runs/a.ron && mkfifo runs/b.ron && ln -s . runs/loop
expect 'a run of 5 GB, a pipe and a loop of links' 0 'larger than the limit' report game runs
runs && (cd runs && touch {1..21000}.ron)
expect '21,000 runs' 1 'at most 20000 files' report game runs
runs && echo "Replay(inputs: [()], then: [$(repeat 20000 '(inputs: [(ticks: 432000)]),')])" >runs/a.ron
expect 'a run of 20,000 long stages' 0 'last at most' report game runs
echo "Replay(inputs: [()], then: [$(repeat 20000 '(setup: (stage: "@"), journal: ()),')])" >runs/a.ron
expect 'a run of 20,000 stages that are gone' 0 'Old: 1 run' report game runs
echo "Replay(journal: (incidents: [$(repeat 50000 '(kind: Death(class: "@"), tick: 4000000000),')]))" >runs/a.ron
expect '50,000 deaths, each by another class' 0 '50000 deaths' report game runs
expect 'a clip of two hours' 1 'at most 3600 ticks' render game --ticks 0..432000 -o a.gif
echo 'Pack(project: (settings: (playfield: (4096, 4096)), ships: {"a": ()},
    stages: {"a": (rows: 9000, events: [(id: "a", at: (9, 0), kind: Generator())])}))' >pack
expect 'a clip of 30 billion pixels' 1 'a billion pixels' render pack --ticks 0..3600 -o a.gif
expect 'a sweep to a wave of 4 billion' 1 'out of range' sweep pack --event a --param count --values 4000000000

echo '== LDtk'
# ldtk NAME STATUS TEXT LEVELS: importing a project with these levels exits with STATUS and prints TEXT.
ldtk() {
    rm -rf game
    printf '{"defs": {"layers": [{"uid": 1}], "entities": [], "tilesets": []}, "levels": [%s]}' "$4" >a.ldtk
    expect "$1" "$2" "$3" import a.ldtk -o game
}
# level SIDE FIELDS: a square level of that many pixels, with these fields.
level() { printf '{"identifier": "a", "iid": "a", "pxWid": %s, "pxHei": %s, %s}' "$1" "$1" "$2"; }
# layer FIELDS: the field of a level that holds one layer with these.
layer() { printf '"layerInstances": [{"__identifier": "a", "__cWid": 1000, "__gridSize": 8, "layerDefUid": 1, %s}]' "$1"; }
ldtk 'a level of 4 billion squared' 1 'The map is' "$(level 4000000000 "$(layer '"intGridCsv": [1]')")"
ldtk '50,000 levels' 1 'imports 1 to' "$(repeat 50000 "$(level 8 '"layerInstances": []'),") $(level 8 '"a": 0')"
level 8000 "$(layer "\"intGridCsv\": [$(repeat 999999 '1,') 1]")" >a.ldtkl
ldtk '1,000 uses of a level of a million tiles' 1 'tiles in all' \
    "$(repeat 999 "$(level 8 '"externalRelPath": "a.ldtkl"'),") $(level 8 '"a": 0')"

echo '== Tiled'
# tiled NAME STATUS TEXT LAYERS: importing an infinite JSON map with these layers exits with STATUS and prints TEXT.
tiled() {
    rm -rf game
    printf '{"infinite": true, "width": 9, "height": 9, "tilewidth": 8, "tileheight": 8, "layers": [%s],
        "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "missing.png"}]}' "$4" >a.tmj
    expect "$1" "$2" "$3" import a.tmj -o game
}
# objects COUNT FIELDS: a layer of that many objects.
objects() { printf '{"type": "objectgroup", "objects": [%s {}]}' "$(repeat "$1" "{\"id\": @, $2},")"; }
tiled 'groups 50,000 deep' 1 'nested' "$(repeat 50000 '{"type": "group", "layers": [')$(repeat 50000 ']}')"
tiled 'a chunk of 4 billion squared' 1 'cells' '{"chunks": [{"width": 4000000000, "height": 4000000000, "data": []}]}'
tiled '50,000 kinds of enemy' 1 'kinds of enemy' "$(objects 50000 '"type": "enemy@"')"
tiled '50,000 tiles on one spot' 0 'the rest are left out' "$(objects 50000 '"gid": 1, "x": 8, "y": 8')"

echo '== BulletML'
# bulletml NAME STATUS TEXT TOP [OTHERS] [PROLOGUE]: importing a file with this top action exits with STATUS and prints TEXT.
bulletml() {
    rm -rf game
    printf '%s<bulletml><action label="top">%s</action>%s</bulletml>' "${6:-}" "$4" "${5:-}" >a.xml
    expect "$1" "$2" "$3" import a.xml -o game
}
rm -rf game && truncate -s 5G a.xml
expect 'a file of 5 GB' 1 'larger than the limit' import a.xml -o game
bulletml 'actions 100,000 deep' 1 'nested more than' "$(repeat 100000 '<action>')"
bulletml '300,000 commands' 1 'at most 50000' "$(repeat 300000 '<vanish/>')"
bulletml 'a formula 900 deep' 1 'nests at most' "<wait>$(repeat 900 '(')</wait>"
bulletml 'a formula of 2 MB' 1 'at most 1000' "<wait>1$(repeat 1000000 '+1')</wait>"
bulletml 'entities that double 40 times' 1 'damaged' '<wait>&e40;</wait>' '' \
    "<!DOCTYPE bulletml [<!ENTITY e0 \"1\">$(repeat 40 '<!ENTITY e@ "&e^;&e^;">')]>"
bulletml 'a chain of 20,000 references' 1 'at most' '<actionRef label="20000"/>' \
    "<action label=\"0\"/>$(repeat 20000 '<action label="@"><actionRef label="^"/></action>')"
bulletml '19,000 uses of a fire of 25,000 elements' 1 'too much' "$(repeat 19000 '<fireRef label="a"/>')" \
    "<fire label=\"a\">$(repeat 25000 '<wait/>')<bullet/></fire>"
bulletml '9,000 uses of a number in 3 MB of spaces' 1 'too much' "$(repeat 9000 '<actionRef label="a"/>')" \
    "<action label=\"a\"><wait>1$(repeat 300000 '          ')+1</wait></action>"
bulletml 'a parameter that doubles 200 times' 0 'Imported' '<actionRef label="200"><param>$rand</param></actionRef>' \
    "<action label=\"0\"/>$(repeat 200 '<action label="@"><actionRef label="^"><param>$1*$1</param></actionRef></action>')"
bulletml 'references that double 60 times' 0 'Imported' '<actionRef label="60"/>' \
    "<action label=\"0\"><fire><bullet/></fire></action>
    $(repeat 60 '<action label="@"><actionRef label="^"/><actionRef label="^"/></action>')"
expect 'and playing them' 0 'reached the limit' pattern game a --ticks 10

((failures == 0)) || { echo "$failures failed." >&2 && exit 1; }
