#!/usr/bin/env bash
# Has an outside checker, and the verifier, accept the plan of every frame under each goal.
# usage: check_shared_frames.sh WEFT FOLDER     (FOLDER holds frames/ and tools/check_plan.py)
set -euo pipefail
weft=$1
folder=$2
plan=$(mktemp)
trap 'rm -f "$plan"' EXIT

for frame in "$folder"/frames/*.json "$(dirname "${BASH_SOURCE[0]}")/../frames/version-1.json"; do
    for goal in balanced fastest smallest declared; do
        printf '%-20s %-9s' "$(basename "$frame" .json)" "$goal"
        "$weft" plan "$frame" --goal "$goal" --verify --json >"$plan"
        python3 "$folder/tools/check_plan.py" "$frame" "$plan"
    done
done
