# Usage: node.sh DIST PLATFORM VERSION, which is one to three numbers or lts/NAME.
set -eu
dist=$1 platform=$2 wanted=$3
get() { curl --fail --silent --show-error --location --connect-timeout 10 --output "/tmp/${1##*/}" "$dist/$1"; }

case $wanted in
*.*.*) version=v$wanted ;;
*)
	get index.tab
	# Releases are listed newest first.
	version=$(awk -F '\t' -v wanted="$wanted" 'index($1, "v" wanted ".") == 1 || "lts/" tolower($10) == wanted { print $1; exit }' /tmp/index.tab)
	[ -n "$version" ] || { echo "$dist/index.tab lists no release for $wanted" && exit 1; }
	;;
esac

name=node-$version-$platform
get "$version/SHASUMS256.txt"
get "$version/$name.tar.gz"
(cd /tmp && awk -v file="$name.tar.gz" '$2 == file' SHASUMS256.txt | sha256sum -c -)
tar -xzf "/tmp/$name.tar.gz"
ln -s "$name" current
current/bin/node --version
