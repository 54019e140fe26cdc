package files

import (
	"errors"
	"os"
	"path/filepath"
)

// TempPrefix starts the name of a file that Replace has not finished.
const TempPrefix = ".hookbelt-"

// Replace puts a new file at path, so that a reader sees all of it or none,
// whenever the process is killed. fill writes the file, which is private unless
// fill changes its mode. If fill fails, what is at path stays as it is.
func Replace(path string, fill func(*os.File) error) error {
	f, err := os.CreateTemp(filepath.Dir(path), TempPrefix+"*.tmp")
	if err != nil {
		return err
	}
	err = fill(f)
	err = errors.Join(err, f.Close())
	if err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}

// Write is Replace for a private file whose bytes are at hand.
func Write(path string, data []byte) error {
	return Replace(path, func(f *os.File) error {
		_, err := f.Write(data)
		return err
	})
}

// Claim makes an empty file. Of several callers, all but one get fs.ErrExist.
func Claim(path string) error {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// Append adds text to the end of a private file, in one write. It makes the file if need be.
func Append(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}
