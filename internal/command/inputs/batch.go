package inputs

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/irdl/irdl/internal/llvm"
)

const (
	batchLength  = 32
	smallBitcode = 64 << 10
)

// batch is small bitcode files that are disassembled together, when the first of them is opened.
type batch struct {
	mutex sync.Mutex
	paths []string
	texts map[string]string
}

// Batch makes small bitcode files that follow each other share a run of llvm-dis. Each should
// then be opened, as its text is kept until it is. The modules cannot be written back as they were.
func Batch(modules []*Input) {
	small := slices.DeleteFunc(slices.Clone(modules), func(i *Input) bool {
		return filepath.Ext(i.Name) != ".bc" || i.Size == 0 || i.Size > smallBitcode
	})
	for members := range slices.Chunk(small, batchLength) {
		shared := &batch{}
		for _, member := range members {
			member.batch, shared.paths = shared, append(shared.paths, member.Name)
		}
	}
}

// take returns a file's text, once. If the batch failed it has none, and each file is left to
// be read alone, which finds the one at fault.
func (b *batch) take(ctx context.Context, path string) (text string, ok bool) {
	if b == nil {
		return "", false
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.texts == nil {
		b.texts = map[string]string{}
		texts, _ := llvm.DisassembleAll(ctx, b.paths)
		for i, text := range texts {
			b.texts[b.paths[i]] = text
		}
	}
	text = b.texts[path]
	delete(b.texts, path)
	return text, text != ""
}
