# Usage: rust.sh PLATFORM CHANNEL [OPTION...]. rustup checks each download against the channel's manifest.
set -eu
platform=$1
shift
for file in rustup-init rustup-init.sha256; do
	curl --fail --silent --show-error --location --connect-timeout 10 --output "/tmp/$file" "$RUSTUP_DIST_SERVER/rustup/dist/$platform/$file"
done
echo "$(cut -c 1-64 /tmp/rustup-init.sha256)  /tmp/rustup-init" | sha256sum -c -
install -m 755 /tmp/rustup-init /tmp/rustup

RUSTUP_HOME=$PWD/rustup /tmp/rustup toolchain install --no-self-update --profile minimal "$@"
mv rustup/toolchains/* toolchain
rm -rf rustup
name=$(toolchain/bin/rustc --version)
name=$(echo "$name" | tr -c 'A-Za-z0-9.\n' -)
mv toolchain "$name"
ln -s "$name" current
