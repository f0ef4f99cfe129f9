#!/usr/bin/env bash
# Runs `weft render` as a user would. usage: render_test.sh WEFT
# shellcheck source=tests/command/expect.sh
source "$(dirname "$0")/expect.sh"

quick=(--size 80x45 --frames 2 --validate)
expect 0 'without aliasing' render "${quick[@]}" --capture frame.json --html plan.html
[[ $(head -c 4 weft.png | tail -c 3) == PNG && $(<plan.html) == *'shadow cascade'* ]]
expect 0 'passes' plan frame.json --verify
expect 0 'other.png' render "${quick[@]}" -o other.png --no-alias --single-queue --goal declared
cmp weft.png other.png

printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >'un modèle.obj'
expect 0 '100000 instances' render 'un modèle.obj' "${quick[@]}" -o many.png --instances 100000

echo '{"asset":' >broken.gltf
expect 2 'gone.glb: No such file' render gone.glb
expect 2 'broken.gltf: ' render broken.gltf
expect 2 'no such folder' render -o gone/out.png
expect 2 'it is a folder' render -o .
expect 2 'it is the model' render 'un modèle.obj' -o 'un modèle.obj'
expect 2 '/dev/full' render 'un modèle.obj' "${quick[@]}" --html /dev/full
expect 1 'Nonesuch' render --device Nonesuch
for size in 100 0x10 10x10x10 8x-8 99999x1 wide; do expect 2 'not a size' render --size "$size"; done
expect 2 '--frames' render --frames 0
expect 2 '--instances' render --instances 0
cmp weft.png other.png # No failure touched it.

unset DISPLAY WAYLAND_DISPLAY
expect 1 'cannot open a window' view
expect 2 'gone.glb: No such file' view gone.glb
expect 2 'no such folder' view --screenshot gone/out.png
expect 2 '--inspect' view --inspect nothing
