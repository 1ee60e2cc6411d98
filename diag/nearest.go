package diag

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Suggest returns "; did you mean X?" for the candidate nearest to a misspelt name,
// or "" if none is near. A name that lacks only its package counts as near.
func Suggest(name string, candidates []string) string {
	best, limit := "", len(name)/3+2
	for _, candidate := range candidates {
		distance := levenshtein.ComputeDistance(name, candidate)
		if dot := strings.LastIndexByte(candidate, '.'); dot >= 0 {
			distance = min(distance, 1+levenshtein.ComputeDistance(name, candidate[dot+1:]))
		}
		if distance < limit || distance == limit && best != "" && candidate < best {
			best, limit = candidate, distance
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}
