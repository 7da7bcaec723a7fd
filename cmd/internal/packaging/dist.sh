#!/bin/sh
# dist.sh VERSION OS ARCH COMPRESSION packs the program, bin/share and bin/manifests into bin/dist.
set -eu
umask 022
version=$1 os=$2 arch=$3 compression=$4
name=coldstart-$version-$os-$arch
install=$(dirname "$0")/install.sh

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p bin/dist

if [ "$os" = windows ]; then
  # Windows lets few users make links, so each name is a copy.
  mkdir -p "$stage/$name/bin"
  for command in coldstart git-coldstart coldstart-mcp; do
    install -m 755 bin/coldstart.exe "$stage/$name/bin/$command.exe"
  done
  cp -R bin/share "$stage/$name"
  rm -r "$stage/$name/share/man"
  (cd "$stage" && zip -qrX "-$compression" packed.zip "$name")
  mv "$stage/packed.zip" "bin/dist/$name.zip"
  exit
fi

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
