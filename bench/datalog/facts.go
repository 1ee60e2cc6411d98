package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// generator writes the rows of one input relation. size scales it; 100 is the benchmark's.
type generator func(r *rand.Rand, size int, row func(format string, columns ...int))

const (
	single = "%d\n"
	pair   = "%d\t%d\n"
	triple = "%d\t%d\t%d\n"
)

// random gives rows per unit of size, with each column below its bound per unit of size,
// or below the negated bound itself if that is negative.
func random(format string, rows int, bounds ...int) generator {
	return func(r *rand.Rand, size int, row func(string, ...int)) {
		columns := make([]int, len(bounds))
		for range rows * size {
			for i, bound := range bounds {
				columns[i] = r.IntN(max(bound*size, -bound))
			}
			row(format, columns...)
		}
	}
}

// local gives edges that stay within clusters, as those of a program's functions do.
func local(nodes, cluster, degree, labels int) generator {
	return func(r *rand.Rand, size int, row func(string, ...int)) {
		for from := range nodes * size {
			for range r.IntN(degree + 1) {
				if to := from/cluster*cluster + r.IntN(cluster); labels == 0 {
					row(pair, from, to)
				} else {
					row(triple, from, to, r.IntN(labels))
				}
			}
		}
	}
}

// automaton gives each state one move for each letter.
func automaton(r *rand.Rand, size int, row func(string, ...int)) {
	for state := range 22 * size {
		for letter := range 3 {
			row(triple, state, letter, r.IntN(22*size))
		}
	}
}

// editAt scatters the edits of a text, which is not typed from left to right.
func editAt(place int) int { return place * 7919 % 1000003 }

const concepts, roles = 20, 100

func role(r *rand.Rand) int { return r.IntN(1 + r.IntN(roles)) }

// general prefers the concepts near the root.
func general(r *rand.Rand, size int) int { return r.IntN(1 + r.IntN(concepts*size)) }

var generators = map[string]generator{
	"flow": local(1500, 300, 2, 0), "enter": local(1500, 300, 1, 8), "leave": local(1500, 300, 1, 8),
	"copies": local(200, 50, 2, 0), "holds": local(200, 50, 1, 0),
	"link":    local(40, 200, 3, 0),
	"root":    random(single, 1, 100),
	"invokes": random(triple, 400, 100, 10000, 100),
	"field":   random("Class%d\tmember_%d\n", 1500, 500, 200),
	"extends": func(r *rand.Rand, size int, row func(string, ...int)) {
		for class := 1; class < 500*size; class++ {
			row("Class%d\tClass%d\n", class, r.IntN(class))
		}
	},
	"follows": func(r *rand.Rand, size int, row func(string, ...int)) {
		popular := rand.NewZipf(r, 1.2, 8, uint64(2000*size))
		for range 6000 * size {
			row(pair, int(popular.Uint64()), int(popular.Uint64()))
		}
	},
	"chosen": random(single, 20, 2000),
	"friend": random(pair, 7000, 150, 150),
	"sale": func(r *rand.Rand, size int, row func(string, ...int)) {
		for id := range 10000 * size {
			row("%d\t%d\t%d\t%d\n", id, r.IntN(10*size), r.IntN(200*size), r.IntN(1000))
		}
	},
	"tag":   random(pair, 1000, 200, -100),
	"moves": automaton, "answers": automaton,
	"chain": func(_ *rand.Rand, size int, row func(string, ...int)) {
		for node := range 10000 * size {
			row(pair, node, node+1)
		}
	},
	"road":  random(triple, 600, 150, 150, -100),
	"depot": random(single, 1, 150),
	"mentions": func(r *rand.Rand, size int, row func(string, ...int)) {
		popular := rand.NewZipf(r, 1.1, 40, uint64(30*size))
		for range 1500 * size {
			row(pair, r.IntN(50*size), int(popular.Uint64()))
		}
	},
	"arc": local(20, 250, 4, 0),
	"after": func(_ *rand.Rand, size int, row func(string, ...int)) {
		for place := range 1000 * size {
			row("%d\t%d\t%d\t%d\n", editAt(place), place%3, editAt(place+1), (place+1)%3)
		}
	},
	"visible": func(r *rand.Rand, size int, row func(string, ...int)) {
		for place := 0; place < 1000*size; place += 1 + r.IntN(2)*r.IntN(2)*r.IntN(400) {
			row(pair, editAt(place), place%3)
		}
	},
	"born": func(r *rand.Rand, size int, row func(string, ...int)) {
		for value := range 200 * size {
			row(triple, value*2, r.IntN(8), value)
		}
	},
	"goes": local(400, 400, 3, 0), "switches": random(triple, 400, 400, -8, -8),
	"kills": local(400, 400, 1, 0),
	"kind_of": func(r *rand.Rand, size int, row func(string, ...int)) {
		for concept := 1; concept < concepts*size; concept++ {
			for range 1 + r.IntN(2) {
				row(pair, concept, r.IntN(concept))
			}
		}
	},
	"has_part": func(r *rand.Rand, size int, row func(string, ...int)) {
		for range 6 * size {
			row(triple, r.IntN(concepts*size), role(r), r.IntN(concepts*size))
		}
	},
	"defines": func(r *rand.Rand, size int, row func(string, ...int)) {
		for range size {
			row(triple, role(r), general(r, size), general(r, size))
		}
	},
	"conjoins": func(r *rand.Rand, size int, row func(string, ...int)) {
		for range 2 * size {
			row(triple, general(r, size), general(r, size), general(r, size))
		}
	},
	"subrole": func(r *rand.Rand, _ int, row func(string, ...int)) {
		for narrower := 20; narrower < roles; narrower++ {
			row(pair, narrower, r.IntN(narrower))
		}
	},
	"composes": func(_ *rand.Rand, _ int, row func(string, ...int)) {
		for transitive := 10; transitive < roles; transitive += 10 {
			row(triple, transitive, transitive, transitive)
		}
	},
}

func writeFacts(dir string, size int) error {
	for name, generate := range generators {
		file, err := os.Create(filepath.Join(dir, name+".facts"))
		if err != nil {
			return err
		}
		out := bufio.NewWriter(file)
		seed := [32]byte{}
		copy(seed[:], name)
		generate(rand.New(rand.NewChaCha8(seed)), size, func(format string, columns ...int) {
			args := make([]any, len(columns))
			for i, column := range columns {
				args[i] = column
			}
			_, _ = fmt.Fprintf(out, format, args...) // Flush reports the error
		})
		if err := errors.Join(out.Flush(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}
