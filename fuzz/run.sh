#!/usr/bin/env bash
# Runs one fuzzer, with seeds made from the repository's files. Needs `cargo install cargo-fuzz`.
# Usage: fuzz/run.sh formula|row|shorthand|bulletml|save|pack [SECONDS]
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
    ;;
esac

# The model's names, BulletML's, and numbers at the edges, for the fuzzer to insert.
{
    grep -rohP '^    (pub \K\w+:|\K[A-Z]\w+)' shared/src/model | sort -u
    grep -ohP '</?\w+>|\$\w+' tests/fixtures/bulletml/*/*.xml | sort -u
    printf '%s\n' NaN inf 1e39 4000000000 -1 0.00001 'Some(' None '/* § */' '// §\x0a' 'r#\"' '\"#'
} | sed 's/.*/"&"/; s/§/\\xc2\\xa7/' >"$corpus.dict"

# Without a sanitizer, it builds with the stable toolchain.
cargo fuzz run -s none "$target" -- \
    -max_total_time="$seconds" -max_len=8192 -timeout=20 -dict="$corpus.dict" -print_final_stats=1
