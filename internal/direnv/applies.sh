# shellcheck shell=bash
# Runs ahead of every command, in bash or zsh.

# Succeeds if there may be something to load or to unload. It uses builtins
# alone, so that a folder with no .envrc costs no process. In doubt it succeeds,
# and the program decides.
function __hookbelt_applies {
	[ -z "${DIRENV_DIFF-}" ] || return 0
	[[ ${PWD-} == /* && $PWD -ef . ]] || return 0
	local __hookbelt_dir="${PWD%/}"
	while :; do
		if [ -f "$__hookbelt_dir/.envrc" ]; then
			return 0
		elif [ -f "$__hookbelt_dir/.env" ] && __hookbelt_loads_dotenv; then
			return 0
		fi
		[ -n "$__hookbelt_dir" ] || return 1
		__hookbelt_dir=${__hookbelt_dir%/*}
	done
}

# Succeeds if direnv may be set to take a .env for an .envrc.
function __hookbelt_loads_dotenv {
	local __hookbelt_config="${DIRENV_CONFIG:-${XDG_CONFIG_HOME:-${HOME-}/.config}/direnv}"
	local __hookbelt_file __hookbelt_line
	for __hookbelt_file in "$__hookbelt_config/direnv.toml" "$__hookbelt_config/config.toml"; do
		[ -f "$__hookbelt_file" ] || continue
		while read -r __hookbelt_line || [ -n "$__hookbelt_line" ]; do
			[[ $__hookbelt_line != *load_dotenv*true* ]] || return 0
		done <"$__hookbelt_file"
	done
	return 1
}
