// Package store keeps the index of a worktree current: it compares the last state with the disk on every call,
// and reads only what differs. A snapshot is the worktree's files at one moment. It is kept in these packs:
//
//   - A segment has the facts and terms of some texts, and knows no path. A text's key is a hash of its language and
//     its content. It is not git's blob id, because uncommitted files have none and a CRLF checkout must give the same facts.
//   - A tree is a list of paths, with their terms and classes.
//   - A history has the last 5,000 commits before one: their files, with renames followed, and their subjects.
//   - A state is one worktree: for each path a stamp and a text, and the stamps of folders and of inputs.
//     An input is a file that has a say in the list of files: git's index, configuration, ignore and attribute files, and HEAD.
//   - A monitor pack has the fsmonitor token at which the state was true.
//
// The sweep compares the stamps with the disk, and to reconcile is to act on what it found. Changed files are read, and
// their new texts parsed into a small segment. If a folder's names or an input differ, the files are listed again with
// git's help, and those with the same stamp are kept. If HEAD differs, git is asked for the commits that the newest
// history lacks. No tree diff is needed, since the sweep already names every file that a checkout touched.
//
// With core.fsmonitor, only the inputs and the folders that the monitor names are swept. A monitor that fails or has
// lost track leaves the whole sweep, and one that times out rests for ten minutes.
//
// Small segments are merged when there are more than six, so a large base is seldom copied. Text is masked as it is read,
// and a file's row keeps a checksum of that text, so a query scans again only the files that had a secret.
package store
