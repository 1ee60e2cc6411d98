// Package spelling takes apart the names of globals and of what they hold, such as a.ll:@f:%x.
package spelling

import (
	"regexp"
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"
)

// Name is a spelling in parts.
type Name struct {
	// Module ends in a colon, or is "".
	Module string
	// Global starts with @, and Local, which may be "", with %.
	Global, Local string
}

var parts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(|.*?:)(@(?:"[^"]*"|[^:"]+))(?::(%.*))?$`)
})

// Parse fails for the spelling of any other entity.
func Parse(text string) (Name, bool) {
	match := parts().FindStringSubmatch(text)
	if match == nil {
		return Name{}, false
	}
	return Name{match[1], match[2], match[3]}, true
}

// Symbol returns the global's name without its sigil and quotes.
func (n Name) Symbol() string { return strings.Trim(strings.TrimPrefix(n.Global, "@"), `"`) }

// Demangled returns what C++ or Rust calls the global, cut at 4 KiB. It fails for any other symbol.
func (n Name) Demangled(options ...demangle.Option) (string, bool) {
	plain, err := demangle.ToString(n.Symbol(), append(options, demangle.MaxLength(12))...)
	return plain, err == nil
}
