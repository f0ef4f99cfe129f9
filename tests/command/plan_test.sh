#!/usr/bin/env bash
# Runs `weft plan` as a user would. usage: plan_test.sh WEFT FRAMES_FOLDER
# shellcheck source=tests/command/expect.sh
source "$(dirname "$0")/expect.sh"
frame=$2/deferred-async.json

# refuse TEXT PASS_FIELDS: a frame with one such pass is bad input.
refuse() {
    printf '{"resources":[%s,%s],"passes":[{"name":"two\\nlines","keep":true,%s}]}' \
        '{"name":"data","kind":"buffer","size":64}' \
        '{"name":"picture","kind":"image","format":"R8_UNORM","extent":[4,4]}' "$2" >bad.json
    expect 2 "$1" plan bad.json
}

expect 0 'weft 0.' --version
expect 0 'Examples:' --help
expect 0 '--budget SIZE' plan --help
expect 2 'paln' paln
expect 2 'FRAME' plan
expect 2 'fastest' plan "$frame" --goal quick
expect 2 'not a size' plan "$frame" --budget 12parsecs
expect 2 'not a size' plan "$frame" --budget=-1

expect 0 '64 live, 1 culled' plan "$frame" --verify --goal Fastest
expect 0 '317.9 MiB in' plan "$frame" --no-alias
expect 0 'memory' plan "$frame" --budget '0.25 GiB'
expect 1 'cascades' plan "$frame" --budget 1MiB
expect 0 '64 live' plan <(cat "$frame")
expect 0 '"placements"' plan "$frame" --json --html 'a page.html' --dot graph.dot
[[ $(head -c 12 out) == '{"version":1' ]]
grep -q '<canvas' 'a page.html'
grep -q '^digraph' graph.dot
expect 0 'digraph' plan "$frame" --dot -
cmp out graph.dot
expect 2 'only one' plan "$frame" --json --html /dev/stdout
expect 0 '7 live' plan "$2/version-1.json" --verify

expect 2 'missing.json' plan missing.json
expect 2 'cannot write' plan "$frame" --html no/such/folder.html
cp "$frame" mine.json
expect 2 'would overwrite' plan mine.json --dot ./mine.json
cmp "$frame" mine.json
echo '{"version":2}' >newer.json
expect 2 'version' plan newer.json
refuse 'no resource is named "date"' '"kind":"compute","uses":[{"resource":"date","access":"storage_read"}]'
refuse 'data' '"kind":"compute","uses":[{"resource":"data","access":"storage_read"}]'
refuse 'data' '"kind":"compute","uses":[{"resource":"data","access":"storage_write","bytes":[60,8]}]'
refuse 'picture' '"kind":"compute","uses":[{"resource":"picture","access":"storage_write","mips":[4294967295,2]}]'
refuse 'data' '"kind":"raster","uses":[{"resource":"data","access":"color_write"}]'
refuse 'queue' '"kind":"compute","queue":"transfer","uses":[{"resource":"data","access":"storage_write"}]'

status=0
"$weft" plan "$frame" >/dev/full 2>err || status=$?
[[ $status == 1 && -s err ]]

# The stated limits: a large frame is planned, and what lies beyond them is refused.
# chain COUNT: each pass updates one import and writes a buffer of its own.
chain() {
    echo '{"resources":[{"name":"state","kind":"buffer","size":4,"imported":true}'
    seq "$1" | sed 's/.*/,{"name":"&","kind":"buffer","size":4}/'
    echo '],"passes":[{"name":"first","kind":"compute"}'
    seq "$1" | sed 's/.*/,{"name":"&","kind":"compute","uses":[{"resource":"&","access":"storage_write"},@]}/' |
        sed 's/@/{"resource":"state","access":"storage_update"}/'
    echo ']}'
}
expect 0 '200000 live' plan <(chain 200000) --goal declared
{ echo '{"resources":['; seq 1000001 | sed 's/.*/{"name":"&","kind":"buffer","size":4},/'; } >many.json
expect 2 'more resources than the limit' plan many.json
truncate --size=257M huge.json
expect 2 'larger than the limit of 256.0 MiB' plan huge.json
