package report

import (
	"slices"

	"hookbelt/internal/audit"
)

// Query reads the records that its filter selects.
type Query struct {
	Filter
	audit.Reader
}

// Each visits the records, oldest first. A later call visits only new ones.
func (q *Query) Each(visit audit.Visit) error {
	q.Ignore = q.rulesOut
	files, err := audit.Files(q.Since)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := q.Read(file, visit); err != nil {
			return err
		}
	}
	return nil
}

// Last is Each for the last n records, and reports whether there are earlier
// ones. It reads no more files than it needs.
func (q *Query) Last(n int, visit audit.Visit) (more bool, err error) {
	q.Ignore = q.rulesOut
	files, err := audit.Files(q.Since)
	if err != nil {
		return false, err
	}
	var lines []string
	for _, file := range slices.Backward(files) {
		if len(lines) > n {
			q.Skip(file)
			continue
		}
		var tail []string
		err := q.Read(file, func(_ *audit.Record, line string) error {
			if tail = append(tail, line); len(tail)-1 > n {
				tail = tail[1:]
			}
			return nil
		})
		if err != nil {
			return false, err
		}
		lines = append(tail, lines...)
	}
	var r audit.Record
	for _, line := range lines[max(0, len(lines)-n):] {
		audit.Decode(line, &r)
		if err := visit(&r, line); err != nil {
			return false, err
		}
	}
	return len(lines) > n, nil
}
