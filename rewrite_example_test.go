package irdl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/irdl/irdl"
	"github.com/irdl/irdl/ir"
)

func ExampleRewriter() {
	module, err := ir.Parse("in.ll", `define i32 @same(i32 %0) {
  %2 = add i32 %0, 0
  %3 = xor i32 %2, 1
  ret i32 %3
}`)
	if err != nil {
		log.Fatal(err)
	}
	rewriter, err := irdl.NewRewriter(nil, irdl.File{Name: "fold.mg", Text: `
		adds_zero(Sum, Value) :- inst(Sum, _, "add"), operand(Sum, 0, Value), operand(Sum, 1, Zero), int_value(Zero, 0).
		edit.replace_uses(Sum, Value) :- adds_zero(Sum, Value).
		edit.delete(Sum) :- adds_zero(Sum, _).`})
	if err != nil {
		log.Fatal(err)
	}
	result, err := rewriter.Rewrite(context.Background(), irdl.Options{}, module)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Text)
	// Output:
	// define i32 @same(i32 %0) {
	//   %2 = xor i32 %0, 1
	//   ret i32 %2
	// }
}
