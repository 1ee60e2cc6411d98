package ruletext

import (
	"github.com/irdl/irdl/engine/internal/syntax"
)

// nesting is the brackets that are open before a token, outermost first.
type nesting []level

type level struct {
	bracket string
	name    string // the name or keyword before the bracket, if any
	opener  int    // the index of the bracket's token
	item    int    // how many commas have followed it
}

// after returns the nesting that follows a token. It may reuse this one.
func (n nesting) after(tokens []syntax.Token, i int) nesting {
	switch token := tokens[i]; {
	case token.Opens() || i > 0 && token.Is("<") && tokens[i-1].Kind == syntax.TypeToken:
		opened := level{bracket: token.Text, opener: i}
		if i > 0 && (tokens[i-1].Kind == syntax.NameToken || tokens[i-1].Is("descr") || tokens[i-1].Is("bound")) {
			opened.name = tokens[i-1].Text
		}
		return append(n, opened)
	case len(n) == 0:
	case token.Closes() || token.Is(">") && n.innermost().bracket == "<":
		return n[:len(n)-1]
	case token.Is(","):
		n[len(n)-1].item++
	}
	return n
}

func (n nesting) innermost() level {
	if len(n) == 0 {
		return level{}
	}
	return n[len(n)-1]
}

func (n nesting) inBlock(keyword string) bool { return len(n) > 0 && n[0].name == keyword }

// descriptor returns the name of the one whose arguments are open, or "".
func (n nesting) descriptor() string {
	if len(n) < 2 || !n.inBlock("descr") {
		return ""
	}
	return n[1].name
}

func (n nesting) roleOfString() Role {
	switch n.descriptor() {
	case "merge":
		return Merge
	case "instance", "widen", "narrow":
		return Read
	case "graph":
		if n[1].item > 0 {
			return Read
		}
	}
	return 0
}

// roleOfConstant takes whether a colon follows.
func (n nesting) roleOfConstant(isLabel bool) Role {
	switch descriptor, inner := n.descriptor(), n.innermost(); {
	case descriptor == "instance" && isLabel:
		return Parameter
	case isLabel || inner.name == "fn:Singleton" || inner.name == "fn:Struct" && inner.item%2 == 0:
	case n.inBlock("bound"), descriptor == "record":
		return Type
	case descriptor == "union" && (len(n) > 3 || len(n) == 3 && inner.item > 0): // the others are members and tags
		return Type
	}
	return 0
}

// arguments returns the tokens of each item in the brackets that a token opens.
func arguments(tokens []syntax.Token, opener int) (items [][]syntax.Token) {
	var at nesting
	for i := opener; i < len(tokens); i++ {
		if at = at.after(tokens, i); len(at) == 0 {
			break
		}
		if at[0].item == len(items) {
			items = append(items, nil)
		} else {
			items[at[0].item] = append(items[at[0].item], tokens[i])
		}
	}
	return items
}
