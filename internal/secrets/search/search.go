// Package search finds many strings in a text at once, also where the text has
// escaped them or wrapped them over lines.
//
// An index is made anew in each hook process, so it must be cheap to build as well
// as quick to use. That rules out an automaton.
package search

import (
	"math/bits"
	"strings"
)

const (
	gramLength = 4
	// Shortest is the length from which a needle costs no pass over the text of its own.
	Shortest = 8
	// stride is the distance between the places where the text is sampled. One of
	// them falls on one of the first grams of any needle.
	stride = Shortest - gramLength + 1
	// enough is how much of a long needle counts as a hit, since tools cut long lines.
	enough = 200
)

// Hit is the bytes From up to To of a text, which spell one of the needles.
type Hit struct{ Needle, From, To int }

// Index is a set of needles.
type Index struct {
	needles []string
	short   []int
	// buckets is a hash table of grams. It holds places in grams, plus one.
	buckets []uint32
	grams   []gram
	// filter has a bit for each hash, and spares most samples a look at the table.
	filter []uint64
	shift  int
}

// gram i is the bytes of needle i/stride that start at i%stride.
type gram struct{ bytes, next uint32 }

// filterBits is the log of the number of the filter's bits for each bucket.
const filterBits = 6

// New makes an index. No needle may be empty.
func New(needles []string) *Index {
	size := bits.Len(uint(len(needles) * stride / 2))
	x := &Index{
		needles: needles,
		buckets: make([]uint32, 1<<size),
		grams:   make([]gram, len(needles)*stride),
		filter:  make([]uint64, 1<<size),
		shift:   32 - size - filterBits,
	}
	for n, needle := range needles {
		if len(needle) < Shortest {
			x.short = append(x.short, n)
			continue
		}
		for offset := range stride {
			bytes := gramAt(needle, offset)
			h := x.hash(bytes)
			x.filter[h>>filterBits] |= 1 << (h % 64)
			x.grams[n*stride+offset] = gram{bytes, x.buckets[h>>filterBits]}
			x.buckets[h>>filterBits] = uint32(n*stride + offset + 1)
		}
	}
	return x
}

func gramAt(text string, i int) uint32 {
	g := text[i : i+gramLength]
	return uint32(g[0]) | uint32(g[1])<<8 | uint32(g[2])<<16 | uint32(g[3])<<24
}

func (x *Index) hash(bytes uint32) uint32 {
	const odd = 0x9e3779b1 // multiplying by it spreads each bit upward
	return bytes * odd >> (x.shift & 31)
}

// Find lists every occurrence of every needle, in no order.
func (x *Index) Find(text string) (hits []Hit) {
	for i := 0; i+gramLength <= len(text); i += stride {
		h := x.hash(gramAt(text, i))
		if x.filter[h>>filterBits]&(1<<(h%64)) != 0 {
			hits = x.compare(hits, text, i, x.buckets[h>>filterBits])
		}
	}
	for _, n := range x.short {
		needle := x.needles[n]
		for from := 0; ; from++ {
			distance := strings.Index(text[from:], needle)
			if distance < 0 {
				break
			}
			from += distance
			hits = append(hits, Hit{n, from, from + len(needle)})
		}
	}
	return hits
}

// compare tries the needles of one bucket against the sample at i.
func (x *Index) compare(hits []Hit, text string, i int, next uint32) []Hit {
	sample := gramAt(text, i)
	for ; next != 0; next = x.grams[next-1].next {
		n := int(next-1) / stride
		from := i - int(next-1)%stride
		if x.grams[next-1].bytes != sample || from < 0 {
			continue
		}
		needle := x.needles[n]
		length := min(len(needle), enough)
		if !strings.HasPrefix(text[from:], needle[:length]) {
			continue
		}
		for length < len(needle) && from+length < len(text) && text[from+length] == needle[length] {
			length++
		}
		hits = append(hits, Hit{n, from, from + length})
	}
	return hits
}
