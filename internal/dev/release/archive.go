package release

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"
)

// Package writes dist/hookbelt-<target>/ and its zip, and returns the zip's
// path and size.
func (s *Source) Package(t Target, dist string) (archive string, size int, err error) {
	name := "hookbelt-" + t.String()
	var data []byte
	err = s.Replace(t, filepath.Join(dist, name), func(staged string) (err error) {
		data, err = zipFolder(os.DirFS(staged), name)
		return err
	})
	if err != nil {
		return "", 0, err
	}
	archive = filepath.Join(dist, name+".zip")
	return archive, len(data), writeFile(archive, data, 0o644)
}

// zipFolder takes no time or mode from the disk, so the same files give the
// same bytes on every machine.
func zipFolder(folder fs.FS, top string) ([]byte, error) {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			return err
		}
		header := &zip.FileHeader{Name: top + "/" + name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		if dir := path.Dir(name); dir == "bin" || dir == "libexec" {
			header.SetMode(0o755)
		}
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	})
	if err == nil {
		err = archive.Close()
	}
	return buf.Bytes(), err
}

// WriteChecksums lists every zip in dist in checksums.txt, as sha256sum does.
func WriteChecksums(dist string) error {
	names, err := fs.Glob(os.DirFS(dist), "hookbelt-*.zip")
	if err != nil {
		return err
	}
	var list bytes.Buffer
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(dist, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(&list, "%x  %s\n", sha256.Sum256(data), name)
	}
	return writeFile(filepath.Join(dist, "checksums.txt"), list.Bytes(), 0o644)
}
