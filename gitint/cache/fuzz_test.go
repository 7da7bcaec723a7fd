package cache

import (
	"bytes"
	"errors"
	"testing"
)

// FuzzPack overwrites part of a pack, and cuts it: what can still be read must be what was written.
func FuzzPack(f *testing.F) {
	sections := [][]byte{[]byte("first"), {}, bytes.Repeat([]byte("long "), 2000)}
	var sound bytes.Buffer
	if err := writePack(&sound, 1, sections); err != nil {
		f.Fatal(err)
	}
	f.Add(uint16(0), []byte{}, uint16(0))
	f.Add(uint16(4), []byte{0xff, 0xff, 0xff, 0xff}, uint16(0))
	f.Add(uint16(5000), []byte("other"), uint16(0))
	f.Add(uint16(16), []byte{0}, uint16(4))
	f.Fuzz(func(t *testing.T, at uint16, patch []byte, cut uint16) {
		data := bytes.Clone(sound.Bytes())
		copy(data[int(at)%len(data):], patch)
		err := Guard(func() error {
			pack, err := parsePack("pack", data[:len(data)-int(cut)%len(data)], 1)
			for i := 0; err == nil && i < len(sections); i++ {
				if !bytes.Equal(pack.Section(i).Bytes(), sections[i]) {
					t.Errorf("section %d has changed unnoticed", i)
				}
			}
			return err
		})
		if err != nil && (!errors.Is(err, ErrDamaged) || bytes.Equal(data, sound.Bytes()) && cut == 0) {
			t.Error(err)
		}
	})
}
