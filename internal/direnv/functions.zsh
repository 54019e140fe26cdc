# Follows functions.sh in zsh, which has a hook for every change of folder.

function __hookbelt_copy { functions[$2]=${functions[$1]}; }

function __hookbelt_keep_exports {
	emulate -L zsh
	local __hookbelt_name
	for __hookbelt_name in ${(k)parameters[(R)*export*]}; do
		__hookbelt_exports+=("$__hookbelt_name=${(P)__hookbelt_name}")
	done
}

chpwd_functions+=(__hookbelt_sync)
__hookbelt_wrap direnv '\command'
__hookbelt_begin
