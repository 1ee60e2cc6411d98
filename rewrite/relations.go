package rewrite

import (
	"strings"

	"github.com/irdl/irdl/engine"
)

// The relations that order a pack's stages.
const (
	StagesRelation = "edit.stage"
	StageRelation  = "stage"
)

// The relations that tell irdl cc which IR the rules are for.
const (
	PhaseRelation   = "edit.phase"
	PrepareRelation = "edit.prepare"
)

// WarningsRelation holds what the rules want their user to know.
const WarningsRelation = "edit.warn"

// relation is an edit relation. Its columns read "Name /type, ...".
type relation struct {
	name, columns, doc string
}

const (
	holder  = "Node /metadata|/list"
	owner   = "Owner /global|/inst"
	slotted = owner + ", Slot /number|/string"
	anEdge  = "From /block, To /block"
	placed  = "Place /name, Anchor /inst|/record|/block, Order /any"
)

var (
	deletes = &relation{"edit.delete", "Entity /inst|/record|/block|/global|/metadata",
		"Removes an instruction, debug record, block, global or numbered node. Its uses must go too."}
	inserts = &relation{"edit.insert", placed + ", Text /any",
		"Adds instructions or records /before or /after an instruction or record, or at the /start or /end of a " +
			"block. Those at one place are sorted by Order. Text may end the block and start others; phis follow. " +
			"The anchor may be deleted or replaced. /after a phi is the block's /start, and /after an invoke its normal edge. " +
			"The /end precedes a musttail call, and the leading allocas of an entry block stay ahead of code that splits it."}
	insertsOnEdge = &relation{"edit.insert_on_edge", anEdge + ", Order /any, Text /any",
		"Adds code that runs when control goes from one block to another, by an exception too."}
	guards = &relation{"edit.guard", "Inst /inst, Order /any, Condition /any, Otherwise /any",
		"Runs an instruction only if Condition holds, and else Otherwise. Each is a value, or code whose last line gives one. " +
			"That of Otherwise stands in for the result; it may also end in a terminator, or be [] if there is no result."}
	redirects = &relation{"edit.redirect", anEdge + ", Target /block",
		"Makes an edge lead to another block. Its phis get the values that they had by way of To, or else from From."}
	dropsEdge = &relation{"edit.drop_edge", anEdge,
		"Removes an edge that is never taken. A branch goes the other way, a switch loses cases, and an invoke becomes a call."}
	statesIncoming = &relation{"edit.incoming", "Phi /inst, From /block, Text /any",
		"The value of a phi on the edges that other edits add from a block."}
	copies = &relation{"edit.copy", placed + ", Original /inst|/record",
		"As edit.insert, with the text of an instruction or record of the same function."}
	replaces = &relation{"edit.replace", "Entity /inst|/record|/global|/metadata, Text /any",
		"Gives an instruction, record, global or node a new text. An instruction keeps the name of its result, " +
			"and a node its number."}
	replacesUses = &relation{"edit.replace_uses", "Entity /param|/inst|/block|/global|/metadata, Text /any",
		"Writes Text wherever the module uses a value, block or node."}
	setsOperand = &relation{"edit.set_operand", "User /inst|/record|/global, Index /number, Text /any",
		"Replaces an operand and keeps its type. The target of a call is operand -1, and the initialiser of a " +
			"global is operand 0."}
	setsArgument = &relation{"edit.set_argument", "Call /inst, Index /number, Text /any",
		"Replaces an argument of a call with its type and attributes."}
	addsBundle = &relation{"edit.add_bundle", "Call /inst, Text /any",
		`Adds an operand bundle to a call, such as "deopt"(i32 1). New calls in a funclet get theirs without it.`}
	setsAttribute = &relation{"edit.set_attribute", slotted + ", Text /any",
		`Gives a global or a call an attribute, in the place of any of the same name. Slot is "function", ` +
			`"return" or a parameter's index.`}
	dropsAttribute = &relation{"edit.drop_attribute", slotted + ", Name /any",
		"Removes an attribute, also one that comes through a group; the group's other users keep it. " +
			"Name a string attribute as [/quote, Key]."}
	setsAttachment = &relation{"edit.set_attachment", owner + ", Name /string, Text /any",
		`Attaches a node, in the place of any of the same name. Name has no "!".`}
	dropsAttachment = &relation{"edit.drop_attachment", owner + ", Name /string",
		"Removes the attachments of a name."}
	setsField = &relation{"edit.set_field", "Node /metadata|/record|/list, Field /string|/number, Text /any",
		"Sets or adds a field of a node, or replaces an element of a tuple or an argument of a debug record: value, variable, " +
			"expression, location, id, address, address_expression or offset. All users of a node see the change. " +
			"Named metadata is written [/named, Name]."}
	dropsField = &relation{"edit.drop_field", holder + ", Field /string|/number",
		"Removes a field of a node or an element of a tuple."}
	appends = &relation{"edit.append", holder + ", Order /any, Text /any",
		"Adds elements to the end of a tuple or of named metadata, sorted by Order."}
	ordersFields = &relation{"edit.field_order", "Kind /string, Fields /list",
		`The order in which to write the fields of edited nodes of a kind, such as "DISubprogram". ` +
			"Without it, new fields come last."}
	dropsDistinct = &relation{"edit.drop_distinct", "Node /metadata",
		"Removes the word distinct from a node."}
	makesNode = &relation{"edit.node", "Key /any, Text /any",
		"A new metadata node, which texts name as [/node, Key]. It is written only if it is used, and an equal " +
			"node is reused unless it is distinct."}
	declares = &relation{"edit.declare", "Text /any",
		"Adds a function, variable, alias, named type or comdat, unless the module has it already. " +
			"Then a declaration must have the same type, and a definition the same text. " +
			"The elements of an array with appending linkage join those that are there."}
	clones = &relation{"edit.clone", "Function /function, Name /any",
		"Adds a copy of a function as it was before the edits, with debug info and a comdat of its own."}
	renames = &relation{"edit.rename", "Global /global, Name /any",
		"Gives a global another name. Its uses, its comdat and the linkage name in its debug info follow."}
	setsProperty = &relation{"edit.set_property", "Entity /global|/inst, Name /string, Text /any",
		`Sets what property reads, such as "linkage", "section", "align" or "predicate". A function's "cc" goes to its direct calls too.`}
	dropsProperty = &relation{"edit.drop_property", "Entity /global|/inst, Name /string",
		"Removes a property."}
	setsFlag = &relation{"edit.set_flag", "Entity /global|/inst, Flag /string",
		`Sets what flag reads, such as "constant", "dso_local", "nsw" or "volatile".`}
	dropsFlag = &relation{"edit.drop_flag", "Entity /global|/inst, Flag /string",
		"Removes a flag."}
	dropsParam = &relation{"edit.drop_param", "Function /global, Index /number",
		"Removes a parameter, and its argument from every direct call. Only debug records may still use it."}
	addsParam = &relation{"edit.add_param", "Function /global, Key /any, Type /any, Default /any",
		"Adds a parameter after the others, sorted by Key, which the function's new text names as [/local, Key]. " +
			"Type may have attributes. Every direct call passes Default."}
	addsArgument = &relation{"edit.add_argument", "Call /inst, Key /any, Text /any",
		"The value that one call passes for a new parameter, in the place of its default."}
	addsConstructor = &relation{"edit.constructor", "Function /any, Priority /number",
		"Adds an old or new function to llvm.global_ctors. Lower priorities run first, and C's default is 65535."}
	addsDestructor = &relation{"edit.destructor", "Function /any, Priority /number",
		"Adds an old or new function to llvm.global_dtors."}
	marksUsed = &relation{"edit.used", "Global /any",
		"Adds an old or new global to llvm.used, so that neither the optimiser nor the linker drops it."}
	refuses = &relation{"edit.refuse", "Entity /entity, Message /string",
		"Fails the whole rewrite with an error at an entity and its source position."}
	warns = &relation{WarningsRelation, "Entity /entity, Message /string",
		"Prints a warning at an entity. The rewrite goes on."}
	unverifiable = &relation{"edit.unverifiable", "Reason /string",
		"Says why current LLVM cannot read the output. --verify and bitcode output then fail with this reason."}
	stages = &relation{StagesRelation, "Order /number, Name /string",
		"Declares a stage. The rules run once for each, by ascending Order, on the output of the one before."}
	stage = &relation{StageRelation, "Name /string",
		"The stage that is running. A rule without this premise applies in every stage."}
	phase = &relation{PhaseRelation, "Name /string",
		`Tells irdl cc which IR to edit: "optimised", as by default, or "unoptimised". It must not depend on the module.`}
	prepares = &relation{PrepareRelation, "Passes /string",
		`Has irdl cc run a pipeline of opt, such as "sroa", on the module first. Without edits, the outcome is dropped.`}
)

// modifying lists the relations whose first column is an entity that they change.
var modifying = []*relation{
	deletes, replaces, guards, setsOperand, setsArgument, addsBundle, setsAttribute, dropsAttribute, setsAttachment, dropsAttachment,
	setsField, dropsField, appends, dropsDistinct,
}

var editRelations = append([]*relation{
	inserts, insertsOnEdge, copies, redirects, dropsEdge, statesIncoming, replacesUses, ordersFields, makesNode, declares, unverifiable,
	clones, renames, setsProperty, dropsProperty, setsFlag, dropsFlag, dropsParam, addsParam, addsArgument, addsConstructor, addsDestructor, marksUsed,
}, modifying...)

// Declarations returns the relations through which rules ask for edits. All are open.
func Declarations() []engine.Declaration {
	var declarations []engine.Declaration
	for _, r := range append([]*relation{refuses, warns, stages, stage, phase, prepares}, editRelations...) {
		declaration := engine.Declaration{Name: r.name, Doc: r.doc, Open: true}
		var names []string
		for column := range strings.SplitSeq(r.columns, ", ") {
			name, columnType, _ := strings.Cut(column, " ")
			declaration.Columns = append(declaration.Columns, engine.Column{Name: name, Type: columnType})
			names = append(names, name)
		}
		declaration.Example = r.name + "(" + strings.Join(names, ", ") + ")"
		declarations = append(declarations, declaration)
	}
	return declarations
}
