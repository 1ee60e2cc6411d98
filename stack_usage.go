package irdl

import (
	"github.com/irdl/irdl/internal/backend"
	"github.com/irdl/irdl/ir"
)

// UseStackUsage makes modules take their frames from the .su files at some paths, which may be folders,
// and not from llc. Call it before [NewDatabase].
func UseStackUsage(modules []*ir.Module, paths ...string) error {
	listings, err := backend.ReadListings(paths)
	if err == nil {
		listings.Serve(modules)
	}
	return err
}
