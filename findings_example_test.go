package irdl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irdl/irdl"
)

func ExampleDatabase_Findings() {
	ctx := context.Background()
	rules, err := irdl.NewRuleSet(irdl.Config{Packs: []string{"forbidden"}, Settings: []string{"forbidden.callee=weigh"}})
	if err != nil {
		log.Fatal(err)
	}
	program, err := rules.Compile("")
	if err != nil {
		log.Fatal(err)
	}
	db, err := irdl.Open(ctx, irdl.Options{}, "testdata/example.ll")
	if err != nil {
		log.Fatal(err)
	}
	findings, err := db.Findings(ctx, program)
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range findings.List {
		fmt.Println(finding.Severity, finding.Entity, finding.Message)
	}
	// Output: error @total:%call 'weigh' must not be called
}
