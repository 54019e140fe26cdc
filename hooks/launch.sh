# shellcheck shell=sh
# Starts a binary of a plugin that was installed from source, and builds the
# binaries into libexec/ first when they are missing or out of date. Releases
# do not use this file.
#
# It is sourced, so that a hook costs one shell and not two:
#
#   set -- PLUGIN_ROOT BINARY [ARGUMENT...]; . "$1/hooks/launch.sh"

root=$1 binary=$2
shift 2
out=$root/libexec

# newer STAMP FILE... sets $changed to the first file that is newer than STAMP.
newer() {
	stamp=$1
	shift
	for changed; do
		# shellcheck disable=SC3013 # every sh has -nt, and POSIX since 2024
		[ "$changed" -nt "$stamp" ] && return
	done
}

updated_since() {
	newer "$1" "$root/.claude-plugin/plugin.json" "$root/.git/logs/HEAD"
}

# edited_since STAMP sets $changed to a source, at any depth, that is newer.
edited_since() {
	changed=$(find "$root/go.mod" "$root/cmd" "$root/internal" -type f -newer "$1" | sed 1q)
	[ -n "$changed" ]
}

built() {
	[ -x "$out/$binary" ] && [ -e "$out/.built" ] && ! updated_since "$out/.built"
}

# Every call notices a new version or a git pull. Looking at each source file
# costs more than the hook, so it is left to the two that run seldom.
case $binary in
direnv-reloader | hookbelt) [ -e "$out/.built" ] && edited_since "$out/.built" && rm -f "$out/.built" ;;
esac

built && exec "$out/$binary" "$@"

# The lock only saves work. Each build has a folder of its own and renames what
# it made, so taking over the lock of a dead or stuck owner is always safe.
lock() {
	waited=0
	until (set -C && echo $$ >"$out/.lock") 2>/dev/null; do
		owner=$(cat "$out/.lock" 2>/dev/null)
		if [ $waited -ge 200 ] || { [ -n "$owner" ] && ! kill -0 "$owner" 2>/dev/null; }; then
			echo $$ >"$out/.lock"
			return
		fi
		waited=$((waited + 1))
		sleep 1
	done
}

compile() (
	cd "$root" || exit
	root=. work=libexec/.work-$$
	trap 'rm -rf "$work"' EXIT
	mkdir -p "$work" && : >"$work/.built" || exit
	# A source dated in the future would otherwise start a build on every call.
	while updated_since "$work/.built" || edited_since "$work/.built"; do
		touch -r "$changed" "$work/.built" || exit
	done
	version=$(sed -n 's/^ *"version": *"\(.*\)".*/\1/p' .claude-plugin/plugin.json)
	GOOS='' GOARCH='' CGO_ENABLED=0 GOFLAGS=-mod=readonly GOWORK=off \
		go build -trimpath -buildvcs=false -o "$work" \
		-ldflags="-s -w -X hookbelt/internal/cli.Version=$version" ./cmd/... &&
		mv -f "$work"/* "$work/.built" libexec/
)

on() {
	case $payload in
	*"\"hook_event_name\":\"$1"* | *"\"hook_event_name\": \"$1"*) ;;
	*) return 1 ;;
	esac
}

# Several hooks run when a session starts, and one of them speaks for all.
greeting() {
	[ "$binary" = direnv-reloader ] && on SessionStart
}

# Builds, or sets $cause. A build that failed is tried again when a session
# starts or the command line runs, and not on every tool call.
build() {
	cause="Go is not on the PATH. Install Go 1.26 or later"
	command -v go >/dev/null || return
	cause="the plugin's folder is read-only. Make it writable"
	mkdir -p "$out" 2>/dev/null && [ -w "$out" ] || return
	cause="the build failed. Run hookbelt version to see why, and mend that"
	lock
	if ! built && { [ ! -e "$out/build.log" ] || [ "$binary" = hookbelt ] || greeting; }; then
		compile </dev/null >"$out/.log-$$" 2>&1 && rm -f "$out/.log-$$" "$out/build.log"
		mv -f "$out/.log-$$" "$out/build.log" 2>/dev/null
	fi
	rm -f "$out/.lock"
	built
}

problem() {
	printf '%s' "hookbelt was installed from source and is not built, so its guards and other hooks are not running: " \
		"$cause, then restart Claude Code. Or run claude plugin marketplace remove hookbelt, and install a release, which needs no Go."
}

if [ "$binary" = hookbelt ]; then
	build && exec "$out/$binary" "$@"
	[ ! -e "$out/build.log" ] || cat "$out/build.log" >&2
	printf '%s\n' "$(problem)" >&2
	exit 1
fi

unset payload # an exported one would be too big for the environment
payload=$(cat)
if on SessionEnd; then # Claude Code does not wait for a build here
	[ ! -x "$out/$binary" ] || printf '%s' "$payload" | "$out/$binary"
elif build; then
	printf '%s' "$payload" | "$out/$binary"
	exit
elif greeting; then
	printf '{"systemMessage":"%s"}\n' "$(problem)"
elif [ "$binary" = bash-guard ] &&
	[ "${CLAUDE_PLUGIN_OPTION_BASH_GUARD-}${CLAUDE_PLUGIN_OPTION_FILE_GUARD-}" != falsefalse ]; then
	printf '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask","permissionDecisionReason":"%s"}}\n' "$(problem)"
fi
exit 0
