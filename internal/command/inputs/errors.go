package inputs

import (
	"errors"
	"fmt"
	"strings"

	"github.com/irdl/irdl/diag"
)

// Blame makes an error, such as one about a rule, name the module that it arose on.
func Blame(module string, err error) error {
	if err == nil || strings.Contains(err.Error(), module+":") {
		return err
	}
	return fmt.Errorf("%w\nnote: this happened on %s", err, module)
}

// Detach returns an error that prints as another does, and holds no part of a module's text.
func Detach(err error) error {
	kept := detached{text: strings.Clone(err.Error())}
	if message, ok := errors.AsType[*diag.Message](err); ok {
		kept.place = &diag.Message{Position: message.Position}
	}
	return kept
}

type detached struct {
	text  string
	place error
}

func (d detached) Error() string { return d.text }

func (d detached) Unwrap() error { return d.place }
