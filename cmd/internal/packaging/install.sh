#!/bin/sh
# install.sh [--remove] PREFIX copies the program and bin/share to a prefix, or takes them out of it.
set -eu
umask 022

if [ "$1" = --remove ]; then
  for file in bin/coldstart bin/git-coldstart bin/coldstart-mcp $(cd bin && find share -type f); do
    rm -f "$2/$file"
  done
  exit
fi

mkdir -p "$1/bin"
install -m 755 bin/coldstart "$1/bin/coldstart"
ln -sf coldstart "$1/bin/git-coldstart"
ln -sf coldstart "$1/bin/coldstart-mcp"
for file in $(cd bin && find share -type f); do
  mkdir -p "$1/${file%/*}"
  install -m 644 "bin/$file" "$1/$file"
done
