package catalog

// State changes whenever a note does. It is 0 while a change is too recent for the next one to show.
func (c *Catalog) State() uint64 { return uint64(c.state) }
