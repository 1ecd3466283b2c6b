# Usage: go.sh VERSION. Go checks the download against the checksum database.
set -eu
here=$PWD
root=$(GOTOOLCHAIN=go$1 GOMODCACHE=$here/modules go env GOROOT)
chmod -R u+w modules
mv "$root" "go$1"
rm -rf modules
ln -s "go$1" current
