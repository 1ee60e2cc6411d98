package reference_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/internal/command/reference"
)

func TestTheExampleOfEachKeywordHolds(t *testing.T) {
	db := irdl.NewDatabase(irdl.Options{})
	for _, keyword := range reference.Keywords() {
		if keyword.Example == "" {
			continue
		}
		if rows, err := db.Query(t.Context(), keyword.Example); err != nil || rows.Len() != 1 || !strings.Contains(keyword.Example, keyword.Name()+"(") {
			t.Errorf("%s does not show %s: %v", keyword.Example, keyword.Name(), err)
		}
	}
}

func TestTheKeywordsAreThoseOfTheEngine(t *testing.T) {
	// Mangle's own families, the long forms of its operators and brackets, and descriptors that irdl passes over.
	leftToMangle := regexp.MustCompile(`^(fn)?:(float|float64|time|duration|name|interval):|^(fn)?:(sqrt|match_prefix|within_distance|filter|[lg][te]|list|map|struct)$|^(arg|name|synthetic|desugared)$`)
	known := slices.Concat(engine.AllKeywords().Calls, engine.AllKeywords().Descriptors)
	var described []string
	for _, keyword := range reference.Keywords() {
		described = append(described, keyword.Name())
		asPredicate := strings.TrimPrefix(keyword.Name(), "fn") // a condition such as fn:lt
		if !slices.Contains(known, keyword.Name()) && !slices.Contains(known, asPredicate) {
			t.Errorf("the engine has no %s", keyword.Name())
		}
	}
	for _, name := range known {
		if !slices.Contains(described, name) && !leftToMangle.MatchString(name) {
			t.Errorf("%s is not described", name)
		}
	}
}
