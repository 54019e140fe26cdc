package fmttool

import (
	"path/filepath"
	"slices"
	"strings"

	"hookbelt/internal/sys/wordlist"
)

// arguments is everything on the tool's command line after the program.
func (s site) arguments() []string {
	args := s.styleFlags()
	if s.tool.moreArgs != nil {
		args = append(args, s.tool.moreArgs(s)...)
	}
	return append(args, expand(s.tool.args, s.file)...)
}

func expand(args []string, file string) (expanded []string) {
	placeholders := strings.NewReplacer("{ext}", strings.TrimPrefix(Kind(file), "."), "{file}", file)
	for _, arg := range args {
		expanded = append(expanded, placeholders.Replace(arg))
	}
	return expanded
}

// styleFlags copies the style from the command line that names the tool, as in
// a Makefile's "shfmt -i 2 -w .", since the defaults would fight it.
func (s site) styleFlags() []string {
	if s.tool.styleFlags == "" || s.sign.weight != declared || s.sign.words == "" {
		return nil
	}
	var flags []string
	words := invocations(s.project.text(s.config), s.sign.words)
	for i, w := range words {
		switch {
		case wordlist.Has(s.tool.styleFlags, w):
			flags = append(flags, w)
		case wordlist.Has(s.tool.styleFlags, w+"=") && i+1 < len(words):
			flags = append(flags, w, words[i+1])
		}
	}
	return flags
}

// invocations returns the words that follow the program's name on each line
// that has it, and those under a pre-commit hook with that id.
func invocations(text, program string) []string {
	var found []string
	inHook := false
	for line := range strings.Lines(text) {
		words := wordsOf(line)
		at := slices.Index(words, program)
		if slices.Contains(words, "id") || slices.Contains(words, "repo") {
			inHook = at >= 0
		}
		if at >= 0 || inHook {
			words = slices.DeleteFunc(words[at+1:], func(w string) bool { return w == "-" })
			found = append(found, words...)
		}
	}
	return found
}

// rustEdition gives the crate's edition, as cargo fmt does. rustfmt alone
// assumes 2015, in which async is a syntax error.
func rustEdition(s site) []string {
	const newest = "2021" // that every rustfmt in use knows
	inherits := false
	for _, dir := range s.folders {
		for _, manifest := range s.project.find(dir, "Cargo.toml") {
			doc := s.project.document(manifest)
			key := "package.edition"
			if inherits = inherits || doc.at("package.edition.workspace") == true; inherits {
				key = "workspace.package.edition"
			}
			if edition, ok := doc.at(key).(string); ok {
				return []string{"--edition", edition}
			}
			if !inherits && doc.at("package") != nil {
				return nil
			}
		}
	}
	if s.project.document(s.config).at("edition") != nil {
		return nil
	}
	return []string{"--edition", newest}
}

// prettierIgnores names the ignore files, since prettier looks only in the
// folder that it runs in. The nearest goes last: prettier 2 takes only that.
func prettierIgnores(s site) []string {
	var args []string
	for _, dir := range slices.Backward(s.folders) {
		for _, file := range s.project.find(dir, ".prettierignore") {
			args = append(args, "--ignore-path", file)
		}
	}
	return args
}

// blackExcludes makes all of black's exclusions hold for a file given by name.
func blackExcludes(s site) []string {
	doc := s.project.document(s.nearest("pyproject.toml"))
	var patterns []string
	for key := range strings.FieldsSeq("exclude extend-exclude extend_exclude force-exclude force_exclude") {
		if pattern, _ := doc.at("tool.black." + key).(string); strings.TrimSpace(pattern) != "" {
			patterns = append(patterns, strings.Replace(pattern, "(?x)", "", 1))
		}
	}
	if len(patterns) == 0 {
		return nil
	}
	// black reads a pattern of several lines as verbose.
	return []string{"--force-exclude=" + strings.Join(patterns, "\n|")}
}

// shfmtIgnores applies EditorConfig's ignore rules. The flag is given only
// where there are any, because shfmt before 3.8 refuses it.
func shfmtIgnores(s site) []string {
	for _, dir := range s.folders {
		if mentions(s.project.text(filepath.Join(dir, ".editorconfig")), "ignore") {
			return []string{"--apply-ignore"}
		}
	}
	return nil
}
