package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/sys/state"
)

const maxFileSize = 1 << 20

// Problem is a fault in a settings file.
type Problem struct {
	File  string
	Line  int // 0 if the fault has no single line
	Cause string
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return p.File + ": " + p.Cause
	}
	return p.File + ":" + strconv.Itoa(p.Line) + ": " + p.Cause
}

// Err joins the problems into one error, or is nil if there are none.
func (s *Settings) Err() error {
	if len(s.Problems) == 0 {
		return nil
	}
	texts := make([]string, len(s.Problems))
	for i, p := range s.Problems {
		texts[i] = p.Error()
	}
	return errors.New(strings.Join(texts, "; "))
}

// UserFile is the path of the user's settings, or "" without a home folder.
func UserFile() string {
	if dir := state.ConfigDir(); dir != "" {
		return filepath.Join(dir, "hookbelt.toml")
	}
	return ""
}

// ProjectFile is the path of a project's settings.
func ProjectFile(project string) string {
	return filepath.Join(project, ".claude", "hookbelt.toml")
}

// Load reads both files. It cannot fail: see Settings.Problems. With an empty
// project it reads the user's file alone.
func Load(project string) *Settings {
	s := Defaults()
	user := UserFile()
	if user != "" {
		s.load(user, false)
	}
	if project != "" && ProjectFile(project) != user {
		s.load(ProjectFile(project), true)
	}
	return s
}

func (s *Settings) load(path string, inProject bool) {
	text, err := files.ReadText(path, maxFileSize)
	if os.IsNotExist(err) || errors.Is(err, syscall.ENOTDIR) {
		return
	}
	s.Files = append(s.Files, path)
	if err != nil {
		s.Problems = append(s.Problems, Problem{path, 0, err.Error()})
		return
	}
	m := merger{into: s, path: path, text: text, inProject: inProject}
	m.merge(m.decode())
	if strings.ContainsRune(text, utf8.RuneError) {
		var tree any
		_ = toml.Unmarshal([]byte(text), &tree) // decode has reported any fault
		m.reportUndecodable(tree)
	}
}

// decode reads past unknown keys. Of a file with any other fault it keeps only
// the patterns before the fault that protect something.
func (m *merger) decode() *file {
	f := new(file)
	err := toml.NewDecoder(strings.NewReader(m.text)).DisallowUnknownFields().Decode(f)
	if err == nil {
		return f
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, e := range unknown.Errors {
			line, _ := e.Position()
			m.into.Problems = append(m.into.Problems, Problem{m.path, line, fmt.Sprintf("unknown key %q", strings.Join(e.Key(), "."))})
		}
		return f
	}
	line := 0
	if e, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = e.Position()
	}
	cause := m.plainCause(err, line) + "; little of the file is used until this is mended"
	m.into.Problems = append(m.into.Problems, Problem{m.path, line, cause})
	kept := new(file)
	kept.Guard.Protect, kept.Guard.Secrets = f.Guard.Protect, f.Guard.Secrets
	return kept
}

// plainCause rewords the decoder's errors that would not lead a user to the fault.
func (m *merger) plainCause(err error, line int) string {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if rest, ok := strings.CutPrefix(cause, "cannot decode TOML "); ok { // the rest names Go's types
		written, _, _ := strings.Cut(rest, " into ")
		return "this key takes no " + written
	}
	if line > 0 && line == LineOf(m.text, "\u00a0") {
		return cause + " (the line has a no-break space, as pasted text often does)"
	}
	return cause
}

// reportUndecodable names each value in a decoded file that has lost a character,
// as one does that was saved in a Windows code page.
func (m *merger) reportUndecodable(value any) {
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			m.reportUndecodable(value[key])
		}
	case []any:
		for _, item := range value {
			m.reportUndecodable(item)
		}
	case string:
		for line := range strings.Lines(value) {
			if strings.ContainsRune(line, utf8.RuneError) {
				line = strings.TrimSpace(line)
				m.fault(line, "%q has a character that cannot be decoded; save the file as UTF-8", line)
				return
			}
		}
	}
}
