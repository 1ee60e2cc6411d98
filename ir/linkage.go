package ir

// Linkable reports whether the global's name means the same in other modules.
func (g *Global) Linkable() bool {
	return g.Linkage != "private" && g.Linkage != "internal" && g.Linkage != "appending" && !isNumber(g.Name)
}
