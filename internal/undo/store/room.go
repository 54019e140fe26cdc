package store

import (
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Megabyte is the unit of the limits.
const Megabyte = 1 << 20

// NoLimit is a limit that is never reached.
const NoLimit = math.MaxInt64 / 2

// ErrFull means that a copy would take the store past its limit.
var ErrFull = errors.New("the undo store is full")

// Footprint is the room that a file takes on a usual disk.
func Footprint(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

// Tally is the store's account of its own size, which spares each writer from
// measuring it. Room is charged before it is used, so whatever is killed, the
// tally can only be too high.
type Tally struct {
	Used int64
	// Swept is when the store was last measured, and UsedThen what was found.
	Swept    time.Time
	UsedThen int64
}

const tallyFile = "tally"

func parseTally(data []byte) Tally {
	var t Tally
	var swept int64
	_, _ = fmt.Sscan(string(data), &t.Used, &swept, &t.UsedThen) // a damaged tally was never swept, so a sweep is due
	t.Swept = time.Unix(swept, 0)
	return t
}

// bytes has a fixed length, so that the file is changed in place even on a full disk.
func (t Tally) bytes() []byte {
	return fmt.Appendf(nil, "%19d %19d %19d\n", t.Used, t.Swept.Unix(), t.UsedThen)
}

// Tally reads the tally. It needs no lock.
func (s Store) Tally() Tally {
	data, _ := os.ReadFile(s.Path(tallyFile))
	return parseTally(data)
}

// SetMeasured records what a sweep has found.
func (s Store) SetMeasured(used int64) error {
	return s.changeTally(func(t *Tally) error {
		*t = Tally{Used: used, Swept: time.Now(), UsedThen: used}
		return nil
	})
}

func (s Store) changeTally(change func(*Tally) error) error {
	f, err := lockedfile.OpenFile(s.Path(tallyFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	data := make([]byte, len(Tally{}.bytes()))
	n, _ := f.ReadAt(data, 0)
	t := parseTally(data[:n])
	if n == 0 && len(s.Names(Contents)) == 0 {
		t.Swept = time.Now() // a new store
	}
	if err = change(&t); err == nil {
		_, err = f.WriteAt(t.bytes(), 0)
	}
	return errors.Join(err, f.Close())
}

// Room hands out space in the store, up to a limit that all processes share. It
// charges the tally in lumps, and Close gives back what was not needed.
type Room struct {
	store Store
	limit int64

	mu      sync.Mutex
	charged int64 // and not handed out yet
	used    bool
}

// Room opens an account against a limit in bytes.
func (s Store) Room(limit int64) *Room { return &Room{store: s, limit: limit} }

// Take gets space for a copy, or fails with ErrFull. Copies leave a twentieth of
// the limit to the records.
func (r *Room) Take(space int64) error { return r.take(space, r.limit/20*19) }

// Owe accounts for a record, which is written whether there is room or not. A
// negative amount gives space back.
func (r *Room) Owe(space int64) { _ = r.take(space, NoLimit) }

func (r *Room) take(space, limit int64) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.used = true
	if lacking := space - r.charged; lacking > 0 {
		var lump int64
		err := r.store.changeTally(func(t *Tally) error {
			free := limit - t.Used
			if lacking > free {
				return ErrFull
			}
			lump = max(lacking, min(Megabyte, free/16, r.limit/100))
			t.Used += lump
			return nil
		})
		if err != nil {
			return err
		}
		r.charged += lump
	}
	r.charged -= space
	return nil
}

// Used reports whether anything has asked for space.
func (r *Room) Used() bool { return r.used }

// Close gives back the space that was charged and not handed out.
func (r *Room) Close() {
	if r.charged > 0 {
		_ = r.store.changeTally(func(t *Tally) error { // or else the next sweep mends the tally
			t.Used = max(t.Used-r.charged, 0)
			return nil
		})
		r.charged = 0
	}
}
