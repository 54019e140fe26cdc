package secrets

import (
	"cmp"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"hookbelt/internal/protect"
	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/sys/platform"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/wordlist"
)

// learnStore finds the secrets of a credential store in any format, by their fields' names.
func (k *Known) learnStore(path, text string, tracked bool) {
	file := fspath.Base(path)
	add := func(name string, from, to int) {
		if !tracked || isReal(text[from:to]) && redact.Generated(text[from:to]) {
			k.addPart(name, text, from, to)
		}
	}
	if strings.Contains(text, "-----BEGIN ") {
		for _, key := range redact.Issued(text) {
			body := strings.ReplaceAll(text[key.From:key.To], `\n`, "\n")
			k.addLines(file, body)
		}
		if strings.HasPrefix(text, "-----") {
			return
		}
	}
	if word := strings.TrimSpace(text); !strings.ContainsAny(strings.TrimRight(word, "="), " \n:={") {
		from := strings.Index(text, word)
		add(file, from, from+len(word))
		return
	}
	for _, part := range redact.Placed(text) {
		name := fieldBefore(text[:part.From], file)
		add(name, part.From, part.To)
		if strings.HasSuffix(name, "auth") { // Docker and npm keep "user:password" in base64
			login, _ := base64.StdEncoding.DecodeString(text[part.From:part.To])
			_, password, _ := strings.Cut(string(login), ":")
			k.add(name, password)
		}
	}
	from := 0
	for line := range strings.Lines(text) {
		if start := unnamedPassword(file, line); start > 0 {
			add(file, from+start, from+start+strings.IndexAny(line[start:]+"\n", " \t\r\n"))
		}
		from += len(line)
	}
}

// unnamedPassword is where a password starts in a line of the two formats that have no fields, or 0.
func unnamedPassword(file, line string) int {
	switch {
	case strings.Contains(file, "pgpass") && !strings.HasPrefix(line, "#"):
		if fields := strings.SplitN(line, ":", 5); len(fields) == 5 {
			return len(line) - len(fields[4])
		}
	case strings.HasSuffix(file, "netrc"):
		if _, rest, ok := strings.Cut(line, "password"); ok {
			return len(line) - len(strings.TrimLeft(rest, " \t"))
		}
	}
	return 0
}

// fieldBefore is the name that a text ends in, if that is the name of a secret.
func fieldBefore(text, otherwise string) string {
	text = strings.TrimRight(text, " \t=:\"'>")
	name := text[strings.LastIndexFunc(text, func(c rune) bool { return c >= 0x80 || isSeparator(c) && c != '_' && c != '-' })+1:]
	if redact.Name(name) < redact.Hints {
		return otherwise
	}
	return name
}

// learnGenerated takes every word that looks machine-made from a file that is secret as a whole.
func (k *Known) learnGenerated(name, text string) {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return c <= ' ' || strings.ContainsRune(`"'=:,;<>`, c) }) {
		if redact.Generated(word) && !isWordy(word) {
			k.add(name, word)
		}
	}
}

// storeVariables name a store that a user has moved.
const storeVariables = "AWS_SHARED_CREDENTIALS_FILE KUBECONFIG NETRC PGPASSFILE NPM_CONFIG_USERCONFIG GOOGLE_APPLICATION_CREDENTIALS"

func (k *Known) learnStores() {
	learn := func(path string) {
		text, _ := k.readFile(path)
		k.learnText(path, text, store, false)
	}
	for name := range strings.SplitSeq(storeVariables, " ") {
		for path := range strings.SplitSeq(os.Getenv(name), string(os.PathListSeparator)) {
			if path != "" {
				learn(clean(path))
			}
		}
	}
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		learn(fspath.Child(clean(state.ConfigDir()), ".credentials.json"))
	}
	if k.home == "" {
		return
	}
	// Most stores are absent, and two listings cost less than trying each.
	settings := cmp.Or(clean(os.Getenv("XDG_CONFIG_HOME")), fspath.Child(k.home, ".config"))
	inHome, inSettings := mayHold(k.home), mayHold(settings)
	for rel := range protect.HomeStores(platform.Current()) {
		rest, isSetting := strings.CutPrefix(rel, ".config/")
		switch {
		case isSetting && inSettings(rest):
			learn(fspath.Child(settings, rest))
		case !isSetting && inHome(rel):
			learn(fspath.Child(k.home, rel))
		}
	}
}

// mayHold returns a test for whether a folder has the first segment of a path.
// For a folder that is large or cannot be listed, it always says yes.
func mayHold(dir string) func(rel string) bool {
	const most = 200
	f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return func(string) bool { return !errors.Is(err, fs.ErrNotExist) }
	}
	defer func() { _ = f.Close() }()
	names, err := f.Readdirnames(most)
	return func(rel string) bool {
		top, _, _ := strings.Cut(rel, "/")
		return err != nil || len(names) == most || slices.Contains(names, top)
	}
}

// learnKeys reads the project's keys and those of ~/.ssh.
func (k *Known) learnKeys() {
	if k.keysRead {
		return
	}
	k.keysRead = true
	dir := fspath.Child(k.home, ".ssh")
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if path := fspath.Child(dir, entry.Name()); protect.ByName(path).Has(protect.Credential) {
			k.keyFiles = append(k.keyFiles, path)
		}
	}
	for _, path := range k.keyFiles {
		k.learnFile(path, keyFile, false)
	}
}

// learnRemotes reads the user's config of git, and that of the repositories in use.
// Those nested in the project are on the list.
func (k *Known) learnRemotes() {
	if k.project.Family != "" {
		k.learnFile(fspath.Child(k.project.Family, "config"), gitConfig, false)
	}
	if k.scope.Cwd != "" && (k.scope.Cwd != k.project.Root || k.project.Family == "") {
		if root := git.Root(k.scope.Cwd); root != "" {
			k.learnFile(configOf(root), gitConfig, false)
		}
	}
	if k.home != "" {
		k.learnFile(fspath.Child(k.home, ".gitconfig"), gitConfig, false)
		k.learnFile(fspath.Child(k.home, ".config/git/config"), gitConfig, false)
	}
}

func configOf(root string) string { return fspath.Child(clean(git.CommonDir(root)), "config") }

func (k *Known) learnGitConfig(text string) {
	for line := range strings.Lines(text) {
		hasLogin := strings.Contains(line, "://") && strings.Contains(line, "@")
		if !hasLogin && !wordlist.ContainsAny(strings.ToLower(line), "header", "token", "pass") {
			continue
		}
		for _, part := range redact.Placed(line) {
			k.addPart("git credential", line, part.From, part.To)
		}
	}
}
