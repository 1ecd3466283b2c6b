# shellcheck shell=bash
# The other scripts include this one, to find an llvm-cov and llvm-profdata that can read what rustc's own LLVM writes.
sysroot=$(rustc --print sysroot)
host=$(rustc -vV | sed -n 's/^host: //p')
major=$(rustc -vV | sed -n 's/^LLVM version: \([0-9]*\).*/\1/p')
fetched=$HOME/.cache/draftproof/llvm-tools

# llvm runs one of the two tools that find_tools chose. Those of rustup's component use the toolchain's library.
llvm() { LD_LIBRARY_PATH=$library "${prefix}llvm-$1$suffix" "${@:2}"; }

fits() {
	prefix=$1 suffix=$2 library=$3
	llvm cov --version 2>/dev/null | grep -q "LLVM version $major\." && llvm profdata merge --help >/dev/null 2>&1
}

find_tools() {
	fits "$sysroot/lib/rustlib/$host/bin/" "" "$sysroot/lib" || fits "$fetched/" "" "$sysroot/lib" ||
		fits "" "-$major" "${LD_LIBRARY_PATH-}" || fits "" "" "${LD_LIBRARY_PATH-}"
}
