#!/usr/bin/env bash
# Runs one fuzzer, with seeds made from the repository's files. Needs `cargo install --locked cargo-fuzz`.
# Usage: fuzz/run.sh formula|row|shorthand|bulletml|map|save|pack|replay [SECONDS]
# An input that fails is kept in fuzz/artifacts.
set -euo pipefail
cd "$(dirname "$0")/.."
target=$1 seconds=${2:-600}
corpus=fuzz/corpus/$target
mkdir -p "$corpus"

# Makes a seed of each of up to 300 matches of a pattern in the repository.
seed_matches() {
    git grep -ohP "$1" -- '*.ron' '*.rs' '*.md' | sort -u | sed -n 1,300p | split -l 1 - "$corpus/seed-"
}

case $target in
formula) seed_matches '(?<=": "|[a-z]: ")[a-z_0-9 (),.-]+ [-+*/] [^"]+' ;;
row) seed_matches '(?<=[0-9]: ")[^"]+' ;;
shorthand) seed_matches '<\w+:[^>]+>' ;;
bulletml) cp tests/fixtures/bulletml/*/*.xml "$corpus" ;;
map)
    for file in $(git ls-files 'tests/fixtures/*.tm[xj]' 'tests/fixtures/*.ldtk'); do cp "$file" "$corpus/${file//\//-}"; done
    ;;
replay)
    # Each lab run's start, as a run of the fuzzer's game with a death and a note.
    for file in projects/lab/replays/*.ron; do
        cat >"$corpus/${file//\//-}" <<RUN
Replay(setup: (stage: "a", seed: 1, variables: {"a": 1}), journal: (incidents: [
(kind: Death(generator: "b", card: "b"), tick: 90, at: (9, 9), when: (since: (event: "b", card: "b"), after: 5, out_of: 60, row: 28)),
(kind: Note("a"), tick: 9, when: (row: 29))]), inputs: [$(grep -m 40 -P '^\s+\(ticks: ' "$file")],
then: [(setup: (card: (event: "b", card: "b")), inputs: [(ticks: 9, switch: Continue)])])
RUN
    done
    ;;
save)
    # Each file without most of its map, and with a marked comment on every third line.
    for file in $(git ls-files 'projects/*.ron' 'shared/builtin/*.ron' | grep -v replays/); do
        grep -vP '^\s+\d\d+: "' "$file" | sed '1~3s|$| // §|' >"$corpus/${file//\//-}"
    done
    ;;
pack)
    # A pack for each class, which one generator spawns at once, with each ship in turn.
    mapfile -t ships < <(git ls-files '*/ships/*.ron')
    index=0
    for file in $(git ls-files '*/classes/*.ron'); do
        cat >"$corpus/${file//\//-}" <<PACK
Pack(version: 1, project: (settings: (playfield: (576, 720), rules: (rise_speed: 9, warning_time: 1)),
classes: {"a": $(cat "$file")}, ships: {"a": $(cat "${ships[index++ % ${#ships[@]}]}")},
stages: {"a": (rows: 30, layers: [(tiles: {0: "0.0*9"})],
events: [(id: "a", at: (9, 30), kind: Generator(class: "a", count: 2, overrides: {"hp": 5}))])}))
PACK
    done
    # And one for each pattern, with each rule, item and HUD in turn, in an arcade run of two stages.
    mapfile -t rules < <(git ls-files '*/rules/*.ron')
    mapfile -t items < <(git ls-files '*/items/*.ron')
    mapfile -t huds < <(git ls-files '*/hud.ron')
    stage='(rows: 30, events: [(id: "a", at: (9, 30), kind: Generator(class: "a", drops: [(item: "a")]))])'
    for file in $(git ls-files '*/patterns/*.ron'); do
        index=$((index + 1))
        cat >"$corpus/${file//\//-}" <<PACK
Pack(project: (settings: (rules: (rise_speed: 9, spawn_y: 400), modes: (arcade: true), arcade: (stages: ["b", "a"], credits: 2),
variables: {"chain": (), "chain_gauge": (max: 120), "medals": (), "tide": ()}), patterns: {"a": $(cat "$file")},
rules: {"a": $(cat "${rules[index % ${#rules[@]}]}")}, items: {"a": $(cat "${items[index % ${#items[@]}]}")},
hud: $(cat "${huds[index % ${#huds[@]}]}"), ships: {"a": (behaviour: (emitters: [(period: 5, bullet: (speed: 30))]))},
classes: {"a": (values: {"hp": 3}, states: {"a": (patterns: [(pattern: "a")])})}, stages: {"a": $stage, "b": $stage}))
PACK
    done
    ;;
esac

# The model's names, a replay's, BulletML's, the maps', and numbers at the edges, for the fuzzer to insert.
{
    grep -rohP '^    (pub \K\w+:|\K[A-Z]\w+)' shared/src/model runtime/sim/src/{input.rs,journal,replay.rs} | sort -u
    grep -rohP '(?<=")[a-z_]\w+(?=")' editor/src/import/{tiled,ldtk} | sort -u
    grep -ohP '</?\w+>|\$\w+' tests/fixtures/bulletml/*/*.xml | sort -u
    printf '%s\n' NaN inf 1e39 4000000000 -1 0.00001 'Some(' None '/* § */' '// §\x0a' 'r#\"' '\"#'
} | sed 's/.*/"&"/; s/§/\\xc2\\xa7/' >"$corpus.dict"

# Without a sanitizer, it builds with the stable toolchain.
cargo fuzz run -s none "$target" -- \
    -max_total_time="$seconds" -max_len=8192 -timeout=20 -dict="$corpus.dict" -print_final_stats=1
