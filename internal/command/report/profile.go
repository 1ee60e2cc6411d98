package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/irdl/irdl/diag"
	"github.com/irdl/irdl/engine"
)

// Profile writes the time, rows and rounds of each rule, slowest first.
func Profile(w io.Writer, profile *engine.Profile) error {
	entries := profile.Entries()
	slices.SortStableFunc(entries, func(a, b engine.ProfileEntry) int { return cmp.Compare(b.Time, a.Time) })
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	const layout = "%9v %11v %8v\t%s\t%s\n"
	fmt.Fprintf(out, layout, "ms", "rows", "rounds", "relation", "rule")
	var total engine.ProfileEntry
	for _, entry := range entries {
		fmt.Fprintf(out, layout, milliseconds(entry.Time), entry.Rows, entry.Rounds, entry.Relation, origin(entry))
		total.Time, total.Rows = total.Time+entry.Time, total.Rows+entry.Rows
	}
	fmt.Fprintf(out, layout, milliseconds(total.Time), total.Rows, "", "total", "(time is summed over threads)")
	return out.Flush()
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f", d.Seconds()*1000) }

func origin(entry engine.ProfileEntry) string {
	switch {
	case entry.Rule.File == "":
		return "(" + entry.Work + ")"
	case entry.Work == "rule":
		return diag.Printable(fileAndLine(entry.Rule))
	}
	return diag.Printable(fileAndLine(entry.Rule)) + " (" + entry.Work + ")"
}

// Plans writes each rule's join order and indexes, in the order in which the rules ran.
func Plans(w io.Writer, profile *engine.Profile) error {
	out := bufio.NewWriter(w)
	for _, entry := range profile.Entries() {
		if len(entry.Plans) > 0 {
			fmt.Fprintf(out, "%s: %s\n", origin(entry), entry.Relation)
		}
		for _, plan := range entry.Plans {
			lead := "  - "
			for _, step := range plan {
				fmt.Fprintln(out, lead+diag.Printable(step))
				lead = "    "
			}
		}
	}
	return out.Flush()
}
