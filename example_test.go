package irdl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/engine/value"
	"github.com/irdl/irdl/ir"
)

func Example() {
	ctx := context.Background()
	db, err := irdl.Open(ctx, irdl.Options{}, "testdata/example.ll")
	if err != nil {
		log.Fatal(err)
	}
	result, err := db.Query(ctx, `layout.field_offset("%struct.point", Index, Bytes)`)
	if err != nil {
		log.Fatal(err)
	}
	for row := range result.Strings() {
		fmt.Println(row)
	}
	// Output:
	// [0 0]
	// [1 8]
	// [2 16]
}

// A program is compiled once and serves any number of modules.
func ExampleCompile() {
	program, err := irdl.Compile(irdl.Input{
		Files: []irdl.File{{Name: "division.mg", Text: `divides(F) :- inst(_, B, "sdiv"), block(B, F).`}},
		Goal:  "divides(F)",
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, opcode := range []string{"add", "sdiv"} {
		module, err := ir.Parse("a.ll", "define i32 @f(i32 %x) {\n  %y = "+opcode+" i32 %x, 3\n  ret i32 %y\n}")
		if err != nil {
			log.Fatal(err)
		}
		result, err := irdl.NewDatabase(irdl.Options{}, module).Run(context.Background(), program)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(opcode, result.Len())
	}
	// Output:
	// add 0
	// sdiv 1
}

// A Go program can supply the rows of a relation that its rules declare.
func ExampleDatabase_facts() {
	ctx := context.Background()
	db, err := irdl.Open(ctx, irdl.Options{}, "testdata/example.ll")
	if err != nil {
		log.Fatal(err)
	}
	db.SetFacts("slow", [][]value.ID{{db.Values.String("weigh")}})
	result, err := db.Query(ctx, "slow(Name), declaration(Callee, Name), calls.reaches(Caller, Callee)",
		irdl.File{Name: "slow.mg", Text: "Decl slow(Name) bound [/string]."})
	if err != nil {
		log.Fatal(err)
	}
	for row := range result.Strings() {
		fmt.Println(row[2], "waits for", row[0])
	}
	// Output:
	// @total waits for weigh
	// @main waits for weigh
}

// Rules of your own stand beside the packs, and any entity in a row leads back to the source.
func ExampleDatabase_Query() {
	ctx := context.Background()
	db, err := irdl.Open(ctx, irdl.Options{}, "testdata/server.ll")
	if err != nil {
		log.Fatal(err)
	}
	result, err := db.Query(ctx, "hot_write(Store, Field)", irdl.File{Name: "hot.mg", Text: `
		hot_write(Store, Field) :- source.field(Store, "write", Field), inst(Store, Block, _), cfg.in_cycle(Block).`})
	if err != nil {
		log.Fatal(err)
	}
	for row := range result.Sorted() {
		positions, err := db.Source().SourcePositions(row[0])
		if err != nil {
			log.Fatal(err)
		}
		call := positions[len(positions)-1] // the others are within inlined functions
		fmt.Println(call.Function, call.Line, result.Values.Text(row[1]))
	}
	// Output:
	// main 40 conn.stats.packets
	// serve 31 conn.stats.packets
	// serve 31 conn.stats.bytes
}
