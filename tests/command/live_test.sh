#!/usr/bin/env bash
# Runs `weft check` and `weft bench` as a user would. usage: live_test.sh WEFT FRAMES_FOLDER
# shellcheck source=tests/command/expect.sh
source "$(dirname "$0")/expect.sh"
frame=$2/version-1.json

expect 0 ', 0 different' check "$frame" --validate
expect 0 '12 checked' check --random 12 --seed 1 --validate
# The figures of the second line show that the frames did put each mechanism to the test.
[[ $(tail -n 1 out) != *' 0 '* ]]

status=0
"$weft" check --random 2 --without loads >out 2>err || status=$?
[[ $status == 1 && $(<out) == *'read other data'* && $(<err) == *'results differ'* ]]

echo '{"resources":[],"passes":[]}' >empty.json
expect 0 ', 0 different' check empty.json
expect 2 'FRAME or --random' check
expect 2 'excludes' check "$frame" --random 3
expect 2 'missing.json' check missing.json
expect 1 'no such adapter' check "$frame" --device 'no such adapter'

expect 0 '"heap_allocations":0,"objects_created":0}' bench "$frame" --json --seconds 0
for key in declare plan steady callback switch new by_hand one_change one_callback declare_and_plan; do
    grep -Eq "\"${key}_us\":[0-9.]*[1-9]" out
done
expect 0 'by_hand_us' bench "$frame" --seconds 0 --validate
expect 0 'gpu_unaliased_us' bench "$frame" --seconds 0 --validate --gpu-time
expect 0 '0 passes' bench empty.json --seconds 0
expect 2 'missing.json' bench missing.json
