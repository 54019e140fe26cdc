package protect

import (
	"path"
	"strings"

	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/wordlist"
)

// Lists of lower-case names, separated by spaces.
const (
	lockfiles = "package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock go.sum go.work.sum " +
		"cargo.lock poetry.lock uv.lock pdm.lock pipfile.lock pixi.lock conda-lock.yml gemfile.lock composer.lock mix.lock " +
		"pubspec.lock podfile.lock package.resolved packages.lock.json paket.lock gradle.lockfile flake.lock renv.lock " +
		".terraform.lock.hcl chart.lock"

	templateWords = "example examples sample samples template templates tmpl tpl dist default defaults schema skel j2 jinja"
	// sourceEndings keep .env.d.ts and .env.md from passing for env files.
	sourceEndings = "ts js mjs cjs tsx jsx py rb go rs php md vault enc gpg age sops"

	credentialNames = homeNames + " pgpass.conf .htpasswd .mylogin.cnf " +
		"master.key application_default_credentials.json credentials.tfrc.json wallet.dat secring.gpg"
	credentialEndings = ".p12 .pfx .jks .keystore .ppk .kdbx .keychain .keychain-db .p8"
	// credentialPaths match the last segments of a path, so that they hold in
	// any home folder, on any machine.
	credentialPaths = homePaths + " .config/gcloud/credentials.db .config/gcloud/access_tokens.db appdata/roaming/gcloud/credentials.db " +
		"appdata/roaming/gcloud/access_tokens.db etc/shadow etc/gshadow etc/master.passwd"
	credentialFolders = ".gnupg .password-store .aws/sso/cache .aws/cli/cache .config/gcloud/legacy_credentials .local/share/keyrings " +
		"appdata/roaming/gcloud/legacy_credentials appdata/roaming/gnupg appdata/roaming/microsoft/credentials " +
		"appdata/local/microsoft/credentials library/keychains etc/ssl/private"
	stores = ".ssh .aws .gnupg .kube .azure .docker .password-store .config/gh .config/gcloud appdata/roaming/gcloud"

	suspectNames   = ".npmrc .yarnrc.yml .terraformrc"
	suspectEndings = ".pem .key"
	hintedStems    = "credentials secrets secret .secrets service-account service_account serviceaccount serviceaccountkey kubeconfig"
	hintedEndings  = ".json .yaml .yml .toml .ini .txt .conf"

	startupNames = ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv .zprofile .zlogin .zlogout " +
		".cshrc .tcshrc .kshrc .xprofile .pam_environment microsoft.powershell_profile.ps1"
	startupPaths = ".config/fish/config.fish .config/nushell/config.nu .ssh/authorized_keys .ssh/authorized_keys2 .ssh/rc " +
		"powershell/profile.ps1 windowspowershell/profile.ps1 direnv/direnv.toml direnv/config.toml direnv/direnvrc .direnvrc direnv/allow"
	systemStartup = "/etc/profile /etc/bashrc /etc/bash.bashrc /etc/zshrc /etc/zshenv /etc/zprofile /etc/environment /etc/sudoers " +
		"/etc/passwd /etc/group /etc/fstab /etc/ssh/sshd_config"
	startupFolders = ".config/fish/conf.d etc/profile.d etc/sudoers.d etc/zsh etc/pam.d direnv/allow .config/direnv/lib"

	settingsPaths = ".claude/settings.json .claude/settings.local.json .claude/hookbelt.toml .claude.json " +
		"claude-code/managed-settings.json claudecode/managed-settings.json"
)

// ByName is the part of Set.Class that holds on any machine.
func ByName(p string) Class {
	p = strings.ToLower(p)
	name := fspath.Base(p)
	switch {
	case strings.Contains(p, "/.git/") || name == ".git":
		if strings.HasSuffix(p, "/.git/info/exclude") || strings.HasSuffix(p, "/.git/info") {
			return 0
		}
		return GitFile
	case wordlist.Has(lockfiles, name):
		return Lockfile
	case endsWithAny(p, settingsPaths):
		return Settings
	case wordlist.Has(startupNames, name) || endsWithAny(p, startupPaths) || liesInAny(p, startupFolders) ||
		wordlist.Has(systemStartup, strings.TrimPrefix(p, "/private")):
		return Startup
	case endsWithAny(p, stores):
		return Store
	case IsTemplate(name) && !wordlist.Has(credentialNames, name) && !endsWithAny(p, credentialPaths): // some have "default" in their names
		return 0
	}
	return secretByName(p, name)
}

func secretByName(p, name string) Class {
	ending := path.Ext(name)
	stem := strings.TrimSuffix(name, ending)
	switch {
	case isEnvFile(name, ending):
		return EnvFile
	case ending == ".pub":
		return 0
	case isSSHKey(p, name) || wordlist.Has(credentialNames, name) || wordlist.Has(credentialEndings, ending) ||
		endsWithAny(p, credentialPaths) || isSystemStore(p) || liesInAny(p, credentialFolders):
		return Credential
	case wordlist.Has(suspectNames, name) || wordlist.Has(suspectEndings, ending):
		return Suspect
	case (ending == "" || wordlist.Has(hintedEndings, ending)) && (wordlist.Has(hintedStems, stem) || strings.HasPrefix(stem, "client_secret")),
		ending == ".env" || name == ".secrets":
		return Hinted
	case ending == ".json" && namesCloudKey(stem):
		return Suspect
	}
	return 0
}

func isEnvFile(name, ending string) bool {
	if name == ".env" || name == ".dev.vars" || name == ".env~" {
		return true
	}
	variant := len(name) > 5 && strings.HasPrefix(name, ".env") && strings.IndexByte(".-_", name[4]) >= 0
	return variant && !wordlist.Has(sourceEndings, ending[1:])
}

func isSSHKey(p, name string) bool {
	if wordlist.HasAnyPrefix(name, "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519") {
		return !wordlist.Has(sourceEndings, strings.TrimPrefix(path.Ext(name), "."))
	}
	if strings.HasPrefix(name, "ssh_host_") {
		return strings.HasSuffix(name, "_key")
	}
	// Keys in ~/.ssh have any name, so list what is not one.
	return strings.HasSuffix(fspath.Dir(p), "/.ssh") && !wordlist.ContainsAny(name, "known_hosts", "config", "sock") &&
		!wordlist.Has("allowed_signers environment agent control", name)
}

// IsTemplate reports whether a file's name marks it as a pattern for a secret,
// as .env.example does.
func IsTemplate(name string) bool {
	for part := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if wordlist.Has(templateWords, part) {
			return true
		}
	}
	return false
}

// HoldsSecret decides about a Suspect file by its content.
func HoldsSecret(name, content string) bool {
	if strings.HasSuffix(strings.ToLower(name), ".json") {
		return IsServiceAccountKey(content)
	}
	if wordlist.Has(suspectEndings, path.Ext(strings.ToLower(name))) {
		isPEM := strings.Contains(content, "-----BEGIN ")
		return strings.Contains(content, "PRIVATE KEY") || !isPEM && content != ""
	}
	for line := range strings.Lines(strings.ToLower(content)) {
		names := wordlist.ContainsAny(line, "token", "_auth", "password")
		if names && !strings.Contains(line, "${") && strings.IndexAny(strings.TrimSpace(line), "#;") != 0 {
			return true
		}
	}
	return false
}

func endsWithAny(p, suffixes string) bool {
	for suffix := range strings.SplitSeq(suffixes, " ") {
		if rest, ok := strings.CutSuffix(p, suffix); ok && strings.HasSuffix(rest, "/") {
			return true
		}
	}
	return false
}

func liesInAny(p, folders string) bool {
	for folder := range strings.SplitSeq(folders, " ") {
		if before, after, ok := strings.Cut(p, folder); ok && strings.HasSuffix(before, "/") && strings.HasPrefix(after, "/") {
			return true
		}
	}
	return false
}

// IsSource is a quick test for the most common names that ByName takes for no secret.
func IsSource(name string) bool {
	const endings = ".ts .js .mjs .cjs .tsx .jsx .py .rb .go .rs .php .md .c .h .cc .cpp .java .kt .cs .swift .css .html .vue .svg .png .jpg"
	return !strings.HasPrefix(name, ".") && wordlist.Has(endings, path.Ext(name))
}
