package main

import (
	"errors"
	"math/bits"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// readPairs returns the second columns of a facts file by its first, and the greatest number in it.
func readPairs(dir, relation string) (pairs [][]int, greatest int, err error) {
	content, err := os.ReadFile(filepath.Join(dir, relation+".facts"))
	for line := range strings.Lines(string(content)) {
		left, right, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		first, errFirst := strconv.Atoi(left)
		second, errSecond := strconv.Atoi(right)
		if err := errors.Join(errFirst, errSecond); err != nil {
			return nil, 0, err
		}
		for len(pairs) <= first {
			pairs = append(pairs, nil)
		}
		pairs[first], greatest = append(pairs[first], second), max(greatest, second)
	}
	return pairs, greatest, err
}

// countLive is the textbook pass: a bit vector for each point, and backward sweeps over those whose successors have changed.
func countLive(dir string) (rows int, err error) {
	follows, lastPoint, errFollows := readPairs(dir, "follows")
	reads, lastRead, errReads := readPairs(dir, "reads")
	assigns, lastAssigned, errAssigns := readPairs(dir, "assigns")
	if err := errors.Join(errFollows, errReads, errAssigns); err != nil {
		return 0, err
	}
	words := max(lastRead, lastAssigned)/64 + 1
	all, next := make([]uint64, (lastPoint+1)*words), make([]uint64, words)
	live := func(point int) []uint64 { return all[point*words:][:words] }
	precedes, stale := make([][]int, lastPoint+1), make([]bool, lastPoint+1)
	for point, successors := range follows {
		for _, successor := range successors {
			precedes[successor], stale[point] = append(precedes[successor], point), true
		}
	}
	for point := lastPoint; point >= 0; point-- {
		if !stale[point] {
			continue
		}
		stale[point] = false
		clear(next)
		for _, successor := range follows[point] {
			for i, word := range live(successor) {
				next[i] |= word
			}
		}
		for _, variable := range assigns[point] {
			next[variable/64] &^= 1 << (variable % 64)
		}
		for _, variable := range reads[point] {
			next[variable/64] |= 1 << (variable % 64)
		}
		own, gained := live(point), uint64(0)
		for i, word := range next {
			own[i], gained = word, gained|word&^own[i]
		}
		if gained != 0 {
			for _, earlier := range precedes[point] {
				stale[earlier], point = true, max(point, earlier+1) // a loop is settled before what precedes it
			}
		}
	}
	for _, word := range all {
		rows += bits.OnesCount64(word)
	}
	return rows, nil
}
