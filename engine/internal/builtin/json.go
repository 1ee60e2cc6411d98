package builtin

import (
	"encoding/json"

	"github.com/irdl/irdl/engine/value"
)

func jsonOps() []*Op {
	return []*Op{
		function("fn:string:to_json", String, func(t *value.Table, in []value.ID) (value.ID, error) {
			quoted, err := json.Marshal(t.Content(in[0]))
			return t.String(string(quoted)), err
		}, String),
	}
}
