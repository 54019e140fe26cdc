#!/bin/sh
# Prints all that a restore can change below $HOME/work, a line each.
set -eu
cd "$HOME/work"
export LC_ALL=C
find . -name .git -prune -o \
	-type d -printf '%p/ %m\0' -o \
	-type l -printf '%p -> %l\0' -o \
	-newermt 2021-01-01 -printf '%p %m recent\0' -o \
	-printf '%p %m %Ts\0' | sort -z | sed -zn 'l 0' | tr '\0' '\n'
find . -name .git -prune -o -type f -print0 | sort -z | xargs -0 cksum | sed -n 'l 0'
for folder in $(find . -name .git | sort); do
	{
		git --git-dir="$folder" for-each-ref --format='%(refname) %(objectname)'
		git --git-dir="$folder" stash list --format='stash %H %gs'
		git --git-dir="$folder" ls-files --stage
		git --git-dir="$folder" fsck --no-dangling --no-progress 2>&1 || true
	} | sed "s|^|$folder |"
done
