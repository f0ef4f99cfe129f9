# shellcheck shell=bash
# What the tests of the command share. They run in a scratch folder, with the command as their first argument.
set -euo pipefail
weft=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect STATUS TEXT ARGS...: success prints TEXT and no error; failure prints only one line, with TEXT.
expect() {
    local wanted=$1 text=$2 status=0
    shift 2
    "$weft" "$@" >out 2>err || status=$?
    if [[ $status == "$wanted" ]]; then
        [[ $status == 0 && ! -s err && $(<out) == *"$text"* ]] && return
        [[ $status != 0 && ! -s out && $(wc -l <err) == 1 && $(<err) == *"$text"* ]] && return
    fi
    echo "weft $*: expected status $wanted and '$text', got $status:" >&2
    cat out err >&2
    exit 1
}
