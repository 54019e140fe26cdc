# shellcheck shell=bash
# Follows functions.sh in bash, which has no hook for a change of folder.

function __hookbelt_copy {
	local text
	text=$(typeset -f "$1")
	eval "function $2 ${text#"$1"}"
}

# Bash cannot list the exported names without a subshell, so this goes through
# all names, by their first letter, and asks for the attributes of each. That is
# slow, so only a command that is seen to change folder pays for it. For any other
# every variable counts as its own, which at worst evaluates an .envrc once more.
function __hookbelt_keep_exports {
	case ${BASH_EXECUTION_STRING-} in
	*'cd '* | *pushd* | *popd*) ;;
	*)
		__hookbelt_origin=0
		return 0
		;;
	esac
	local __hookbelt_name __hookbelt_names IFS=$' \n'
	if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then # has no ${name@a}
		for __hookbelt_name in $(compgen -e); do
			__hookbelt_exports+=("$__hookbelt_name=${!__hookbelt_name-}")
		done
		return 0
	fi
	local - # the options come back on return
	set +u -B
	# shellcheck disable=SC2016
	eval '__hookbelt_names=(' '${!'{{A..Z},{a..z},_}'@}' ')'
	for __hookbelt_name in "${__hookbelt_names[@]}"; do
		if [[ ${!__hookbelt_name@a} == *x* ]]; then
			__hookbelt_exports+=("$__hookbelt_name=${!__hookbelt_name}")
		fi
	done
}

function __hookbelt_wrap_all {
	__hookbelt_wrap cd '\builtin'
	__hookbelt_wrap pushd '\builtin'
	__hookbelt_wrap popd '\builtin'
	__hookbelt_wrap direnv '\command'

	# An alias such as cd=z leads to a function that calls the builtin itself.
	if alias cd >/dev/null 2>&1 && typeset -f -- "${BASH_ALIASES[cd]-}" >/dev/null 2>&1; then
		__hookbelt_wrap "${BASH_ALIASES[cd]}" ''
	fi

	# "builtin cd" gets past any function. A trap sees it, but slows every step of a
	# loop, so only a command that is spelled that way gets one.
	case ${BASH_EXECUTION_STRING-} in
	*'builtin cd'* | *'command cd'* | *'builtin pushd'* | *'builtin popd'*)
		function __hookbelt_follow {
			[ "$PWD" != "$__hookbelt_folder" ] || return 0
			__hookbelt_folder=$PWD
			__hookbelt_sync 0 2>&9
		}
		__hookbelt_folder=$PWD
		set -o functrace
		# The argument keeps the command's own $_.
		trap '{ __hookbelt_follow "$_"; } 9>&2 2>/dev/null' DEBUG
		;;
	esac
}
