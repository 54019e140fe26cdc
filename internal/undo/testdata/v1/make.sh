#!/bin/bash
# Makes the files of this folder with the released hookbelt 0.1.0. See README.md.
set -eu
release=$1
out=$(cd "$(dirname "$0")" && pwd)
if [ "$HOME" != /home/dev ] || [ -n "$(ls -A "$HOME")" ] || [ "$(id -u)" = 0 ]; then
	echo "run this as an ordinary user, with an empty /home/dev as the home folder" >&2
	exit 1
fi
export CLAUDE_CONFIG_DIR=$HOME/.claude
export GIT_AUTHOR_NAME=dev GIT_AUTHOR_EMAIL=dev@example.com GIT_COMMITTER_NAME=dev GIT_COMMITTER_EMAIL=dev@example.com
store=$CLAUDE_CONFIG_DIR/hookbelt/undo/v1
umask 022

# Each case has a project of its own.
project() {
	mkdir -p "$HOME/work/$1"
	cd "$HOME/work/$1"
	export CLAUDE_PROJECT_DIR=$PWD
}

repository() {
	git init -q --template= -b main
	echo committed >app.txt
	git add app.txt
	git commit -qm Start
}

# propose shows a command to the guard, which takes its copy.
propose() {
	find . -name .git -prune -o -type f -exec touch -d 2020-01-01T00:00Z {} +
	jq -n --arg command "$1" --arg cwd "$PWD" \
		'{hook_event_name: "PreToolUse", session_id: "67040a83", tool_use_id: "toolu_01", cwd: $cwd, tool_name: "Bash", tool_input: {$command}}' |
		"$release/libexec/bash-guard" >/dev/null
}

run() {
	propose "$1"
	bash -c "$1" >/dev/null
}

undo() { "$release/bin/hookbelt" undo "$@"; }

prune() {
	git reflog expire --expire=now --all
	git gc -q --prune=now
}

project deleted
repository
mkdir -p notes/empty notes/private
printf 'one\r\ntwo\0\377' >notes/bytes
echo 'echo hello' >notes/run.sh
echo mine >notes/private/diary
echo mine >notes/twin
: >notes/blank
for name in 'two words' $'tab\there' $'line\nbreak' '"quoted"' -dash $'latin\351' 日本語; do
	echo "$name" >"notes/$name"
done
ln -s run.sh notes/link
ln -s nowhere notes/dangling
chmod 2755 notes/run.sh
chmod 400 notes/private/diary
chmod 700 notes/private
chmod 750 notes/empty
run 'rm -rf notes'

project overwritten
repository
echo 'the draft' >draft.txt
run 'echo new > draft.txt'

project moved-over
echo 'the draft' >draft.txt
echo other >other.txt
run 'mv other.txt draft.txt'

project outside
repository
mkdir web ../elsewhere
echo 'far away' >../elsewhere/thesis.txt
project outside/web
run 'rm ../../elsewhere/thesis.txt'

project staged
repository
echo staged >app.txt
echo added >added.txt
git add .
echo edited >app.txt
run 'git reset --hard'
prune

project stash
repository
echo stashed >app.txt
git stash push -qm 'half done'
run 'git stash drop'
prune

project branch
repository
git switch -qc topic
echo topic >app.txt
git commit -qam Topic
git switch -q main
run 'git branch -D topic'
prune

project whole
mkdir library
(cd library && repository && echo edited >app.txt)
run 'rm -rf library'

project partial
mkdir papers
echo readable >papers/open.txt
echo unreadable >papers/closed.txt
chmod 0 papers/closed.txt
run 'rm -rf papers'

project restored
echo first >plan.txt
run 'echo second > plan.txt'
undo >/dev/null

project declined
repository
echo older >older.txt
echo kept >kept.txt
run 'rm older.txt'
propose 'rm kept.txt'
echo 'and edited' >>kept.txt

project linked
mkdir data
echo rows >data/rows.txt
run 'rm data/rows.txt'
mv data moved
ln -s moved data

project damaged-entry
echo whole >whole.txt
echo cut >cut.txt
run 'rm whole.txt'
run 'rm cut.txt'
truncate -s -30 "$(grep -l cut.txt "$store"/entries/*)"

project damaged-content
echo sound >sound.txt
echo rotten >rotten.txt
run 'rm sound.txt rotten.txt'
echo ROTTEN >"$(grep -lx rotten "$store"/content/*)"

cd "$HOME"
tar --sort=name --format=posix --pax-option=delete=atime,delete=ctime --numeric-owner -czf "$out/home.tar.gz" work .claude/hookbelt/undo

# What the release itself makes of it. Its plain undo knows files by their inodes,
# so that is tried on the originals.
for folder in "$HOME"/work/*; do
	name=${folder##*/}
	project "$name"
	undo --list 2>/dev/null | awk -v name="$name" '$2 ~ /^20/ { print name, $1 }'
done >"$out/list.txt"

cut -d' ' -f1 "$out/list.txt" | uniq | grep -vx restored | while read -r name; do
	project "$name"
	undo >/dev/null 2>&1 || true
done
sh "$out/state.sh" >"$out/after-undo.txt"

cd "$HOME"
rm -rf work .claude
tar -xpzf "$out/home.tar.gz"
while read -r _ id; do
	undo "$id" >/dev/null 2>&1 || true
done < <(tac "$out/list.txt")
sh "$out/state.sh" >"$out/after-each-id.txt"
