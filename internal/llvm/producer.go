package llvm

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/irdl/irdl/diag"
)

// Producer is the toolchain that made a module, and must be able to read it again.
// LLVM reads the bitcode of earlier releases, but not that of later ones.
type Producer struct {
	// Name is what the module calls it.
	Name string
	// Version is the major version of its LLVM, or 0 if that is not known.
	Version int
	// Signed tells that the name is from bitcode. That of a text may be of an earlier step of the build.
	Signed bool
}

// ProducerOf returns the writer of some bitcode.
func ProducerOf(bitcode Bitcode) Producer {
	return Producer{bitcode.Producer, numberIn(bitcode.Producer, `^LLVM(\d+)\.`), true}
}

// rustReleases holds, for each LLVM from 15 on, the first Rust 1.x that came with it.
var rustReleases = []int{65, 70, 73, 78, 82, 87, 91, 95}

// NamedProducer returns the newest of the compilers that a text lists in llvm.ident.
func NamedProducer(names []string) (newest Producer) {
	const firstListed, lastKnownRust = 15, 96
	for _, name := range names {
		version := numberIn(name, `(?:clang|flang) version (\d+)\.`)
		if minor := numberIn(name, `^rustc version 1\.(\d+)\.`); minor >= rustReleases[0] && minor <= lastKnownRust {
			later, _ := slices.BinarySearch(rustReleases, minor+1)
			version = firstListed + later - 1
		}
		if version > newest.Version {
			newest = Producer{Name: name, Version: version}
		}
	}
	return newest
}

// numberIn returns the number in the group of a pattern, or 0.
func numberIn(text, pattern string) int {
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1]) // one that is too large is no version
	return number
}

// Find returns a tool of the producer's own release.
func (p Producer) Find(ctx context.Context, name string) (Tool, error) {
	tools, _ := findAll(ctx, name) // without any, the message below is the more exact
	if at := slices.IndexFunc(tools, p.owns); at >= 0 {
		return tools[at], nil
	}
	if ctx.Err() != nil {
		return Tool{}, ctx.Err()
	}
	return Tool{}, p.lacks(name)
}

func (p Producer) owns(tool Tool) bool { return p.Version != 0 && tool.Version == p.Version }

func (p Producer) lacks(tool string) error {
	if p.Version == 0 {
		return fmt.Errorf("its producer, %s, is no release of LLVM and may not read what one writes; have it write text, and rewrite that", p)
	}
	return fmt.Errorf("its producer, %s, cannot read what a later LLVM writes, and PATH has no %s of LLVM %d; install that, or keep to text",
		p, tool, p.Version)
}

// reads reports whether the producer takes bitcode that a tool of its major version wrote.
// A snapshot such as LLVM18.0.0git precedes that release, and takes only its own.
func (p Producer) reads(bitcode Bitcode) bool {
	return !p.Signed || !strings.HasSuffix(p.Name, "git") || bitcode.Producer == p.Name
}

func (p Producer) String() string {
	if p.Name == "" {
		return "which gives no name"
	}
	return diag.Printable(p.Name)
}
