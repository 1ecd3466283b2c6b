# Usage: python.sh VERSION. uv checks the download against the checksums that it was released with.
set -eu
if ! command -v uv >/dev/null; then
	python3 -m venv /tmp/uv
	/tmp/uv/bin/pip install --quiet --disable-pip-version-check --only-binary :all: uv
	PATH=$PATH:/tmp/uv/bin
fi
uv python install --no-config --no-bin --install-dir "$PWD" "cpython@$1"
for folder in cpython-*; do
	[ -L "$folder" ] || ln -s "$folder" current
done
current/bin/python3 --version
