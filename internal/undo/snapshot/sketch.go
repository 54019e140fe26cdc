package snapshot

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"io"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/store"
)

// Shares of a text that is kept in another.
const (
	aPart     = 0.1
	half      = 0.5
	nearlyAll = 0.8
)

// sketched is how much of a file is compared, from its start.
const sketched = 512 << 10

// sketch counts a text's pairs of neighbouring words. Pairs tell two texts in one
// language apart, and stay the same when a formatter moves lines and quotes about.
type sketch map[uint64]int32

// keptIn is the share of s that other has too. An empty sketch is kept in any.
func (s sketch) keptIn(other sketch) float64 {
	var all, kept int32
	for pair, n := range s {
		all += n
		kept += min(n, other[pair])
	}
	if all == 0 {
		return 1
	}
	return float64(kept) / float64(all)
}

// without is what s has beyond other.
func (s sketch) without(other sketch) sketch {
	rest := sketch{}
	for pair, n := range s {
		if n > other[pair] {
			rest[pair] = n - other[pair]
		}
	}
	return rest
}

// comparer makes sketches that can be compared with each other.
type comparer struct {
	store.Reader
	seed maphash.Seed
}

func newComparer(s store.Store) *comparer {
	return &comparer{Reader: store.Reader{Store: s}, seed: maphash.MakeSeed()}
}

func (c *comparer) ofFile(path string) sketch {
	f, _, err := files.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	data, _ := io.ReadAll(io.LimitReader(f, sketched))
	return c.of(data)
}

func (c *comparer) ofVersion(ctx context.Context, v store.Version, gitDir string) sketch {
	var start head
	_ = c.WriteTo(ctx, &start, v, gitDir) // what cannot be read has no words
	return c.of(start)
}

// head takes the start of a file, and refuses the rest.
type head []byte

func (h *head) Write(p []byte) (int, error) {
	n := min(len(p), sketched-len(*h))
	*h = append(*h, p[:n]...)
	if n < len(p) {
		return n, errors.New("enough has been read")
	}
	return n, nil
}

func (c *comparer) of(data []byte) sketch {
	const longestWord = 64
	s := sketch{}
	var previous uint64
	for word := range bytes.FieldsFuncSeq(data, isPunctuation) {
		for len(word) > 0 {
			n := min(len(word), longestWord)
			sum := maphash.Bytes(c.seed, word[:n])
			s[previous*31+sum]++
			previous, word = sum, word[n:]
		}
	}
	return s
}

// isPunctuation takes all that is not ASCII for letters, which also serves for binary files.
func isPunctuation(r rune) bool {
	isLetter := r|0x20 >= 'a' && r|0x20 <= 'z'
	return r < 0x80 && !isLetter && (r < '0' || r > '9')
}
