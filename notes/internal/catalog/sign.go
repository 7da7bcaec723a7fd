package catalog

import (
	"encoding/binary"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
)

type status struct {
	size, modified, changed int64
	inode                   uint64
}

// A sign changes whenever its file, or the list of its folder, does.
type sign uint64

const (
	// unsettled is the sign of a file changed so lately that another change might not show. It equals no sign, not even itself.
	unsettled sign = iota
	absent
)

func (s sign) same(other sign) bool { return s == other && s != unsettled }

// A signer signs the files of one folder.
type signer struct {
	stat func(name string) (status, bool)
	now  int64
}

func newSigner(dir *os.File) signer { return signer{statAt(dir), time.Now().UnixNano()} }

func (s signer) sign(name string) sign {
	found, ok := s.stat(name)
	if !ok {
		return absent
	}
	tick := 20 * time.Millisecond
	if found.changed%int64(time.Second) == 0 {
		tick = 2 * time.Second // The file system keeps whole seconds, or even ones.
	}
	if time.Duration(s.now-found.changed).Abs() < tick {
		return unsettled
	}
	var data [32]byte
	for i, n := range [...]uint64{uint64(found.size), found.inode, uint64(found.modified), uint64(found.changed)} {
		binary.LittleEndian.PutUint64(data[8*i:], n)
	}
	return max(sign(xxhash.Sum64(data[:])), absent+1)
}

// inParallel calls do for each number below n, on as many cores as that much work repays.
func inParallel(n, perWorker int, do func(i int)) {
	workers := max(1, min(runtime.GOMAXPROCS(0), n/perWorker))
	share := func(w int) {
		for i := w * n / workers; i < (w+1)*n/workers; i++ {
			do(i)
		}
	}
	var group sync.WaitGroup
	for w := 1; w < workers; w++ {
		group.Go(func() { share(w) })
	}
	share(0)
	group.Wait()
}

func encodeSigns(signs ...sign) []byte {
	data := make([]byte, 0, 8*len(signs))
	for _, s := range signs {
		data = binary.LittleEndian.AppendUint64(data, uint64(s))
	}
	return data
}

func signAt(data []byte, i int) sign { return sign(binary.LittleEndian.Uint64(data[8*i:])) }
