package policy

import (
	"hookbelt/internal/guard/effect"
	"hookbelt/internal/protect"
	"hookbelt/internal/sys/fspath"
)

// stake gathers what undo should copy.
type stake struct {
	effect.Stake
	// deleted says of each file whether it is only ever deleted, and not written.
	deleted map[string]bool
}

func (s *stake) file(path string, deleted bool) {
	if s.deleted == nil {
		s.deleted = map[string]bool{}
	}
	before, seen := s.deleted[path]
	if s.deleted[path] = deleted && (before || !seen); !seen {
		s.Files = append(s.Files, path)
	}
}

func (p *Policy) keepLoss(loss effect.Loss, deleted bool) {
	if !p.Keep || loss.Empty() && len(loss.Staged)+len(loss.Spare) == 0 {
		return
	}
	s := &p.stake
	for _, f := range loss.Files {
		s.file(f.Path, deleted)
	}
	for _, path := range loss.Extras {
		s.file(path, deleted)
	}
	for _, path := range loss.Spare {
		s.file(path, false)
	}
	s.Staged, s.Refs = append(s.Staged, loss.Staged...), append(s.Refs, loss.Refs...)
	if loss.Partial {
		s.Gap = "there are too many files to list in time"
	}
}

// keepFile puts one existing file at stake, if git could not give it back.
func (p *Policy) keepFile(place effect.Place, deleted bool) {
	ordinary := place.Origin != "" && place.Type != effect.Dir && place.Type != effect.Special
	kernels := fspath.Within("/proc", place.Origin) || fspath.Within("/sys", place.Origin)
	if !p.Keep || !ordinary || kernels || protect.IsLog(place.Origin) || p.zoneOf(place.Origin) == scratch {
		return
	}
	loss, err := p.Facts.Deleting([]string{place.Path}, nil)
	if err != nil { // a copy too many does no harm
		loss.Files = []effect.LostFile{{Path: place.Origin}}
	}
	p.keepLoss(loss, deleted)
}

// Stake is what the effects so far would destroy, and a test for whether a file
// in it is only deleted.
func (p *Policy) Stake() (stake effect.Stake, deletes func(path string) bool) {
	return p.stake.Stake, func(path string) bool { return p.stake.deleted[path] }
}
