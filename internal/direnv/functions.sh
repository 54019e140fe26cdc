# shellcheck shell=bash disable=SC2154
# Follows applies.sh. It runs in the user's bash (3.2 or later) or zsh, under
# whatever options, aliases and functions they have. The "function" keyword keeps
# aliases off the names.

# The evals keep a read-only name, such as UID, from ending the whole script.
function __hookbelt_set { eval 'export "$1=$2"' || eval 'export "$1"' || :; }
function __hookbelt_unset { eval 'unset -v "$1"' || :; }

# Runs ahead of the command. The program tells what a command has exported by
# comparing with __hookbelt_origin, a fingerprint of the environment at this
# point. Where the program is not needed yet, the variables are kept in
# __hookbelt_exports, and their fingerprint is taken once it is.
function __hookbelt_begin {
	__hookbelt_origin=
	__hookbelt_loaded=
	__hookbelt_exports=()
	if __hookbelt_applies 2>/dev/null; then
		__hookbelt_sync 0
	else
		__hookbelt_keep_exports 2>/dev/null
	fi
}

# Brings the environment up to date, and returns $1. "set -x" must not trace
# values, so notices leave by descriptor 9 and the rest of stderr is dropped.
function __hookbelt_sync {
	[ -z "${ZSH_VERSION-}" ] || setopt localoptions noxtrace noverbose
	{
		if [ -x "$__hookbelt_program" ] && __hookbelt_applies; then
			if [ -z "$__hookbelt_origin" ] && [ "${#__hookbelt_exports[@]}" -gt 0 ]; then
				__hookbelt_origin=$(printf '%s\0' "${__hookbelt_exports[@]}" | "$__hookbelt_program" fingerprint) || :
			fi
			eval "$("$__hookbelt_program" sync "$__hookbelt_cache" "${__hookbelt_loaded-}" "$__hookbelt_origin" 2>&9 9>&-)"
		fi
	} 9>&2 2>/dev/null
	return "${1:-0}"
}

# Wraps the command $1 so that a sync follows it. It keeps the user's function
# of that name if there is one, and otherwise runs "$2 $1".
function __hookbelt_wrap {
	if typeset -f "__hookbelt_user_$1" >/dev/null; then
		return 0
	elif typeset -f "$1" >/dev/null; then
		__hookbelt_copy "$1" "__hookbelt_user_$1"
	else
		eval "function __hookbelt_user_$1 { $2 $1 \"\$@\"; }"
	fi
	eval "function $1 { if __hookbelt_user_$1 \"\$@\"; then __hookbelt_sync 0; else __hookbelt_sync \$?; fi; }"
}
