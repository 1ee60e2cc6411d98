package rewrite

import (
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
	next  int // the first number that is free
	byKey map[value.ID]string
}

func (e *editor) localNames(scope ir.Ref) *localNames {
	if e.locals[scope] == nil {
		names := &localNames{byKey: map[value.ID]string{}}
		for _, rest := range strings.Split(e.module.Slice(e.span(scope)), freshPrefix[1:])[1:] {
			number, _ := numberAfter(rest, -1)
			names.next = max(names.next, number+1)
		}
		e.locals[scope] = names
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
