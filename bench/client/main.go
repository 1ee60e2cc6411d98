// Command client does a benchmark's job through the Go API, with Go's own settings for the collector.
//
//	client query GOAL RULES MODULE
//	client rewrite PACK MODULE
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/irdl/irdl"
)

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: client query GOAL RULES MODULE, or client rewrite PACK MODULE")
	}
	if err := run(context.Background(), os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, verb string, args []string) error {
	db, err := irdl.Open(ctx, irdl.Options{}, args[len(args)-1])
	if err != nil {
		return err
	}
	if verb == "query" {
		result, err := db.Query(ctx, args[0], irdl.File{Name: "rules.mg", Text: args[1]})
		if err == nil {
			_, err = fmt.Println(result.Len())
		}
		return err
	}
	rewriter, err := irdl.NewRewriter(args[:1])
	if err != nil {
		return err
	}
	rewritten, err := rewriter.Rewrite(ctx, irdl.Options{}, db.Modules[0])
	if err == nil {
		_, err = os.Stdout.WriteString(rewritten.Text)
	}
	return err
}
