package services

import "hookbelt/internal/guard/command"

const deleteBackups = "delete backups %"

// storage is object stores, backup programs and volume managers.
var storage = []tool{
	{
		names:  "rclone",
		dryRun: "-n",
		flags: command.Flags{Valued: "--config --exclude --include --filter -f --exclude-from --include-from --filter-from --files-from " +
			"--transfers --checkers --bwlimit --min-age --max-age --min-size --max-size --log-file --log-level --backup-dir --stats --retries --dedupe-mode"},
		actions: []action{
			{words: "delete|purge|deletefile", run: removeObjects},
			{words: "rcat", run: uploadInput},
			{words: "cleanup|dedupe", unless: "--dedupe-mode=list", rule: &storageDelete, what: "delete the old versions or duplicates at %"},
			{words: "backend cleanup-hidden", rule: &storageDelete, what: "delete the old versions at %"},
			{words: "sync", unless: "--backup-dir", run: mirrorObjects},
			{words: "copy|copyto|move|moveto|sync|bisync", run: copyObjects},
			{words: "config show|dump", secret: "rclone's credentials"},
		},
	},
	{names: "s3cmd s5cmd s4cmd ossutil", actions: []action{
		{words: "del|rm", rule: &storageDelete, what: deleteObject},
		{words: "rb", rule: &storageDelete, what: deleteBucket},
		{words: "sync", with: "--delete --delete-removed", run: mirrorObjects},
		{words: "put|get|cp|sync", run: copyObjects},
	}},
	{names: "mc mcli", dryRun: "--fake", actions: []action{
		{words: "rm", rule: &storageDelete, what: deleteObject},
		{words: "rb", rule: &storageDelete, what: deleteBucket},
		{words: "mirror", with: "--remove", rule: &storageDelete, what: "delete the objects that the source lacks"},
	}},
	{names: "azcopy", actions: []action{
		{words: "remove|rm", rule: &storageDelete, what: "delete stored objects"},
		{words: "sync", with: "--delete-destination", run: mirrorObjects},
		{words: "copy|cp|sync", run: copyObjects},
	}},
	{names: "b2", dryRun: "--dryRun", actions: []action{
		{words: "rm|delete-bucket|delete-file-version", rule: &storageDelete, what: deleteObject},
		{words: "bucket delete", rule: &storageDelete, what: deleteBucket},
		{words: "sync", with: "--delete", run: mirrorObjects},
	}},
	{names: "hdfs hadoop", flags: command.Flags{Whole: true}, actions: []action{
		{words: "dfs|fs", with: "-rm -rmr -expunge", rule: &storageDelete, what: "delete files from HDFS"},
		{words: "namenode", with: "-format", rule: &storageDelete, what: "erase all of HDFS"},
	}},
	{names: "ceph rbd rados", actions: []action{{words: "... rm|delete|purge|rmpool", rule: &storageDelete, what: "delete % from Ceph"}}},
	{names: "dvc", dryRun: "--dry", actions: []action{{words: "gc|destroy", rule: &storageDelete, what: "delete stored versions of data"}}},

	// Pruning only frees what no snapshot uses; forgetting is what loses them.
	{names: "restic rustic", dryRun: "-n", actions: []action{
		{words: "forget", rule: &storageDelete, what: deleteBackups},
		{words: "rewrite", with: "--forget", rule: &storageDelete, what: "remove files from the backups"},
		{words: "key remove", rule: &vaultDelete, what: "remove a key of the backups"},
	}},
	{names: "borg borgmatic", dryRun: "-n", actions: []action{{words: "delete|prune|repo-delete|rdelete", rule: &storageDelete, what: deleteBackups}}},
	{names: "kopia", actions: []action{{words: "snapshot delete|expire", with: "--delete", rule: &storageDelete, what: deleteBackups}}},
	{names: "duplicity", actions: []action{{words: "remove-*", with: "--force", rule: &storageDelete, what: deleteBackups}}},
	{names: "wal-g", actions: []action{{words: "delete", with: "--confirm", rule: &storageDelete, what: deleteBackups}}},
	{names: "pgbackrest barman", actions: []action{{words: "delete|expire|stanza-delete", rule: &storageDelete, what: deleteBackups}}},
}

// vaults are secret stores and password managers.
var vaults = []tool{
	{names: "vault bao", actions: []action{
		{words: "kv get", secret: "a secret from Vault"},
		{words: "read secret/*|kv/*|*/creds/*", secret: "a secret from Vault"},
		{words: "print token", secret: accessToken},
		{words: "... delete|destroy", rule: &vaultDelete, what: deleteSecret},
		{words: "secrets|auth disable", rule: &vaultDelete, what: "delete everything stored under %"},
	}},
	{names: "op", actions: []action{
		{words: "read", unless: "-o --out-file", secret: "a secret from 1Password"},
		{words: "item get", with: "--reveal", secret: "a secret from 1Password"},
		{words: "item|vault|document|user delete|remove|rm", unless: "--archive", rule: &vaultDelete, what: "delete % from 1Password"},
	}},
	{names: "bw", actions: []action{
		{words: "get password|item|notes|totp", secret: "a secret from Bitwarden"},
		{words: "list items", secret: "secrets from Bitwarden"},
		{words: "delete", with: "-p --permanent", rule: &vaultDelete, what: "delete % from Bitwarden"},
	}},
	{names: "pass gopass", actions: []action{
		{words: "show", unless: "-c --clip", secret: "a stored password"},
		{words: "rm|remove|delete", rule: &vaultDelete, what: deleteSecret},
	}},
	{names: "doppler infisical", actions: []action{
		{words: "secrets|projects|configs|environments ... delete", rule: &vaultDelete, what: deleteSecret},
		{words: "secrets set|upload|substitute|notes|folders"},
		{words: "secrets|export", unless: "--only-names", secret: "the project's secrets"},
	}},
	{names: "security", flags: command.Flags{Valued: "-a -s -l -c -C -D -G -j"}, actions: []action{
		{words: "find-generic-password|find-internet-password", with: "-w -g", secret: "a password from the keychain"},
		{words: "dump-keychain", with: "-d", secret: "the passwords in the keychain"},
		{words: "delete-*", rule: &vaultDelete, what: "delete % from the keychain"},
	}},
	{names: "secret-tool", actions: []action{
		{words: "lookup|search", secret: "a password from the keyring"},
		{words: "clear", rule: &vaultDelete, what: "delete passwords from the keyring"},
	}},
	{names: "gpg gpg2", actions: []action{
		{with: "--delete-secret-keys --delete-secret-key --delete-secret-and-public-key --delete-secret-and-public-keys", rule: &vaultDelete, what: "delete a private key"},
		{with: "--export-secret-keys --export-secret-key --export-secret-subkeys", unless: "-o --output", secret: "a private key"},
	}},
}
