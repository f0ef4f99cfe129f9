#!/usr/bin/env bash
# Builds and runs the project in this folder, outside the checkout, as a user of Weft would.
# usage: ./dev exec tests/package/check.sh archive                    (after ./dev build)
#        WEFT_PRESET=lint ./dev exec tests/package/check.sh fetch     (that preset brings Clang)
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp -r "$root/tests/package" outside
unset CMAKE_CXX_COMPILER_LAUNCHER

fail() {
    echo "check.sh: $*" >&2
    exit 1
}

quietly() { "$@" >log 2>&1 || { cat log >&2 && fail "$* failed"; }; }

# usage: build_and_run FOLDER CMAKE_ARGS...
build_and_run() {
    quietly cmake -S outside -G Ninja -B "$@"
    quietly cmake --build "$1" --parallel "$WEFT_JOBS"
    [[ $("$1/squares") == '0;1;4;9;16;' ]] || fail "$1/squares is wrong"
}

check_command() {
    local weft=$1/bin/weft
    ! ldd "$weft" | grep -Fe "$root" -e "$(realpath "$CMAKE_PREFIX_PATH")" -e 'not found' ||
        fail "the command needs libraries that did not come with it"
    [[ $("$weft" --version) == *[0-9].[0-9]* && $("$weft" --help) == *'weft render'* ]]
    quietly "$weft" render --size 64x36 --frames 1 -o scene.png
    [[ -s scene.png && -s $1/share/doc/weft/DejaVuSans-LICENSE.txt ]]
}

# GCC, static libraries, every part.
check_archive() {
    local prefix="$scratch/moved here"
    quietly cpack --config "$root/build/release/CPackConfig.cmake" -B archive
    mkdir "$prefix"
    tar -xzf archive/weft-*.tar.gz --strip-components=1 -C "$prefix"
    ! grep -rF "$root" "$prefix"/lib*/cmake || fail "the package names the checkout"

    check_command "$prefix"
    build_and_run found -DCMAKE_PREFIX_PATH="$prefix" -DPARTS='capture;imgui;inspector;reload;text;wireframe'
    quietly found/parts "$CMAKE_PREFIX_PATH/fonts/DejaVuSans.ttf"
    [[ $(<log) == started ]] || fail "the parts did not start: $(<log)"

    ! cmake -S outside -B found -DPARTS=sound >log 2>&1 || fail "a part that does not exist was found"
    grep -q 'has no weft::sound' log
}

# A repository of the working tree, so that changes are checked before they are committed.
make_repository() {
    git init --quiet --initial-branch=main repository
    git -C "$root" ls-files -z --cached --others --exclude-standard |
        tar -C "$root" --null --files-from=- --ignore-failed-read -cf - | tar -C repository -xf -
    git -C repository add --all
    git -C repository -c user.name=weft -c user.email= commit --quiet --no-gpg-sign --message=Weft
}

# All that the core may ask for, and the tools that build it.
make_bare_prefix() {
    mkdir -p bare/{bin,include,lib}
    ln -s "$CMAKE_PREFIX_PATH"/include/{vulkan,vk_video,vma} bare/include
    ln -s "$CMAKE_PREFIX_PATH"/lib/libvulkan.so* bare/lib
    for tool in ar git glslc ninja ranlib; do ln -s "$(command -v $tool)" bare/bin; done
}

# Clang, shared libraries, the core alone, no exceptions and no RTTI.
check_fetch() {
    make_repository
    make_bare_prefix
    export CMAKE_PREFIX_PATH=$scratch/bare CXXFLAGS+=' -fno-exceptions -fno-rtti'
    local bare=(-DCMAKE_FIND_USE_{CMAKE_SYSTEM,SYSTEM_ENVIRONMENT}_PATH=OFF)

    # With no symbol left undefined, no library can call one that is above it.
    build_and_run fetched "${bare[@]}" -DWEFT_URL="file://$scratch/repository" -DWEFT_INSTALL=ON \
        -DBUILD_SHARED_LIBS=ON -DCMAKE_SHARED_LINKER_FLAGS="$LDFLAGS -Wl,--no-undefined" \
        -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    for folder in fetched/_deps/weft-build/{app,bench,examples,tests}; do
        [[ ! -e $folder ]] || fail "$folder was built"
    done

    quietly cmake --install fetched --prefix shared
    rm -rf fetched repository
    build_and_run found "${bare[@]}" -DCMAKE_PREFIX_PATH="$scratch/shared"
}

"check_$1"
echo "$1: the outside project builds and runs"
