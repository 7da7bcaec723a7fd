package notes

// Undeclared gives a symbol of the claim that its file does not declare, or "". Verify refuses such a claim, whatever its state.
func (nb *Notebook) Undeclared(c Claim) string {
	if len(c.Now) > 0 || c.State == Fresh {
		return ""
	}
	return nb.judge.Undeclared(c.Claim)
}
