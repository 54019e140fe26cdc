# shellcheck shell=bash disable=SC1090,SC2015,SC2154
# Follows applies.sh in bash. Most commands have no .envrc and change no folder, so
# they are spared reading functions.sh and functions.bash.

# Succeeds if the command is seen to change folder, or the user has their own way to.
function __hookbelt_may_move {
	case ${BASH_EXECUTION_STRING-} in
	*'cd '* | *pushd* | *popd* | *'builtin cd'* | *'command cd'*) return 0 ;;
	esac
	typeset -F cd || typeset -F pushd || typeset -F popd || typeset -F direnv || alias cd
}

if { __hookbelt_applies || __hookbelt_may_move; } >/dev/null 2>&1; then
	\. "$__hookbelt_functions"
	__hookbelt_wrap_all
	__hookbelt_begin
else
	# A function or a sourced script may still change folder.
	function cd { \builtin cd "$@" && __hookbelt_sync 0 || __hookbelt_sync $?; }
	function pushd { \builtin pushd "$@" && __hookbelt_sync 0 || __hookbelt_sync $?; }
	function popd { \builtin popd "$@" && __hookbelt_sync 0 || __hookbelt_sync $?; }
	function direnv { \command direnv "$@" && __hookbelt_sync 0 || __hookbelt_sync $?; }
	function __hookbelt_sync {
		__hookbelt_origin=0
		{ \. "$__hookbelt_functions"; } 2>/dev/null || return "$1"
		__hookbelt_sync "$1" # the one that has just been read
	}
fi
