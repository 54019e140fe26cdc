# shellcheck shell=bash disable=SC2016,SC2034,SC2154
# Deals with the commands for which an EXIT trap is not enough. Such a command runs
# in a subshell, where it may do as it likes, and this shell stays behind to mask.

# Sets __hookbelt_instead to the code that does so, or else fails.
function __hookbelt_plan {
	[ -z "${ZSH_VERSION-}" ] || emulate -LR zsh
	local MATCH MBEGIN MEND match mbegin mend # which zsh sets at each =~
	local LC_ALL=C                            # or a long command takes long to search

	# The rest is all that Claude Code has asked of this shell, from the end of trap.sh's line.
	local rest='end of hookbelt masker; fi(.*)' command='& eval (.*)'
	[[ ${BASH_EXECUTION_STRING-${ZSH_EXECUTION_STRING-}} =~ $rest ]] || return 1
	__hookbelt_rest=${BASH_REMATCH[1]-${match[1]}}
	[[ $__hookbelt_rest =~ $command ]] || return 1
	command=${BASH_REMATCH[1]-${match[1]}}

	local start='(^|[[:cntrl:];&|({'\''"]|then |else |do |if |! |builtin |command )[ \\]*'
	local takes_the_trap="$start(trap|exec) "
	# What these load may hold a trap too, and secrets that no hook can see.
	local loads="$start(source |[.] |eval |export [^;&]*([\$][(]|\`))"
	# A subshell would aim this at the wrong process.
	local signals_itself='kill [^;&|]*[$][$]'

	local run='\eval "$__hookbelt_rest"'
	if [ -S /dev/fd/1 ]; then
		__hookbelt_instead='\trap - EXIT; \exec 7>&-; ( '$run' ) | "${__hookbelt_masker[@]}" lines; \exit "${PIPESTATUS[0]-${pipestatus[1]}}"'
	elif [[ $command =~ $signals_itself ]]; then
		__hookbelt_instead='__hookbelt_expect_signal'
	elif [[ $command =~ $loads ]]; then
		__hookbelt_instead='__hookbelt_expect_signal; ( \trap __hookbelt_mask EXIT; '$run' ) && \trap - EXIT && \exit 0; \exit'
	elif [[ $command =~ $takes_the_trap ]]; then
		__hookbelt_instead='__hookbelt_expect_signal; ( '$run' ) && \trap - EXIT && \exit 0; \exit'
	else
		__hookbelt_instead='__hookbelt_expect_signal'
		[[ $command == *kill* ]]
		return
	fi
	# Should Claude Code ever put trap.sh inside a block, the rest is no whole script.
	\eval "if \\false; then \\:; $__hookbelt_rest"$'\n'fi
}

function __hookbelt_mask { "${__hookbelt_masker[@]}" file >&7 || \:; } 2>/dev/null

# "kill 0" and "pkill -f" end this shell too. Bash then runs the EXIT trap with no
# sign of a failure, and zsh does not run it at all.
function __hookbelt_expect_signal {
	if [ -z "${ZSH_VERSION-}" ]; then
		\trap __hookbelt_mask EXIT
	else
		\trap '__hookbelt_mask; \trap - TERM; \kill -TERM $$' TERM
	fi
}

__hookbelt_plan 2>/dev/null
