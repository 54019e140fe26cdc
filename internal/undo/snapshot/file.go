package snapshot

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"strings"

	"hookbelt/internal/sys/files"
	"hookbelt/internal/undo/repo"
	"hookbelt/internal/undo/store"
)

const inventoryMagic = "hookbelt inventory 1\n"

// ErrDamaged means that an inventory's file is not as it was written.
var ErrDamaged = errors.New("the inventory is damaged")

// Load reads an inventory's file. It needs no lock.
func Load(path string) (*Inventory, error) {
	f, info, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	// The file is read straight into one string, of which every name is a part.
	var text strings.Builder
	text.Grow(int(info.Size()))
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(io.MultiWriter(&text, sum), f, max(info.Size()-crc32.Size, 0)); err != nil {
		return nil, err
	}
	var written uint32
	err = binary.Read(f, binary.LittleEndian, &written)
	body, ours := strings.CutPrefix(text.String(), inventoryMagic)
	if err != nil || written != sum.Sum32() || !ours {
		return nil, ErrDamaged
	}

	d := decoder(body)
	inv := &Inventory{Root: d.text(), repos: map[string]*repo.Repo{}, size: info.Size()}
	for range d.number() {
		fields, _ := store.Unseal([]byte(d.text()))
		r := repo.Decode(fields)
		inv.repos[r.Root] = r
	}
	count := d.number()
	inv.folders = make(map[string]*folder, count)
	for range count {
		f := decodeFolder(&d, inv.Root)
		inv.folders[f.path] = f
		inv.count += f.count
		inv.copied += f.copied
	}
	return inv, nil
}

// save replaces the inventory's file, and charges for its growth.
func (inv *Inventory) save(path string, room *store.Room) error {
	var head encoder
	head.text(inv.Root)
	head.number(uint64(len(inv.repos)))
	for _, r := range inv.repos {
		var line store.Line
		r.Encode(&line)
		head.text(string(line.Sealed()))
	}
	head.number(uint64(len(inv.folders)))
	size := int64(len(head))
	for _, f := range inv.folders {
		f.pack()
		size += int64(len(f.path) + len(f.packed) + 32)
	}
	room.Owe(store.Footprint(size)) // both files are there for a moment
	defer func() { room.Owe(-store.Footprint(inv.size)) }()

	return files.Replace(path, func(file *os.File) error {
		sum := crc32.NewIEEE()
		w := bufio.NewWriterSize(io.MultiWriter(file, sum), 64<<10)
		_, _ = w.WriteString(inventoryMagic) // Flush reports any failure
		_, _ = w.Write(head)
		var block encoder
		for _, f := range inv.folders {
			block = block[:0]
			f.encode(&block, inv.Root)
			_, _ = w.Write(block)
		}
		if err := w.Flush(); err != nil {
			return err
		}
		return binary.Write(file, binary.LittleEndian, sum.Sum32())
	})
}
