# Sourced by the other tools, with $root set: finds or fetches the dependencies, and
# defines `build`. Everything it says goes to stderr.
#
#   QUADCERT_BUILD   the build folder (default: build/ in the checkout)
#   QUADCERT_PREFIX  where fetched dependencies go (default: ~/.cache/quadcert/deps)
#   QUADCERT_FLINT   fetch exactly this FLINT version, whatever the system has
#   CC, CFLAGS, CPPFLAGS, LDFLAGS  as for configure

build_dir=${QUADCERT_BUILD:-$root/build}
prefix=${QUADCERT_PREFIX:-${XDG_CACHE_HOME:-$HOME/.cache}/quadcert/deps${QUADCERT_FLINT:+-$QUADCERT_FLINT}}

debian_packages="gcc libc6-dev make autoconf automake libtool pkg-config libflint-dev libgmp-dev \
libmpfr-dev liblapacke-dev libyajl-dev check"
# The reference BLAS: OpenBLAS reserves memory for every core, and its results vary with threads.
conda_packages="libflint${QUADCERT_FLINT:+=}${QUADCERT_FLINT:->=3.0.1} gmp mpfr liblapacke=*=*netlib \
libblas=*=*netlib yajl check make autoconf automake libtool pkg-config"

say() { echo "quadcert set-up: $*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

system_suffices() {
    have make && have autoreconf && have automake && { have libtoolize || have glibtoolize; } &&
        have pkg-config && pkg-config --exists check || return 1
    printf '%s\n' '#include <mpfr.h>' '#include <flint/flint.h>' '#include <lapacke.h>' \
        '#include <yajl/yajl_gen.h>' '#if __FLINT_RELEASE < 30001' '#error' '#endif' |
        ${CC:-cc} ${CPPFLAGS:-} -E -x c - >/dev/null 2>&1
}

install_with_apt() {
    have apt-cache || return 1
    version=$(LC_ALL=C apt-cache policy libflint-dev 2>/dev/null | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    [ -n "$version" ] && dpkg --compare-versions "$version" ge 3.0.1 || return 1
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    have "${as_root:-apt-get}" || return 1
    say "installing with apt-get: $debian_packages"
    $as_root apt-get install -y -q $debian_packages >&2 </dev/null && system_suffices
}

prefix_is_ready() { [ "$(cat "$prefix/quadcert-packages" 2>/dev/null)" = "$conda_packages" ]; }

install_with_conda() {
    for tool in micromamba mamba conda; do
        have "$tool" || continue
        compiler=
        have "${CC:-cc}" || compiler=c-compiler
        action=create
        [ ! -d "$prefix/conda-meta" ] || action=install
        say "installing from conda-forge into $prefix, with $tool: $conda_packages $compiler"
        (set -f && "$tool" $action -q -y -p "$prefix" --override-channels -c conda-forge \
            $conda_packages $compiler) >&2 </dev/null || continue
        echo "$conda_packages" >"$prefix/quadcert-packages"
        return 0
    done
    return 1
}

use_prefix() {
    export PATH="$prefix/bin:$PATH"
    export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    CPPFLAGS="${CPPFLAGS:-} -isystem $prefix/include"
    LDFLAGS="${LDFLAGS:-} -L$prefix/lib -Wl,-rpath,$prefix/lib"
}

find_dependencies() {
    if [ -z "${QUADCERT_FLINT:-}" ]; then
        system_suffices && return
        ! prefix_is_ready && install_with_apt && return
    fi
    if prefix_is_ready || install_with_conda; then
        use_prefix
        return
    fi
    say "FLINT 3.0.1 or later, or another dependency, is missing and could not be fetched." \
        "Install micromamba, mamba or conda and run this again; or install a C compiler, make," \
        "autoconf, automake, libtool, pkg-config, GMP, MPFR, FLINT 3, LAPACKE, YAJL and Check."
    exit 2
}

# Runs make with these arguments, after configuring if that is due.
build() {
    settings="${CC:-} | ${CFLAGS:-} | ${CPPFLAGS:-} | ${LDFLAGS:-}${configure_option:+ | $configure_option}"
    if [ ! -f "$root/configure" ] || [ "$(cat "$build_dir/settings" 2>/dev/null)" != "$settings" ]; then
        say "configuring and building in $build_dir"
        mkdir -p "$root/build-aux/m4" "$build_dir"
        [ ! -f "$build_dir/Makefile" ] || make -s -C "$build_dir" clean >/dev/null 2>&1 || true
        # A relative path, because configure refuses a source folder with a blank in its name.
        source=$root
        [ "${build_dir%/*}" != "$root" ] || source=..
        (cd "$root" && { [ -f configure ] || autoreconf --install; } && cd "$build_dir" && "$source/configure" \
            "${configure_option:---disable-static}" ${CFLAGS:+"CFLAGS=$CFLAGS"} CPPFLAGS="${CPPFLAGS:-}" LDFLAGS="${LDFLAGS:-}") \
            >"$build_dir/setup.log" 2>&1 </dev/null || {
            tail -n 20 "$build_dir/setup.log" >&2
            exit 2
        }
        echo "$settings" >"$build_dir/settings"
    fi
    make -s -C "$build_dir" -j "$(getconf _NPROCESSORS_ONLN)" LIBTOOLFLAGS=--silent "$@" </dev/null
}

find_dependencies
