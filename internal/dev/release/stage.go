package release

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Replace stages the whole plugin beside dir and then swaps it in. If the build
// fails, or check finds fault with the new folder, dir stays as it was.
func (s *Source) Replace(t Target, dir string, check func(staged string) error) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(dir), ".hookbelt-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(work) }()
	staged, previous := filepath.Join(work, "new"), filepath.Join(work, "old")
	if err := s.Stage(t, staged); err != nil {
		return err
	}
	if err := check(staged); err != nil {
		return err
	}
	if err := robustio.Rename(dir, previous); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("replace %q, which may be in use: %w", dir, err)
	}
	if err := robustio.Rename(staged, dir); err != nil {
		_ = robustio.Rename(previous, dir)
		return err
	}
	return nil
}

// Stage writes a whole plugin, which is also its own marketplace, into the new
// folder dir. If binaries are named, it holds only those and their handlers.
func (s *Source) Stage(t Target, dir string, binaries ...string) (err error) {
	if len(binaries) == 0 {
		if binaries, err = s.Binaries(); err != nil {
			return err
		}
	}
	built, err := s.Build(t, packages(binaries)...)
	if err != nil {
		return err
	}
	for _, name := range binaries {
		if err := copyFile(filepath.Join(dir, t.BinaryPath(name)), filepath.Join(built, t.Executable(name)), 0o755); err != nil {
			return err
		}
	}
	if err := s.stageHooks(t, dir, binaries); err != nil {
		return err
	}
	if err := s.stageLicences(t, dir, binaries); err != nil {
		return err
	}
	for _, name := range []string{".claude-plugin", "commands", "skills", "docs", "README.md", "CHANGELOG.md", "LICENSE"} {
		if err := s.stageTree(dir, name); err != nil {
			return err
		}
	}
	return nil
}

func packages(binaries []string) (list []string) {
	for _, name := range binaries {
		list = append(list, "./cmd/"+name)
	}
	return list
}

func (s *Source) stageHooks(t Target, dir string, binaries []string) error {
	hooks, err := os.ReadFile(filepath.Join(s.Root, hooksPath))
	if err != nil {
		return err
	}
	if hooks, err = nativeHooks(hooks, t, binaries); err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, hooksPath), hooks, 0o644)
}

// stageTree copies a file or folder of the checkout, if there is one.
func (s *Source) stageTree(dir, name string) error {
	err := fs.WalkDir(os.DirFS(s.Root), name, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name()[0] == '.' {
			return err
		}
		return copyFile(filepath.Join(dir, path), filepath.Join(s.Root, path), 0o644)
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func copyFile(to, from string, mode fs.FileMode) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return writeFile(to, data, mode)
}

func writeFile(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, mode)
}
