package notes

// MarkUndeclared finds the claims on symbols that were never there. Such a claim counts as changed once its file is,
// but Verify refuses it, so it needs another remedy than the rest.
func (nb *Notebook) MarkUndeclared(r Report) {
	for i, c := range r.Claims {
		if c.State == Changed && len(c.Now) == 0 {
			r.Claims[i].NoSymbol = nb.judge.Undeclared(c.Claim)
		}
	}
}
