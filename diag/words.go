package diag

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// essence is a word without its case and punctuation.
func essence(word string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, word)
}

// distance counts the edits from one word to another. A swap of two neighbours is one.
func distance(a, b string) int {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] && a[:i] == b[:i] && a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
			return 1
		}
	}
	return levenshtein.ComputeDistance(a, b)
}

// abbreviates reports whether a word is another with letters left out, but not its first.
func abbreviates(short, long string) bool {
	if len(short) < 2 || len(long) <= len(short) || short[0] != long[0] {
		return false
	}
	for i := 0; i < len(long) && short != ""; i++ {
		short = strings.TrimPrefix(short, long[i:i+1])
	}
	return short == ""
}

// NearestWord returns the known word that a wrong one most likely stands for, or "".
// It may be misspelt, cut short or drawn out.
func NearestWord(wrong string, known []string) string {
	own := essence(wrong)
	best, least := "", float64(len(own)/3+2)
	for _, word := range slices.Sorted(slices.Values(known)) {
		other := essence(word)
		edits := float64(distance(own, other))
		switch shorter := min(len(own), len(other)); {
		case shorter >= 2 && (strings.HasPrefix(own, other) || strings.HasPrefix(other, own)) || shorter >= 3 && strings.HasSuffix(other, own):
			edits = min(edits, 1.25)
		case abbreviates(own, other):
			edits = min(edits, 1.5)
		case edits >= float64(shorter)/2 && edits > 1:
			continue
		}
		if edits < least {
			best, least = word, edits
		}
	}
	return best
}

// Misspelt returns the known word of which another is surely a misspelling, or "". It is strict,
// for vocabularies that grow: words that differ in a number, or short ones in a letter, are two words.
func Misspelt(word string, known []string) string {
	const shortest = 5
	own := essence(word)
	withoutDigits := func(text string) string { return strings.TrimRight(text, "0123456789") }
	best := ""
	for _, candidate := range known {
		other := essence(candidate)
		if own == other {
			return candidate
		}
		if len(own) > len(other)+1 || len(other) > len(own)+1 || withoutDigits(own) == withoutDigits(other) || distance(own, other) != 1 {
			continue
		}
		if swapped := levenshtein.ComputeDistance(own, other) > 1; swapped || max(len(own), len(other)) >= shortest {
			best = cmp.Or(best, candidate)
		}
	}
	return best
}
