package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/internal/llvm"
	"github.com/irdl/irdl/internal/safefile"
)

// compilation is a job, in up to three steps.
type compilation struct {
	*clangRun
	early, late *irdl.Rewriter
	// rest is what is still to do of the original job.
	original, rest job
	name           string // that its scratch files start with
	stops          int
	edited         bool
	// unchecked is the result, if any, that clang will verify in the next step.
	unchecked *irdl.Rewritten
	// front is what the first step has said, and back what the others have.
	front, back string
}

func (c *compilation) run(ctx context.Context) error {
	if c.late == nil || !c.original.writesIR() {
		return c.inSteps(ctx, c.late)
	}
	// The job ends with the optimised IR, so that is rewritten as any file is, with its LTO summary.
	output := c.original.output()
	c.original, c.rest = c.original.writingTo(c.name), c.rest.writingTo(c.name)
	if err := c.inSteps(ctx, nil); err != nil {
		return err
	}
	content, err := c.editOutput(ctx)
	if err != nil {
		return err
	}
	if output == "-" {
		_, err = io.WriteString(os.Stdout, content)
		return err
	}
	return safefile.Write(output, content)
}

func (c *compilation) inSteps(ctx context.Context, late *irdl.Rewriter) error {
	if c.early != nil {
		if _, err := c.stop(ctx, c.early); err != nil {
			return err
		}
	}
	if late != nil {
		edited, err := c.stop(ctx, late)
		if err != nil {
			return err
		}
		if c.rest = append(c.rest, noPasses); edited && c.original.has("-ffat-lto-objects", "-fembed-bitcode=all", "-fembed-bitcode=bitcode") {
			return errors.New("the bitcode that clang embeds in the object would lack the edits; drop -ffat-lto-objects or -fembed-bitcode")
		}
	}
	if err := c.lastStep(ctx); err != nil {
		return err
	}
	// For a function without a place in the source, this file names the back end's input.
	return amend(c.original.value("-stack-usage-file"), func(text string) string { return strings.ReplaceAll(text, c.rest.input(), c.original.input()) })
}

func (c *compilation) step(ctx context.Context, j job) error {
	messages, err := c.standby.run(ctx, j, c.source)
	if c.unchecked != nil && (err != nil || messages != "") { // irdl's own account names the rule
		if err := c.unchecked.Check(ctx); err != nil {
			return err
		}
	}
	if c.unchecked = nil; c.stops == 0 {
		c.front = messages
	} else {
		c.back += messages
	}
	return err
}

// stop does the job as far as its IR, and edits that.
func (c *compilation) stop(ctx context.Context, rules *irdl.Rewriter) (edited bool, err error) {
	path := fmt.Sprintf("%s-%d.ll", c.name, c.stops)
	if c.stops == 0 && c.ahead != nil {
		c.front, err = c.ahead.messages, os.WriteFile(path, c.ahead.text, 0o600)
	} else {
		err = c.step(ctx, c.rest.stoppingAt(path, rules == c.early))
	}
	if err != nil {
		return false, err
	}
	c.rest, c.stops = c.rest.resumingFrom(path), c.stops+1
	result, err := c.edit(ctx, rules, path)
	if result == nil {
		return false, err
	}
	const firstToVerifyItsInput = 21
	if c.edited = true; llvm.NamedProducer(result.Input.Compilers()).Version >= firstToVerifyItsInput {
		c.unchecked = result
	} else if err := result.Check(ctx); err != nil {
		return false, err
	}
	return true, os.WriteFile(path, []byte(result.Text), 0o600)
}

func (c *compilation) edit(ctx context.Context, rules *irdl.Rewriter, path string) (*irdl.Rewritten, error) {
	name := c.original.input() + " (IR)"
	if rules == c.early {
		name = c.original.input() + " (unoptimised IR)"
	}
	module, err := readModule(ctx, name, path)
	if err != nil {
		return nil, err
	}
	return c.rewrite(ctx, rules, module, func(warnings diag.List) { c.warned += warningsText(warnings) })
}

// lastStep also goes back to the source for what IR cannot give: the very same code under some options,
// and the back end's reports in the source's terms.
func (c *compilation) lastStep(ctx context.Context) error {
	if c.stops > 0 && !c.edited && (c.original.losesByStopping() || c.original.tellsOfSource()) {
		c.rest, c.stops, c.back = c.original, 0, ""
	}
	if err := c.step(ctx, c.rest); err != nil || c.stops == 0 || c.back == "" && !c.original.tellsOfSource() {
		return err
	}
	messages, err := c.unseen(ctx, c.original)
	if err == nil && (messages != c.front || !c.edited) { // otherwise the back end speaks of the edits
		c.front, c.back = messages, ""
	}
	if c.edited || err != nil {
		_, err = c.unseen(ctx, c.rest)
	}
	return err
}

func (c *compilation) editOutput(ctx context.Context) (string, error) {
	result, err := c.edit(ctx, c.late, c.name)
	if result != nil {
		err = result.Check(ctx)
	}
	var content []byte
	switch {
	case err != nil:
	case result == nil:
		content, err = os.ReadFile(c.name)
	case c.original.has("-fthin-link-bitcode"):
		err = errors.New("the file of -fthin-link-bitcode would lack the edits; let the linker read the object itself")
	case c.original.action() == emitText:
		return result.Text, nil
	default:
		content, err = result.Bitcode(ctx)
	}
	return string(content), err
}
