package ir

import (
	"slices"
	"strings"
)

// lineGrain is how many bytes share an entry of the table of lines.
const lineGrain = 512

// countLines returns how many lines end before each multiple of lineGrain.
func (m *Module) countLines() []uint32 {
	counts := make([]uint32, len(m.Text)/lineGrain+1)
	for i := 1; i < len(counts); i++ {
		counts[i] = counts[i-1] + uint32(strings.Count(m.Text[(i-1)*lineGrain:i*lineGrain], "\n"))
	}
	return counts
}

// Line returns the line that an offset of the text is on, from 1.
func (m *Module) Line(offset uint32) int {
	return 1 + int(m.lineCounts()[offset/lineGrain]) + strings.Count(m.Text[offset-offset%lineGrain:offset], "\n")
}

// LineStart returns the offset at which the line of an offset starts.
func (m *Module) LineStart(offset uint32) uint32 {
	after, _ := slices.BinarySearch(m.lineCounts(), uint32(m.Line(offset)-1)) // spares a long line a long search
	return uint32(strings.LastIndexByte(m.Text[:min(int(offset), after*lineGrain)], '\n') + 1)
}
