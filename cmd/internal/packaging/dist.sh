#!/bin/sh
# dist.sh VERSION OS ARCH COMPRESSION packs the program, bin/share and bin/manifests into bin/dist.
set -eu
umask 022
version=$1 os=$2 arch=$3 compression=$4
name=coldstart-$version-$os-$arch
install=$(dirname "$0")/install.sh

if [ "$os" = windows ]; then
  echo "there are no packages for Windows; make build gives bin/coldstart.exe" >&2
  exit 1
fi
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p bin/dist

# pack FOLDER FILE
pack() {
  tar -C "$stage" --owner=0 --group=0 --numeric-owner -cf "$stage/packed.tar" "$1"
  gzip -n "-$compression" <"$stage/packed.tar" >"bin/dist/$2"
}

"$install" "$stage/$name"
pack "$name" "$name.tar.gz"

# npm unpacks no links, and makes these two itself.
"$install" "$stage/package"
rm "$stage/package/bin/git-coldstart" "$stage/package/bin/coldstart-mcp"
install -m 644 bin/manifests/package.json "$stage/package"
pack package "$name.npm.tgz"

if [ "$os" != linux ]; then
  exit
elif ! command -v dpkg-deb >/dev/null; then
  echo "no Debian package: dpkg-deb is not on PATH" >&2
  exit
fi
usr=$stage/debian/usr
"$install" "$usr"
# Debian's zsh looks here for what packages install.
mv "$usr/share/zsh/site-functions" "$usr/share/zsh/vendor-completions"
gzip -n9 "$usr"/share/man/man1/*
mkdir "$stage/debian/DEBIAN"
{ cat bin/manifests/control && echo "Installed-Size: $(du -sk "$usr" | cut -f1)"; } >"$stage/debian/DEBIAN/control"
dpkg-deb --root-owner-group -Zgzip "-z$compression" --build "$stage/debian" bin/dist
