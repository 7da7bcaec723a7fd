package cache

import "encoding/json"

const jsonVersion = 1

// LoadJSON reads what SaveJSON stored, and reports whether it could.
func (f *Folder) LoadJSON(name string, value any) bool {
	pack, err := f.Open(name, jsonVersion)
	if err != nil {
		return false
	}
	defer pack.Close()
	return Guard(func() error { return json.Unmarshal(pack.Section(0).Bytes(), value) }) == nil
}

// SaveJSON stores a small value as a pack of its own.
func (f *Folder) SaveJSON(name string, value any) {
	if data, err := json.Marshal(value); err == nil {
		f.Write(name, jsonVersion, data).Close()
	}
}
