package navigate

import "coldstart/nav"

// Restart discards the cache, and builds the index anew. The notebook and its local state are not touched.
func (w Operations) Restart(IndexRequest) (*IndexResult, error) {
	options := w.IndexOptions()
	options.Anew = true
	result := new(IndexResult)
	err := nav.Read(w.Repo, options, func(index *nav.Index) error {
		result.Reconcile = index.Reconciled()
		return nil
	})
	return result, err
}
