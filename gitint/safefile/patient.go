package safefile

import "time"

// Patiently runs a rename or a deletion, and again for half a second while another program has the file open.
// Only Windows refuses for that reason, and there a reader or a virus scanner often does for a moment.
func Patiently(change func() error) error { return retryWhile(isInUse, change) }

func retryWhile(mayPass func(error) bool, change func() error) error {
	err := change()
	for pause := time.Millisecond; err != nil && mayPass(err) && pause < 300*time.Millisecond; pause *= 2 {
		time.Sleep(pause)
		err = change()
	}
	return err
}
