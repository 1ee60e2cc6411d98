package core

import (
	"slices"
	"strings"
	"sync"

	"github.com/irdl/irdl/engine"
	"github.com/irdl/irdl/facts"
	"github.com/irdl/irdl/rewrite"
	"github.com/irdl/irdl/rules"
)

// Schema returns the relations that rules need not declare: the facts of a module,
// and the findings and edits that rules derive.
func Schema() engine.Schema {
	schema := facts.Schema()
	schema.Relations = slices.Concat(schema.Relations, facts.MachineRelations(), findingDeclarations, programDeclarations, rewrite.Declarations())
	for i, r := range schema.Relations {
		schema.Relations[i].Yields = !slices.Contains(reservedNames, r.Name)
	}
	schema.Conventions = []string{strings.TrimPrefix(conditionSuffix, ".")}
	schema.Lexicon = withOwnWords(schema.Lexicon)
	return schema
}

// reservedNames are those that no rule file has ever been able to take. This list never grows: a user's
// relation wins over any other of the schema, so that a new one breaks no rules.
var reservedNames = strings.Fields(`
	aggregate_index attachment attribute attribute_arg block block_address block_edge block_item bundle bundle_operand call
	call_arg call_target comdat constant data_layout_align data_layout_pointer data_layout_setting dbg_address dbg_arg_list
	dbg_assign dbg_before dbg_expression dbg_intrinsic dbg_location dbg_offset dbg_operand dbg_record dbg_variable declaration
	di_location edit.append edit.copy edit.declare edit.delete edit.drop_attachment edit.drop_attribute edit.drop_distinct
	edit.drop_field edit.field_order edit.insert edit.node edit.refuse edit.replace edit.replace_uses edit.set_argument
	edit.set_attachment edit.set_attribute edit.set_field edit.set_operand edit.stage edit.unverifiable edit.warn entity_name
	entry_block expression_arg expression_op finding finding.description finding.excess finding.has finding.ignore finding.needs
	finding.refuse finding.related finding.severity flag float_value function function_data global global_type initializer
	inlined_at inst inst_index int_value ir_line md_distinct md_field md_keyword md_length md_node md_number md_operand
	md_operand_string md_ref md_string module module_asm module_of named_metadata next_inst opcode operand overridden param
	phi_incoming property sil_defines sil_function source_position stage string_attribute string_value successor summary
	switch_case target_triple terminator type_addrspace type_attribute type_bits type_element type_field type_kind type_length
	type_operand value_type`)

// builtInCompiler lives as long as the process, so that a pack is loaded once.
var builtInCompiler = sync.OnceValue(func() *engine.Compiler { return engine.NewCompiler(Schema(), rules.BuiltIn) })

// Compiler returns one for rules about IR. The library ends with the built-in packs.
func Compiler(library rules.Library) *engine.Compiler {
	if len(library) == len(rules.BuiltIn) {
		return builtInCompiler()
	}
	return engine.NewCompiler(Schema(), library)
}

// PlainCompiler returns one for rules that are not about IR, and so may give their relations any name.
func PlainCompiler(library rules.Library) *engine.Compiler {
	return engine.NewCompiler(engine.Schema{EntityTypes: Schema().EntityTypes}, library)
}

// Loading returns a file that, as Input.Support, loads packs and selects none.
func Loading(packs rules.Library) []engine.File {
	if len(packs) == 0 {
		return nil
	}
	return []engine.File{{Name: "<packs>", Text: "Package irdl_packs! Use " + strings.Join(packs.Packages(), "! Use ") + "!"}}
}
