package secrets

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"hookbelt/internal/protect"
	"hookbelt/internal/secrets/redact"
	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/fspath"
	"hookbelt/internal/sys/git"
	"hookbelt/internal/sys/state"
	"hookbelt/internal/sys/wordlist"
)

// largestFile bounds a secret file. A larger one is data, and no list of secrets.
const largestFile = 1 << 20

// kind is how a secret file is read.
type kind uint8

const (
	noSecret kind = iota
	// envFile has variables, all secret but the harmless.
	envFile
	// script has variables among other code, as .envrc does.
	script
	// store has fields, whose names say which are secret, or else is one bare token.
	store
	// declared is secret by the user's patterns, and may have any of these forms.
	declared
	// keyFile is a private key in base64.
	keyFile
)

func (k *Known) kindOf(path string) kind {
	name := strings.ToLower(fspath.Base(path))
	if !k.paths.HasPatterns() && protect.IsSource(name) {
		return noSecret
	}
	switch class := k.paths.Class(path); {
	case class.Has(protect.EnvFile), class.Has(protect.Hinted) && (strings.HasSuffix(name, ".env") || name == ".secrets"):
		return envFile
	case class.Has(protect.Declared):
		return declared
	case strings.HasPrefix(name, ".envrc") && !protect.IsTemplate(name):
		return script
	case !class.Has(protect.Credential | protect.Suspect | protect.Hinted):
		return noSecret
	case strings.HasSuffix(name, ".pem") || strings.HasPrefix(name, "id_") || class.Has(protect.Suspect) && strings.HasSuffix(name, ".json"):
		return keyFile
	}
	return store
}

func (k *Known) learnAll() {
	k.needles = make([]needle, 0, 128)
	k.list = k.openList()
	for _, f := range k.list.files {
		k.learnFile(f.path, f.kind, f.tracked)
	}
	k.learnAllFound(k.scope.Files)
	k.learnEnvironment()
	k.learnStores()
	k.learnRemotes()
	k.addPrintedFields()
}

func (k *Known) learnAllFound(paths []string) {
	for _, path := range paths {
		if path != "" {
			k.learnFound(fspath.Join(k.scope.Cwd, path))
		}
	}
	k.list.save()
}

// learnFound learns a file that may be missing from the list, and adds it.
func (k *Known) learnFound(path string) {
	if _, seen := k.read[path]; seen {
		return
	}
	kind := k.kindOf(path)
	if kind == noSecret || protect.SureOutput(path) || isOwnState(path) || !files.Exists(path) {
		return
	}
	k.list.add(listed{path: path, kind: kind})
	k.learnFile(path, kind, false)
}

// learnNamedIn learns the env files that a text names, as a search names those
// that it reached. So one that is too new for the list does not slip through.
func (k *Known) learnNamedIn(text string) {
	const ends, most, longest = " \t\r\n:\"'`<>()[]{},;=*", 64, 300
	tried := 0
	for i := 0; tried < most && k.scope.Cwd != ""; {
		distance := strings.Index(text[i:], "/.env")
		if distance < 0 {
			break
		}
		i += distance
		before, after := text[max(0, i-longest):i], text[i:min(len(text), i+longest)]
		before = before[strings.LastIndexAny(before, ends)+1:]
		after = after[:strings.IndexAny(after+" ", ends)]
		k.learnFound(fspath.Join(k.scope.Cwd, before+after))
		i += len(after)
		tried++
	}
	k.list.save()
}

func (k *Known) learnFile(path string, kind kind, tracked bool) {
	if _, seen := k.read[path]; seen {
		return
	}
	if kind == keyFile && !k.keysRead {
		if !tracked {
			k.keyFiles = append(k.keyFiles, path)
		}
		return
	}
	text, ok := k.readFile(path)
	k.read[path] = ok
	k.learnText(path, text, kind, tracked)
}

func (k *Known) readFile(path string) (string, bool) {
	text, err := files.ReadText(path, largestFile)
	// Any other failure meets a command as well.
	for _, passing := range [...]error{syscall.EIO, syscall.EMFILE, syscall.ENFILE, syscall.ENOMEM} {
		if err != nil && !errors.Is(err, fs.ErrNotExist) && errors.Is(err, passing) {
			k.errs = append(k.errs, fmt.Errorf("learn the secrets of %q: %w", path, err))
		}
	}
	return text, err == nil
}

func (k *Known) learnText(path, text string, kind kind, tracked bool) {
	switch {
	case text == "" || strings.Contains(text, "\x00"):
	case kind == envFile || kind == script:
		k.learnEnvFile(path, text, tracked || kind == script)
	case kind == declared:
		k.learnStore(path, text, false)
		k.learnGenerated(fspath.Base(path), text)
	default:
		k.learnStore(path, text, tracked)
	}
}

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
	settings := clean(os.Getenv("XDG_CONFIG_HOME"))
	for rel := range protect.HomeStores(runtime.GOOS) {
		if rest, ok := strings.CutPrefix(rel, ".config/"); ok && settings != "" {
			learn(fspath.Child(settings, rest))
		} else {
			learn(fspath.Child(k.home, rel))
		}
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

// learnRemotes reads git's config files, for the credentials in URLs and in extra headers.
func (k *Known) learnRemotes() {
	var paths []string
	for _, dir := range slices.Compact([]string{k.scope.Project, k.scope.Cwd}) {
		if root := git.Root(dir); dir != "" && root != "" {
			paths = append(paths, fspath.Child(clean(git.CommonDir(root)), "config"))
		}
	}
	if k.home != "" {
		paths = append(paths, fspath.Child(k.home, ".gitconfig"), fspath.Child(k.home, ".config/git/config"))
	}
	for _, path := range slices.Compact(paths) {
		text, _ := k.readFile(path)
		for line := range strings.Lines(text) {
			hasLogin := strings.Contains(line, "://") && strings.Contains(line, "@")
			if !hasLogin && !wordlist.ContainsAny(line, "eader", "oken =", "assword", "ass =") {
				continue
			}
			for _, part := range redact.Placed(line) {
				k.addPart("git credential", line, part.From, part.To)
			}
		}
	}
}
