package rewrite

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

// freshPrefix starts the names of new values.
const freshPrefix = "%irdl."

// freshLocals holds the names of new values and blocks, by function.
type freshLocals map[ir.Ref]*localNames

type localNames struct {
	first, next int // the numbers from first up to next are this stage's
	byKey       map[value.ID]string
}

func (e *editor) localNames(scope ir.Ref) *localNames {
	if e.locals[scope] == nil {
		names := &localNames{byKey: map[value.ID]string{}}
		for _, rest := range strings.Split(e.module.Slice(e.span(scope)), freshPrefix[1:])[1:] {
			number, _ := numberAfter(rest, -1)
			names.first = max(names.first, number+1)
		}
		names.next, e.locals[scope] = names.first, names
	}
	return e.locals[scope]
}

func (e *editor) unusedLocal(scope ir.Ref) string {
	names := e.localNames(scope)
	names.next++
	return freshPrefix + strconv.Itoa(names.next-1)
}

func (e *editor) freshLocal(scope ir.Ref, key value.ID) string {
	names := e.localNames(scope)
	if names.byKey[key] == "" {
		names.byKey[key] = e.unusedLocal(scope)
	}
	return names.byKey[key]
}

func (e *editor) isFreshLocal(scope ir.Ref, word string) bool {
	if !strings.HasPrefix(word, freshPrefix) {
		return false
	}
	number, _ := numberAfter(word, len(freshPrefix)-1)
	return number >= e.localNames(scope).first
}

// adoptLocals makes keys name values that the function has already.
func (e *editor) adoptLocals(scope ir.Ref, existing map[string]string) {
	if len(existing) == 0 {
		return
	}
	byKey := e.localNames(scope).byKey
	for key, name := range byKey {
		byKey[key] = cmp.Or(existing[name], name)
	}
}
